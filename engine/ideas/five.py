"""The ideas of five in a row, in the words that its players use."""

from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.ideas.idea import Danger, Fact, Ideas, Move
from engine.rules.game import Side, members, other, union
from engine.rules.in_a_row import Board, Position
from engine.search.budget import Budget, OutOfTimeError
from engine.search.in_a_row.forcing import any_vcf
from engine.search.in_a_row.node import Node

IDEAS = Ideas(
    {
        "five": Danger("five in a row", "block-four"),
        "open-four": Danger("an open four", "block-three"),
        "double-four": Danger("a double four", "stop-four-three"),
        "four-three": Danger("a four-three", "stop-four-three"),
        "run-of-fours": Danger("a run of fours", "stop-run"),
        "double-three": Danger("a double three", "stop-double-three"),
    }
)
NODES_FOR_A_RUN = 200
Look = Move[Position]
COMBINATIONS = ("an open four", "a double four", "a four-three", "a double three")
OPEN_FOUR, DOUBLE_FOUR, FOUR_THREE, DOUBLE_THREE = COMBINATIONS


class Row(NamedTuple):
    """One side's marks in one direction, with room for five around them."""

    size: int
    is_open: bool
    """Whether the marks lie within four cells that have an empty cell at both ends."""
    marks: int
    gaps: int
    """The empty cells of the lines that the marks are on."""

    @property
    def has_a_gap(self) -> bool:
        steps = {two - one for one, two in pairwise(members(self.marks))}
        return len(steps) > 1


@cache
def _lines_by_direction(board: Board, cell: int) -> list[list[int]]:
    directions = groupby(board.lines_through[cell], lambda line: line // (line & -line))
    return [list(lines) for _, lines in directions]


@lru_cache(maxsize=2048)
def _rows(position: Position, side: Side, cell: int) -> list[Row]:
    """Return the rows that a mark of `side` in this cell would make, the longest first."""
    marks, blockers, rows = position.marks(side) | 1 << cell, position.marks(other(side)), []
    for lines in _lines_by_direction(position.board, cell):
        sizes = {line: (line & marks).bit_count() for line in lines if not line & blockers}
        size = max(sizes.values(), default=0)
        if best := [line for line in sizes if sizes[line] == size]:
            shared = (one & two for one, two in pairwise(best) if one & marks == two & marks)
            inner = next((cells for cells in shared if cells.bit_count() == 4), 0)
            rows.append(Row(size, bool(inner), (inner or best[0]) & marks, union(best) & ~marks))
    return sorted(rows, reverse=True)


def _open(position: Position, side: Side, cell: int, size: int) -> list[Row]:
    return [row for row in _rows(position, side, cell) if (row.size, row.is_open) == (size, True)]


def _combination(position: Position, side: Side, cell: int) -> tuple[str, int]:
    """Return the name and the cells of the combination that a mark in this cell would make.

    A combination is a set of threats that one move cannot meet. The name is empty if there is none.
    """
    fours = [row for row in _rows(position, side, cell) if row.size == 4]
    threes, wins = _open(position, side, cell, 3), union(row.gaps for row in fours)
    if wins.bit_count() > 1:
        name = OPEN_FOUR if fours[0].is_open else DOUBLE_FOUR
        return name, wins | union(row.marks for row in fours)
    if threes and len(fours + threes) > 1:
        return FOUR_THREE if fours else DOUBLE_THREE, union(row.marks for row in fours + threes)
    return "", 0


@lru_cache(maxsize=256)
def _combinations(position: Position, side: Side) -> dict[int, tuple[str, int]]:
    marks = position.marks(side)
    near = union(line for line in position.open_lines(side) if (line & marks).bit_count() > 1)
    found = {cell: _combination(position, side, cell) for cell in members(near & ~marks)}
    return {cell: each for cell, each in found.items() if each[0]}


def _places_for(position: Position, side: Side, *names: str) -> list[int]:
    return [cell for cell, (name, _) in _combinations(position, side).items() if name in names]


@lru_cache(maxsize=256)
def _run_of_fours(position: Position, side: Side) -> tuple[int, ...]:
    """Return a winning run of fours for `side`, as if it were that side's turn."""
    node = Node.of(position)
    if side != position.turn:
        node = Node(node.geometry, node.their_cells, node.my_cells, node.their_lines, node.my_lines)
    with suppress(OutOfTimeError):
        return any_vcf(node, Budget(nodes=NODES_FOR_A_RUN))
    return ()


def _span(move: Look, row: Row) -> str:
    first, *_, last = map(move.before.board.coordinate, members(row.marks))
    return f"from {first} to {last}"


@IDEAS.add("five", "win", "make five in a row")
def _five(move: Look) -> Fact:
    return Fact("makes five in a row", union(move.after.completed_lines(move.me)))


@IDEAS.add("block-four", "defence", "block a four")
def _block_a_four(move: Look) -> Fact | None:
    fours = move.before.threats(move.rival)
    if not (line := fours.get(move.cell)):
        return None
    if len(fours) == 1:
        return Fact(f"blocks {move.their_name}'s four", line)
    is_open = any((line & each).bit_count() == 4 for each in fours.values())
    which = "end of {}'s open four" if is_open else "of {}'s fours"
    return Fact(f"blocks only one {which.format(move.their_name)}", union(fours.values()))


def _add_making(name: str, combination: str, meaning: str, lesson: str = "") -> None:
    @IDEAS.add(name, "attack", f"make {combination}", lesson)
    def test(move: Look) -> Fact | None:
        made, cells = _combination(move.before, move.me, move.cell)
        return Fact(f"makes {combination}: {meaning}", cells) if made == combination else None


_add_making("open-four", OPEN_FOUR, "it wins at either end")
_add_making("double-four", DOUBLE_FOUR, "only one can be blocked", lesson="four-three")
_add_making("four-three", FOUR_THREE, "a four and an open three at once")


@IDEAS.add("run-of-fours", "attack", "win with a run of fours")
def _start_a_run(move: Look) -> Fact | None:
    wins = move.after.threats(move.me)
    if len(wins) != 1 or move.after.threats(move.rival):
        return None
    blocked = move.after.play(min(wins))
    if blocked.result or not (run := _run_of_fours(blocked, move.me)):
        return None
    cells = union([*wins.values(), *(1 << cell for cell in run)])
    return Fact("starts a run of fours that wins", cells)


@IDEAS.add("block-three", "defence", "block an open three")
def _block_a_three(move: Look) -> Fact | None:
    places = _places_for(move.before, move.rival, OPEN_FOUR)
    if not places or _places_for(move.after, move.rival, OPEN_FOUR):
        return None
    four = _rows(move.before, move.rival, places[0])[0]
    three = four._replace(marks=four.marks ^ 1 << places[0])
    name = "broken three" if three.has_a_gap else "open three"
    return Fact(f"blocks {move.their_name}'s {name} {_span(move, three)}", three.marks)


_add_making("double-three", DOUBLE_THREE, "two open threes at once")


def _add_stopping(name: str, *combinations: str, lesson: str) -> None:
    @IDEAS.add(name, "defence", f"stop {combinations[0]}", lesson)
    def test(move: Look) -> Fact | None:
        places = _places_for(move.before, move.rival, *combinations)
        if not places or _places_for(move.after, move.rival, *combinations):
            return None
        stopped, cells = _combinations(move.before, move.rival)[places[0]]
        there = move.before.board.coordinate(places[0])
        return Fact(f"stops {move.their_name} from making {stopped} at {there}", cells)


_add_stopping("stop-four-three", FOUR_THREE, DOUBLE_FOUR, lesson="four-three")


@IDEAS.add("stop-run", "defence", "stop a run of fours", lesson="run-of-fours")
def _stop_a_run(move: Look) -> Fact | None:
    run = () if move.before.threats(move.rival) else _run_of_fours(move.before, move.rival)
    if len(run) < 2 or move.after.threats(move.me) or _run_of_fours(move.after, move.rival):
        return None
    clause = f"stops {move.their_name}'s run of fours from {move.before.board.coordinate(run[0])}"
    return Fact(clause, sum(1 << cell for cell in run))


@IDEAS.add("four", "attack", "make a four", lesson="run-of-fours")
def _four(move: Look) -> Fact | None:
    for cell, line in move.after.threats(move.me).items():
        if line >> move.cell & 1:
            there = move.before.board.coordinate(cell)
            return Fact(f"makes a four, so {move.their_name} must block at {there}", line)
    return None


@IDEAS.add("open-three", "attack", "make an open three")
def _three(move: Look) -> Fact | None:
    for row in _open(move.before, move.me, move.cell, 3):
        name = "a broken three" if row.has_a_gap else "an open three"
        return Fact(f"makes {name} {_span(move, row)}", row.marks)
    return None


_add_stopping("stop-double-three", DOUBLE_THREE, lesson="double-three")


@IDEAS.add("prepare", "attack", "get two threats ready", lesson="four-three")
def _prepare(move: Look) -> Fact | None:
    now, earlier = _combinations(move.after, move.me), _combinations(move.before, move.me)
    new = now.keys() - earlier.keys()
    if not new:
        return None
    cell = min(new, key=lambda each: COMBINATIONS.index(now[each][0]))
    name, cells = now[cell]
    return Fact(f"gets {name} ready at {move.before.board.coordinate(cell)}", cells)


def _add_twos(name: str, aim: str, blocks: int, makes: int, clause: str) -> None:
    """Add the idea of a move that blocks `blocks` open twos and makes `makes` of its own.

    An open two counts as blocked at a cell where it could have become an open three.
    """

    @IDEAS.add(name, "quiet", aim, lesson="open-three")
    def test(move: Look) -> Fact | None:
        theirs = _open(move.before, move.rival, move.cell, 3)
        mine = _open(move.before, move.me, move.cell, 2)
        if len(theirs) < blocks or len(mine) < makes:
            return None
        cells = union(row.marks for row in theirs[:blocks] + mine[:makes])
        return Fact(clause.format(move.their_name), cells)


_add_twos(
    "block-and-build", "block and build at once", 1, 1, "blocks {}'s open two, and makes one too"
)
_add_twos("double-two", "make two open twos", 0, 2, "makes two open twos at once")
_add_twos("block-two", "block an open two", 1, 0, "blocks {}'s open two before it grows to three")
_add_twos("open-two", "make an open two", 0, 1, "makes an open two, which can grow to three")


@IDEAS.add("closed-three", "quiet", "get a four ready", lesson="run-of-fours")
def _closed_three(move: Look) -> Fact | None:
    for row in _rows(move.before, move.me, move.cell):
        if (row.size, row.is_open) == (3, False):
            return Fact(f"makes a closed three {_span(move, row)}, ready for a four", row.marks)
    return None


@IDEAS.add("block-closed-three", "quiet", "take away a four", lesson="run-of-fours")
def _block_a_closed_three(move: Look) -> Fact | None:
    for row in _rows(move.before, move.rival, move.cell):
        if row.size == 4:
            return Fact(f"takes a cell where {move.their_name} could make a four", row.marks)
    return None
