"""A position of k in a row: its legal moves, its outcome, and the threats that stand on it."""

from collections.abc import Mapping
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from engine.rules.game import PLACES, Result, Side, State, members, other

if TYPE_CHECKING:
    from engine.rules.board import Board

ONE_KEYPAD = {4: tuple(range(9))}


class _Fields(NamedTuple):
    board: "Board"
    x: int = 0
    o: int = 0
    result: Result | None = None


class Position(_Fields, State):
    """`Position(board)` is the empty board. Others come from `play` or `parse_layout`."""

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

    @property
    def keypads(self) -> Mapping[int, tuple[int, ...]]:
        return ONE_KEYPAD if self.board.size == len(PLACES) else {}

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
        """A run of more than k marks is named whole."""
        run, *others = self.completed_lines(side)
        for line in others:
            run |= line if (line & run).bit_count() > 1 else 0
        return self.board.line_name(run)

    def has_open_run(self, side: Side) -> bool:
        """Whether one more mark in a straight run would threaten to win at two of its cells."""
        empty = self.empty
        near = [line for line in self.open_lines(side) if (line & empty).bit_count() == 2]
        return any(
            (one & two & empty).bit_count() == 1 < (one & two).bit_count()
            for one, two in combinations(near, 2)
        )

    def open_lines(self, side: Side) -> list[int]:
        """The lines that the other side has not blocked."""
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
