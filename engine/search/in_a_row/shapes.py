"""What a mark in each empty cell would make, for either side, and how a move changes that.

A cell's *shape* in one direction comes from the winning lines through it that the other side has
not blocked: how few marks the best of them lack, and how many lack that few. Counting what is
lacking serves every k. The names are those of five in a row.

A cell's *code* for one side is the sum of its four shapes' numbers. These are powers of five, so
the sum tells how many there are of each. One int holds the codes of both sides.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.rules.in_a_row import DIRECTIONS, MAX_SIDE, Board

SHAPES = {
    "one": (5, 1),
    "open-one": (5, 3),
    "two": (4, 1),
    "wide-two": (4, 2),
    "split-two": (4, 3),
    "open-two": (4, 4),
    "three": (3, 1),
    "split-three": (3, 2),
    "open-three": (3, 3),
    "four": (2, 1),
    "open-four": (2, 2),
    "five": (1, 1),
}
"""The shapes, weakest first. A cell that fits none of them is dead in that direction.

Each has the number of marks that its best lines lack (5 stands for five or more), and the fewest
such lines that it needs.
"""
NUMBERS = {"dead": 0} | {name: 5**place for place, name in enumerate(SHAPES)}
FOR_THE_SECOND: int = 5 ** len(SHAPES)

EMPTY, FIRST, SECOND, EDGE = range(4)
BITS_A_CELL = 2
"""The bits for each cell in a *stretch*, which is a run of cells in one direction, as an int.

Each cell holds one of the four values above.
"""


class Crossing(NamedTuple):
    """Where a cell lies on one row, column or diagonal."""

    track: int
    shift: int
    stride: int
    """The difference between the numbers of neighbouring cells on the track."""


class Tracks:
    """The rows, columns and diagonals of a board, each as a stretch with edges at both ends."""

    def __init__(self, board: Board) -> None:
        self.k = board.k
        self.reach = 2 * (board.k - 1)
        """The distance along a track at which a cell can affect what a move changes.

        A move changes the cells within k - 1 of it, whose shapes depend on as many beyond.
        """
        self.in_reach = (1 << BITS_A_CELL * (2 * self.reach + 1)) - 1
        self.empty: list[int] = []
        self.crossings: list[list[Crossing]] = [[] for _ in range(board.size)]
        self.codes = [0] * board.size
        """The code of each cell on the empty board."""
        for right, down in DIRECTIONS:
            for row in range(board.rows):
                for col in range(board.cols):
                    if board.cell_at(col - right, row - down) is None:
                        cells = (
                            board.cell_at(col + n * right, row + n * down) for n in range(MAX_SIDE)
                        )
                        stride = down * board.cols + right
                        self._add([cell for cell in cells if cell is not None], stride)

    def _add(self, cells: list[int], stride: int) -> None:
        edge = [EDGE] * self.reach
        stretch = sum(
            value << BITS_A_CELL * place
            for place, value in enumerate([*edge, *[EMPTY] * len(cells), *edge])
        )
        for place, cell in enumerate(cells):
            self.crossings[cell].append(Crossing(len(self.empty), BITS_A_CELL * place, stride))
            self.codes[cell] += _number_at(stretch, self.reach + place, self.k)
        self.empty.append(stretch)


tracks_of = lru_cache(maxsize=4)(Tracks)


@lru_cache(maxsize=30_000)
def changes(stretch: int, stride: int, k: int) -> tuple[tuple[int, int], ...]:
    """Return how the mark in the middle of a stretch has changed the codes of nearby cells.

    Each pair is a cell's offset from the mark's cell, and the amount added to its code.
    """
    middle = 2 * (k - 1)
    before = stretch & ~(EDGE << BITS_A_CELL * middle)
    return tuple(
        (step * stride, change)
        for step in range(1 - k, k)
        if (change := _number_at(stretch, middle + step, k) - _number_at(before, middle + step, k))
    )


def _number_at(stretch: int, place: int, k: int) -> int:
    around = stretch >> BITS_A_CELL * (place - k + 1)
    return _number_in_the_middle(around & (1 << BITS_A_CELL * (2 * k - 1)) - 1, k)


@lru_cache(maxsize=30_000)
def _number_in_the_middle(stretch: int, k: int) -> int:
    cells = [stretch >> BITS_A_CELL * place & EDGE for place in range(2 * k - 1)]
    if cells[k - 1] != EMPTY:
        return 0
    lines = [cells[start : start + k] for start in range(k)]
    lacking = (
        tuple(line.count(EMPTY) for line in lines if line.count(EMPTY) + line.count(side) == k)
        for side in (FIRST, SECOND)
    )
    for_first, for_second = map(_number_of, lacking)
    return for_first + FOR_THE_SECOND * for_second


@cache
def _number_of(lacking: tuple[int, ...]) -> int:
    """Return the number of a cell's shape, given the marks that each open line through it lacks."""
    least = min(lacking, default=0)
    fitting = [
        name
        for name, (marks, lines) in SHAPES.items()
        if marks == min(least, 5) and lines <= lacking.count(least)
    ]
    return NUMBERS[fitting[-1] if fitting else "dead"]
