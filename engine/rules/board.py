"""A size of board, with its lines and its symmetries.

A cell is a number from 0, row by row. A set of cells is an int with one bit for each.
"""

from functools import cached_property
from operator import itemgetter

from engine.errors import RuleError

MIN_SIDE, MAX_SIDE = 3, 9
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))

Symmetry = tuple[int, ...]
"""Where each cell lands when the board is turned or flipped."""


def members(bit_set: int) -> list[int]:
    """The numbers in a bit set, lowest first."""
    found = []
    while bit_set:
        lowest = bit_set & -bit_set
        found.append(lowest.bit_length() - 1)
        bit_set ^= lowest
    return found


class Board:
    """`cols` by `rows` cells, on which `k` marks in a line win."""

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
        self.cols, self.rows, self.k = cols, rows, k
        self.size = cols * rows
        self.all_cells = (1 << self.size) - 1
        self.name = f"{cols}x{rows}k{k}"

    def __repr__(self) -> str:
        return f"Board({self.cols}, {self.rows}, {self.k})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def cell_at(self, col: int, row: int) -> int | None:
        """The cell in that column and row, or None off the board."""
        return row * self.cols + col if 0 <= col < self.cols and 0 <= row < self.rows else None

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

    @cached_property
    def rotations(self) -> tuple[Symmetry, ...]:
        """The turns that bring the board onto itself, starting with no turn at all."""
        cells = tuple(range(self.size))
        if self.cols != self.rows:
            return cells, cells[::-1]
        side = self.cols
        quarter = tuple([col * side + side - 1 - row for row in range(side) for col in range(side)])
        return cells, quarter, cells[::-1], quarter[::-1]

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The rotations, and the mirror image of each."""
        mirror = itemgetter(
            *[cell + self.cols - 1 - 2 * (cell % self.cols) for cell in range(self.size)]
        )
        return (*self.rotations, *map(mirror, self.rotations))


STANDARD = Board(3, 3)
CORNERS, SIDES, CENTER = (0, 2, 6, 8), (1, 3, 5, 7), 4
"""The three kinds of cell on the standard board."""
