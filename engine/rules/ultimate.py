"""Ultimate tic-tac-toe: nine small boards in a 3×3, where each move names the next board.

A *place* is one of the nine positions in a 3×3 grid. Both cells and small boards have places.
"""

from typing import NamedTuple

from engine.errors import RuleError
from engine.rules.game import (
    BOTH_SIDES,
    PLACES,
    Result,
    Rules,
    Side,
    State,
    members,
    other,
    winning_moves,
)
from engine.rules.in_a_row import STANDARD

REGIONS = tuple(
    tuple((board // 3 * 3 + place // 3) * 9 + board % 3 * 3 + place % 3 for place in range(9))
    for board in range(9)
)
BOARD_OF = tuple(cell // 27 * 3 + cell % 9 // 3 for cell in range(81))
PLACE_OF = tuple(cell // 9 % 3 * 3 + cell % 3 for cell in range(81))
CELLS_OF = tuple(sum(1 << cell for cell in cells) for cells in REGIONS)
LINES = tuple(tuple(members(line)) for line in STANDARD.lines)
SMALL_LINES = tuple(
    tuple(sum(1 << cells[place] for place in line) for line in LINES) for cells in REGIONS
)
"""For each small board, the cells of each of its lines."""


class Ultimate(Rules):
    family, k, regions = "ultimate", 3, REGIONS
    how_to_win = (
        "Win three small boards in a line. The cell that you pick sends the other player to the "
        "matching board. If it is won or full, they may play anywhere."
    )

    def __init__(self) -> None:
        super().__init__("ultimate", "Ultimate", 9, 9)

    def __repr__(self) -> str:
        return "Ultimate()"

    @property
    def start(self) -> "UltimatePosition":
        return UltimatePosition(self)

    def line_name(self, line: int) -> str:
        boards = sum(1 << board for board in range(9) if line & CELLS_OF[board])
        first, _, last = members(boards)
        is_diagonal = first % 3 != last % 3 and first // 3 != last // 3
        return f"{'a diagonal' if is_diagonal else STANDARD.line_name(boards)} of boards"

    def name_of_cells(self, cells: int) -> str:
        return (
            board_name(CELLS_OF.index(cells)) if cells in CELLS_OF else super().name_of_cells(cells)
        )


class _Fields(NamedTuple):
    board: Ultimate
    x: int = 0
    o: int = 0
    result: Result | None = None
    claims: tuple[Result | None, ...] = (None,) * 9
    forced: int | None = None
    """The small board in which the next move must be made. None if the choice is free."""


class UltimatePosition(_Fields, State):
    __slots__ = ()

    @property
    def regions_in_play(self) -> list[int]:
        if self.result:
            return []
        boards = range(9) if self.forced is None else [self.forced]
        return [board for board in boards if not self.claims[board]]

    @property
    def legal_moves(self) -> list[int]:
        return members(sum(CELLS_OF[board] for board in self.regions_in_play) & ~(self.x | self.o))

    @property
    def is_dead(self) -> bool:
        """Whether the game goes on although neither side can still win a line of boards."""
        return not self.result and not any(
            all(self.can_have(side, board) for board in line)
            for side in BOTH_SIDES
            for line in LINES
        )

    def can_have(self, side: Side, board: int) -> bool:
        if claim := self.claims[board]:
            return claim == side
        blockers = self.marks(other(side))
        return any(not line & blockers for line in SMALL_LINES[board])

    @property
    def defences(self) -> list[int]:
        """The moves that stop a threat to win at once, including by sending the other side away."""
        if not self.threats(other(self.turn)):
            return []
        safe = [cell for cell in self.legal_moves if not winning_moves(self.play(cell))]
        return safe if len(safe) < len(self.legal_moves) else []

    def sends_to(self, cell: int) -> int:
        return PLACE_OF[cell]

    def play(self, cell: int) -> "UltimatePosition":
        self._check_move(cell)
        side, board = self.turn, BOARD_OF[cell]
        if self.forced is not None and board != self.forced:
            raise RuleError(f"the move must be in {board_name(self.forced)}")
        if self.claims[board]:
            raise RuleError(f"{board_name(board)} is closed")
        marks = self.marks(side) | 1 << cell
        x, o = (marks, self.o) if side == "x" else (self.x, marks)
        claims = list(self.claims)
        result: Result | None = None
        if any(marks & line == line for line in SMALL_LINES[board]):
            claims[board] = side
            if any(all(claims[each] == side for each in line) for line in LINES):
                result = side
        elif not CELLS_OF[board] & ~(x | o):
            claims[board] = "d"
        if not result and all(claims):
            result = "d"
        forced = None if claims[PLACE_OF[cell]] else PLACE_OF[cell]
        return UltimatePosition(self.board, x, o, result, tuple(claims), forced)

    def small_wins(self, side: Side, board: int) -> list[int]:
        """Return the cells at which `side` would win this small board."""
        if self.claims[board]:
            return []
        gaps = {line & ~self.marks(side) for line in SMALL_LINES[board]}
        blockers = self.marks(other(side))
        return members(sum(gap for gap in gaps if gap.bit_count() == 1 and not gap & blockers))

    def threats(self, side: Side) -> dict[int, int]:
        threats: dict[int, int] = {}
        for line in LINES:
            lacking = [board for board in line if self.claims[board] != side]
            if len(lacking) == 1:
                threats |= dict.fromkeys(self.small_wins(side, lacking[0]), _cells_of(line))
        return threats

    def completed_lines(self, side: Side) -> list[int]:
        won = (line for line in LINES if all(self.claims[board] == side for board in line))
        return list(map(_cells_of, won))


def board_name(board: int) -> str:
    return f"the {PLACES[board]} board"


def _cells_of(boards: tuple[int, ...]) -> int:
    return sum(CELLS_OF[board] for board in boards)


ULTIMATE = Ultimate()
