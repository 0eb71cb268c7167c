"""The interface of every game. The session, storage, review and screens use nothing else.

A cell is a number from 0, row by row. A set of cells is an int with one bit for each.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from operator import itemgetter, or_
from typing import TYPE_CHECKING, Literal, Self

from engine.errors import RuleError

Side = Literal["x", "o"]
Result = Literal["x", "o", "d"]
Outcome = Literal["won", "drawn", "lost"]
"""A result, as one side sees it."""
BOTH_SIDES: tuple[Side, Side] = ("x", "o")
Symmetry = tuple[int, ...]
"""A rotation or reflection of the board, given as the cell that each cell lands on."""

COLUMN_LETTERS = "abcdefghijklmnopqrst"
PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "center", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
"""The names of the nine places in a 3×3 grid, which may be cells or small boards."""


def other(side: Side) -> Side:
    return "o" if side == "x" else "x"


def outcome_of(result: Result, side: Side) -> Outcome:
    return "drawn" if result == "d" else "won" if result == side else "lost"


def members(bit_set: int) -> list[int]:
    """Return the numbers in a bit set, lowest first."""
    found = []
    while bit_set:
        lowest = bit_set & -bit_set
        found.append(lowest.bit_length() - 1)
        bit_set ^= lowest
    return found


def union(bit_sets: Iterable[int]) -> int:
    return reduce(or_, bit_sets, 0)


class Rules(ABC):
    """A game on a grid of cells."""

    family: str
    """The name of the file in `engine/games` that has this game's record."""
    k: int
    """How many marks in a line win."""
    how_to_win: str
    has_named_cells = False
    """Whether prose calls each cell by its place, such as "center", and not by a coordinate."""
    regions: tuple[tuple[int, ...], ...] = ()
    """The cells of each small board, if the game has small boards."""

    def __init__(self, name: str, title: str, cols: int, rows: int) -> None:
        self.name, self.title, self.cols, self.rows = name, title, cols, rows
        self.size = cols * rows
        self.all_cells = (1 << self.size) - 1
        self.is_vast = max(cols, rows) > 9
        """Whether the board is so large that it is drawn compactly, and not read out every move."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    @abstractmethod
    def start(self) -> "State":
        """The empty board."""

    @abstractmethod
    def line_name(self, line: int) -> str:
        """Return the name of a winning line, for use in a sentence."""

    def name_of_cells(self, cells: int) -> str:
        return ", ".join(map(self.the_cell, members(cells)))

    def cell_at(self, col: int, row: int) -> int | None:
        """Return the cell in that column and row, or None off the board."""
        return row * self.cols + col if 0 <= col < self.cols and 0 <= row < self.rows else None

    def coordinate(self, cell: int) -> str:
        """Return a cell's coordinate: `a1` for the upper left, `b1` right of it, `a2` below it."""
        row, col = divmod(cell, self.cols)
        return f"{COLUMN_LETTERS[col]}{row + 1}"

    def place(self, cell: int) -> str:
        """Return a cell's name for a list: `top left` on 3×3, or else its coordinate."""
        return PLACES[cell] if self.has_named_cells else self.coordinate(cell)

    def the_cell(self, cell: int) -> str:
        """Return a cell's name for a sentence: `the top left` on 3×3, or else its coordinate."""
        return f"the {PLACES[cell]}" if self.has_named_cells else self.coordinate(cell)

    def cell_name(self, cell: int) -> str:
        """Return a cell's name for an answer file: `upper-left` on 3×3, or else its coordinate."""
        return self.place(cell).replace("top", "upper").replace("bottom", "lower").replace(" ", "-")

    @cached_property
    def rotations(self) -> tuple[Symmetry, ...]:
        """The rotations that map the board onto itself, starting with the identity."""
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


class State(ABC):
    """An immutable position of any game."""

    __slots__ = ()

    if TYPE_CHECKING:  # Each kind of position is a named tuple with at least these fields.
        x: int
        o: int
        result: Result | None

        @property
        def board(self) -> Rules: ...

    @property
    def ply(self) -> int:
        """How many moves have been made."""
        return (self.x | self.o).bit_count()

    @property
    def turn(self) -> Side:
        """Whose move it is, or would be if the game went on."""
        return "o" if self.ply % 2 else "x"

    @property
    def layout(self) -> str:
        return "".join(self.mark_at(cell) or "_" for cell in range(self.board.size))

    def marks(self, side: Side) -> int:
        return self.x if side == "x" else self.o

    def mark_at(self, cell: int) -> Side | None:
        return "x" if self.x >> cell & 1 else "o" if self.o >> cell & 1 else None

    def _check_move(self, cell: int) -> None:
        if self.result:
            raise RuleError("the game is already over")
        if not 0 <= cell < self.board.size:
            raise RuleError("that cell is not on the board")
        if (self.x | self.o) >> cell & 1:
            raise RuleError(f"{self.board.the_cell(cell)} is taken")

    @property
    @abstractmethod
    def legal_moves(self) -> list[int]: ...

    @property
    @abstractmethod
    def is_dead(self) -> bool:
        """Whether the game goes on although nobody can win any more."""

    @property
    def moves_to_a_cat(self) -> int | None:
        """The number of moves left if the game ends in a draw, or None if that is not fixed."""
        return None

    @property
    def regions_in_play(self) -> list[int]:
        """The small boards in which the next move may be made, if the game has small boards."""
        return []

    @property
    def claims(self) -> tuple[Result | None, ...]:
        """The result of each small board: its winner, "d" if it is full, or else None."""
        return ()

    @property
    def defences(self) -> list[int]:
        """The moves that stop a threat to win at once. The list is empty if there is no threat."""
        return sorted(self.threats(other(self.turn)))

    @abstractmethod
    def play(self, cell: int) -> Self:
        """Return the position after the side to move takes `cell`.

        A RuleError says why it may not.
        """

    def begun_lines(self, side: Side) -> list[int]:
        """Return the lines of cells that would win the game, and hold marks of `side` alone."""
        return []

    def has_open_run(self, side: Side) -> bool:
        """Return whether one more mark in a straight run would threaten to win at two cells."""
        return False

    def sends_to(self, cell: int) -> int | None:
        """Return the region in which this move asks the other side to answer."""
        return None

    @abstractmethod
    def threats(self, side: Side) -> dict[int, int]:
        """Map each cell where `side` would win, if it could play there, to the winning line."""

    @abstractmethod
    def completed_lines(self, side: Side) -> list[int]:
        """Return the cells of each line with which `side` has won."""

    def winning_line_name(self, side: Side) -> str:
        return self.board.line_name(self.completed_lines(side)[0])


def winning_moves(position: State) -> list[int]:
    threats = position.threats(position.turn)
    return [cell for cell in position.legal_moves if cell in threats] if threats else []


@lru_cache(maxsize=8192)
def canonical_form(position: State, symmetries: Iterable[Symmetry] | None = None) -> str:
    """Return a name that a position shares only with its images under symmetry.

    Those are its images under all the board's symmetries, unless `symmetries` names fewer.
    Mistakes and attempts at puzzles are stored under this name, so it must never change.
    """
    parts = members(position.marks("x")), members(position.marks("o")), position.legal_moves
    least = min(
        [sum(1 << symmetry[cell] for cell in cells) for cells in parts]
        for symmetry in symmetries or position.board.symmetries
    )
    return " ".join([position.board.name, *(f"{part:x}" for part in least)])
