"""Where the next move is aimed: the cursor, and the first keys of a move that takes several."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.errors import RuleError
from engine.rules.game import COLUMN_LETTERS, PLACES, Rules, State
from engine.rules.match import Match


class Spelling(NamedTuple):
    """The start of a cell's name, while it is being typed."""

    text: str
    after_slash: bool = False
    """Otherwise it began with a column's letter, which may have been meant as a command."""

    def takes(self, sign: str) -> bool:
        return sign.isdigit() or (self.after_slash and not self.text)

    def plus(self, signs: str) -> "Spelling":
        return self._replace(text=self.text + signs.lower())

    def can_go_on(self, board: Rules) -> bool:
        """`e` can. So can `e1`, but only where there is an `e10`."""
        letter, row = self.text[:1], self.text[1:]
        if not row:
            return not letter.isdigit()
        return row == "1" and board.rows >= 10


def starts_a_name(board: Rules, sign: str) -> bool:
    """Whether it is the letter of a column, on a board whose columns have letters."""
    return not board.has_named_cells and sign.lower() in [*COLUMN_LETTERS[: board.cols]]


class Aim:
    """The cursor stays within the part of the board that is in play."""

    def __init__(self, position: State, cell: int | None = None) -> None:
        self.position = position
        self.cell = _middle(position.board) if cell is None else cell
        self.chosen: int | None = None
        """The keypad that a first digit has picked."""
        if (position.board.regions or cell is None) and not position.result:
            self._jump_to_a_legal_move()

    def after(self, before: Match, match: Match) -> "Aim":
        """The aim once the game has changed."""
        return Aim(match.position, _cursor_after(before, match, self.cell))

    @property
    def keypads(self) -> Mapping[int, tuple[int, ...]]:
        keypads = self.position.keypads
        return keypads if self.chosen is None else {self.chosen: keypads[self.chosen]}

    def keys_of_cells(self, digits: str) -> dict[int, str]:
        """The digit that plays each cell, if one digit is enough."""
        keypads = list(self.keypads.values())
        return dict(zip(keypads[0], digits, strict=True)) if len(keypads) == 1 else {}

    def keys_of_keypads(self, digits: str) -> dict[int, str]:
        """Those in play, each with the digit that picks it if there is a choice."""
        return {place: digits[place] if len(self.keypads) > 1 else "" for place in self.keypads}

    def move(self, right: int, down: int) -> None:
        """One step. It stops at the edge."""
        board = self.position.board
        row, col = divmod(self.cell, board.cols)
        cell, self.chosen = board.cell_at(col + right, row + down), None
        if cell is not None and self._is_in_play(cell):
            self.cell = cell

    def point_at(self, cell: int) -> None:
        if cell in self.position.legal_moves:
            self.cell, self.chosen = cell, None

    def press(self, place: int) -> int | None:
        """The cell that a digit plays, or None if it has only picked a small board."""
        keypads = self.keypads
        if self.position.result:
            raise RuleError("the game is already over")
        if not keypads:
            raise RuleError("type a cell's letter before its number, like c3")
        if len(keypads) == 1:
            return next(iter(keypads.values()))[place]
        if place not in keypads:
            raise RuleError(f"the {PLACES[place]} board is closed")
        self.chosen = place
        self._jump_to_a_legal_move()
        return None

    def _is_in_play(self, cell: int) -> bool:
        return len(self.keypads) != 1 or any(cell in cells for cells in self.keypads.values())

    def _distance(self, cell: int) -> int:
        cols = self.position.board.cols
        return abs(cell // cols - self.cell // cols) + abs(cell % cols - self.cell % cols)

    def _jump_to_a_legal_move(self) -> None:
        """The nearest one; in another small board, counted from its center."""
        if not self._is_in_play(self.cell):
            [keypad] = self.keypads.values()
            self.cell = keypad[4]
        self.cell = min(filter(self._is_in_play, self.position.legal_moves), key=self._distance)


def _middle(board: Rules) -> int:
    return board.rows // 2 * board.cols + board.cols // 2


def _cursor_after(before: Match, match: Match, cursor: int) -> int | None:
    """On the move that an undo took back, and in the middle for another game."""
    if before.board != match.board or not (match.moves or match.assisted):
        return None
    if match.moves[: len(before.moves)] == before.moves:
        return cursor
    if before.moves[: len(match.moves)] == match.moves:
        return before.moves[len(match.moves)]
    return None
