"""The rules of k in a row: a board of one size, and a position on it."""

from functools import cached_property
from itertools import combinations
from math import dist
from typing import NamedTuple

from engine.errors import RuleError
from engine.rules.game import Result, Rules, Side, State, members, other

MIN_SIDE, MAX_SIDE = 3, 20
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))
TITLES = {"3x3k3": "Classic 3×3", "15x15k5": "Five in a row"}
STANDARD_LINES = {
    (0, 2): "the top row",
    (3, 5): "the middle row",
    (6, 8): "the bottom row",
    (0, 6): "the left column",
    (1, 7): "the middle column",
    (2, 8): "the right column",
    (0, 8): "the diagonal from the top left",
    (2, 6): "the diagonal from the top right",
}


class Board(Rules):
    """A board of `cols` by `rows` cells, on which `k` marks in a line win."""

    def __init__(self, cols: int, rows: int, k: int | None = None) -> None:
        if not (MIN_SIDE <= cols <= MAX_SIDE and MIN_SIDE <= rows <= MAX_SIDE):
            raise RuleError(f"a board's sides run from {MIN_SIDE} to {MAX_SIDE}, not {cols}x{rows}")
        if k is None:
            k = min(cols, rows, 5)
        if not MIN_SIDE <= k <= max(cols, rows):
            raise RuleError(
                f"k runs from {MIN_SIDE} to the longer side, which is {max(cols, rows)} "
                f"on {cols}x{rows}, so it cannot be {k}"
            )
        self.k = k
        self.has_named_cells = cols == rows == MIN_SIDE
        self.family = (
            "classic" if cols == rows == MIN_SIDE else "five" if k == 5 else "other_lengths"
        )
        self.how_to_win = f"The first to get {k} marks in a line wins: across, down or diagonally."
        name = f"{cols}x{rows}k{k}"
        super().__init__(name, TITLES.get(name, f"{cols}×{rows}, {k} in a row"), cols, rows)

    def __repr__(self) -> str:
        return f"Board({self.cols}, {self.rows}, {self.k})"

    @property
    def start(self) -> "Position":
        return Position(self)

    def line_name(self, line: int) -> str:
        first, *_, last = members(line)
        if self.has_named_cells:
            return STANDARD_LINES[first, last]
        return f"the line {self.coordinate(first)} to {self.coordinate(last)}"

    def distance_from_the_center(self, cell: int) -> float:
        return dist(divmod(cell, self.cols), ((self.rows - 1) / 2, (self.cols - 1) / 2))

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """Every run of k cells, each as a set of cells."""
        lines = []
        for right, down in DIRECTIONS:
            # One run from the corner, slid to each cell from which it stays on the board.
            run = sum([1 << step * (down * self.cols + right) for step in range(self.k)])
            across, below = right * (self.k - 1), down * (self.k - 1)
            cols = range(max(0, -across), self.cols - max(0, across))
            lines += [
                run << row * self.cols + col for row in range(self.rows - below) for col in cols
            ]
        return tuple(lines)

    @cached_property
    def lines_through(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the lines that it lies on."""
        return tuple(
            tuple(line for line in self.lines if line >> cell & 1) for cell in range(self.size)
        )


STANDARD = Board(3, 3)
CORNERS, SIDES, CENTER = (0, 2, 6, 8), (1, 3, 5, 7), 4
"""The three kinds of cell on the standard board."""


class _Fields(NamedTuple):
    board: Board
    x: int = 0
    o: int = 0
    result: Result | None = None


class Position(_Fields, State):
    """A position of k in a row.

    `Position(board)` is the empty board. Others come from `play` or `parse_layout`.
    """

    __slots__ = ()

    @property
    def empty(self) -> int:
        return self.board.all_cells ^ self.x ^ self.o

    @property
    def legal_moves(self) -> list[int]:
        return [] if self.result else members(self.empty)

    @property
    def moves_to_a_cat(self) -> int:
        return self.empty.bit_count()

    def play(self, cell: int) -> "Position":
        self._check_move(cell)
        board, x, o, _ = self
        side = self.turn
        marks = self.marks(side) | 1 << cell
        x, o = (marks, o) if side == "x" else (x, marks)
        if any(marks & line == line for line in board.lines_through[cell]):
            return Position(board, x, o, side)
        return Position(board, x, o, "d" if x | o == board.all_cells else None)

    def completed_lines(self, side: Side) -> list[int]:
        marks = self.marks(side)
        return [line for line in self.board.lines if marks & line == line]

    def winning_line_name(self, side: Side) -> str:
        """Return the name of the winning line. A run of more than k marks is named whole."""
        run, *others = self.completed_lines(side)
        for line in others:
            run |= line if (line & run).bit_count() > 1 else 0
        return self.board.line_name(run)

    def begun_lines(self, side: Side) -> list[int]:
        return [line for line in self.open_lines(side) if line & self.marks(side)]

    def has_open_run(self, side: Side) -> bool:
        empty = self.empty
        near = [line for line in self.open_lines(side) if (line & empty).bit_count() == 2]
        shared = (one & two for one, two in combinations(near, 2))
        # Two lines that share more than one cell run in the same direction.
        return any(cells.bit_count() > 1 and (cells & empty).bit_count() == 1 for cells in shared)

    def open_lines(self, side: Side) -> list[int]:
        """Return the lines that the other side has not blocked."""
        blockers = self.marks(other(side))
        return [line for line in self.board.lines if not line & blockers]

    def threats(self, side: Side) -> dict[int, int]:
        empty = self.empty
        return {
            (line & empty).bit_length() - 1: line
            for line in self.open_lines(side)
            if (line & empty).bit_count() == 1
        }

    @property
    def is_dead(self) -> bool:
        empty = self.empty
        count = empty.bit_count()
        marks_left = {self.turn: (count + 1) // 2, other(self.turn): count // 2}
        return not self.result and all(
            (line & empty).bit_count() > left
            for side, left in marks_left.items()
            for line in self.open_lines(side)
        )
