"""The ideas of 3×3. They serve every other board too, unless five in a row wins on it."""

from functools import lru_cache

from engine.ideas.idea import Danger, Fact, Ideas, Move
from engine.rules.game import Side, members, union
from engine.rules.in_a_row import CENTER, CORNERS, Position

IDEAS = Ideas(
    {
        "win": Danger("a winning move", "block"),
        "fork": Danger("a fork", "stop-fork"),
        "force-fork": Danger("a fork", "stop-fork"),
    }
)
Look = Move[Position]


@lru_cache(maxsize=256)
def _forks(position: Position, side: Side) -> dict[int, int]:
    """Map each cell where `side` could make a fork to the cells of the fork's lines."""
    empty = position.empty
    near = {line & empty: line for line in position.open_lines(side)}
    near = {gap: line for gap, line in near.items() if gap.bit_count() == 2}
    through = {
        cell: [line for gap, line in near.items() if gap >> cell & 1]
        for cell in members(union(near))
    }
    return {cell: union(lines) for cell, lines in through.items() if len(lines) > 1}


def _forced_block(move: Look) -> int | None:
    """Return the cell where the other side must now block, if there is exactly one."""
    threats = move.after.threats(move.me)
    return min(threats) if len(threats) == 1 and not move.after.threats(move.rival) else None


@IDEAS.add("win", "win", "finish a line")
def _win(move: Look) -> Fact:
    lines = move.after.completed_lines(move.me)
    return Fact(f"finishes {move.after.winning_line_name(move.me)}", union(lines))


@IDEAS.add("fork", "attack", "make a fork")
def _fork(move: Look) -> Fact | None:
    threats, block = move.after.threats(move.me), _block(move)
    if len(threats) < 2 or move.after.threats(move.rival):
        return None
    clause = "makes a fork: two threats at once"
    return Fact(f"{block.clause} and {clause}" if block else clause, union(threats.values()))


@IDEAS.add("block", "defence", "block a line")
def _block(move: Look) -> Fact | None:
    line = move.before.threats(move.rival).get(move.cell)
    return Fact(f"blocks {move.before.board.line_name(line)}", line) if line else None


@IDEAS.add("answer-corner", "defence", "answer a corner")
def _answer_a_corner(move: Look) -> Fact | None:
    is_first = move.before.ply == 1
    if is_first and move.cell == CENTER and members(move.before.x)[0] in CORNERS:
        return Fact("is the only safe answer to a corner", move.before.x | 1 << CENTER)
    return None


@IDEAS.add("answer-center", "defence", "answer the center", lesson="answer-corner")
def _answer_the_center(move: Look) -> Fact | None:
    is_first = move.before.ply == 1
    if is_first and move.cell in CORNERS and move.before.x == 1 << CENTER:
        return Fact("takes a corner, the safe answer to the center", sum(1 << c for c in CORNERS))
    return None


@IDEAS.add("force-fork", "attack", "force a block, and then fork", lesson="fork")
def _force_a_fork(move: Look) -> Fact | None:
    if (block := _forced_block(move)) is None:
        return None
    blocked = move.after.play(block)
    must_play = blocked.threats(move.rival).keys()
    for cell, lines in _forks(blocked, move.me).items():
        if must_play <= {cell}:
            there = blocked.board.the_cell(cell)
            return Fact(f"makes {move.their_name} block, and then comes a fork at {there}", lines)
    return None


@IDEAS.add("counterattack", "defence", "stop a fork with a threat", lesson="stop-fork")
def _counterattack(move: Look) -> Fact | None:
    block, forks = _forced_block(move), _forks(move.after, move.rival)
    if block is None or not forks or block in forks:
        return None
    clause = f"makes {move.their_name} block, so {move.their_name} has no time for a fork"
    return Fact(clause, move.after.threats(move.me)[block])


@IDEAS.add("stop-fork", "defence", "stop a fork")
def _stop_a_fork(move: Look) -> Fact | None:
    forks = _forks(move.before, move.rival)
    if not forks or _forks(move.after, move.rival) or move.after.threats(move.rival):
        return None
    there = move.before.board.the_cell(min(forks))
    return Fact(f"stops {move.their_name} from making a fork at {there}", forks[min(forks)])


@IDEAS.add("threat", "quiet", "threaten to win", lesson="fork")
def _threat(move: Look) -> Fact | None:
    lines = [line for line in move.after.threats(move.me).values() if line >> move.cell & 1]
    if not lines:
        return None
    return Fact(f"threatens to finish {move.before.board.line_name(lines[0])}", lines[0])


@IDEAS.add("prepare-fork", "quiet", "get a fork ready", lesson="fork")
def _prepare_a_fork(move: Look) -> Fact | None:
    forks = _forks(move.after, move.me)
    if not forks or _forks(move.before, move.me):
        return None
    return Fact(f"gets a fork ready at {move.before.board.the_cell(min(forks))}", forks[min(forks)])


@IDEAS.add("most-lines", "quiet", "play on the most lines", lesson="answer-corner")
def _most_lines(move: Look) -> Fact | None:
    lines = {*move.before.open_lines(move.me), *move.before.open_lines(move.rival)}
    through = move.before.board.lines_through
    mine = lines.intersection(through[move.cell])
    most = max(len(lines.intersection(through[cell])) for cell in move.before.legal_moves)
    if len(mine) < max(2, most):
        return None
    return Fact(
        f"is on {most} lines that someone can still win, and no cell is on more", union(mine)
    )


ON_ANY_BOARD = Ideas(IDEAS.dangers)
ON_ANY_BOARD.update(IDEAS)
del ON_ANY_BOARD["answer-corner"], ON_ANY_BOARD["answer-center"]
