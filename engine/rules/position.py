"""An immutable position: its legal moves, its outcome, and the threats that stand on it."""

from typing import Literal, NamedTuple

from engine.errors import RuleError
from engine.rules.board import Board, members

Side = Literal["x", "o"]
Result = Literal["x", "o", "d"]
BOTH_SIDES: tuple[Side, Side] = ("x", "o")


def other(side: Side) -> Side:
    return "o" if side == "x" else "x"


class Position(NamedTuple):
    """`Position(board)` is the empty board. Others come from `play` or `parse_layout`."""

    board: Board
    x: int = 0
    o: int = 0
    result: Result | None = None

    @property
    def ply(self) -> int:
        """How many moves have been made."""
        return (self.x | self.o).bit_count()

    @property
    def turn(self) -> Side:
        """Whose move it is, or would be if the game went on."""
        return "o" if self.ply % 2 else "x"

    @property
    def empty(self) -> int:
        return self.board.all_cells ^ self.x ^ self.o

    @property
    def layout(self) -> str:
        return "".join(self.mark_at(cell) or "_" for cell in range(self.board.size))

    @property
    def legal_moves(self) -> list[int]:
        return [] if self.result else members(self.empty)

    def marks(self, side: Side) -> int:
        return self.x if side == "x" else self.o

    def mark_at(self, cell: int) -> Side | None:
        return "x" if self.x >> cell & 1 else "o" if self.o >> cell & 1 else None

    def play(self, cell: int) -> "Position":
        """The position after the side to move takes `cell`."""
        board, x, o, result = self
        if result:
            raise RuleError("the game is already over")
        if not 0 <= cell < board.size:
            raise RuleError("that cell is not on the board")
        if (x | o) >> cell & 1:
            raise RuleError("that cell is taken")
        side = self.turn
        marks = self.marks(side) | 1 << cell
        x, o = (marks, o) if side == "x" else (x, marks)
        if any(marks & line == line for line in board.lines_through[cell]):
            return Position(board, x, o, side)
        return Position(board, x, o, "d" if x | o == board.all_cells else None)

    def completed_lines(self, side: Side) -> list[int]:
        marks = self.marks(side)
        return [line for line in self.board.lines if marks & line == line]

    def open_lines(self, side: Side) -> list[int]:
        """The lines that the other side has not blocked."""
        blockers = self.marks(other(side))
        return [line for line in self.board.lines if not line & blockers]

    def threats(self, side: Side) -> dict[int, int]:
        """Each cell at which `side` would win, with a line that it completes."""
        empty = self.empty
        return {
            (line & empty).bit_length() - 1: line
            for line in self.open_lines(side)
            if (line & empty).bit_count() == 1
        }

    @property
    def is_dead(self) -> bool:
        """Whether the game goes on although neither side can complete a line any more."""
        empty = self.empty
        count = empty.bit_count()
        marks_left = {self.turn: (count + 1) // 2, other(self.turn): count // 2}
        return not self.result and all(
            (line & empty).bit_count() > left
            for side, left in marks_left.items()
            for line in self.open_lines(side)
        )
