"""Choosing a move with the keyboard: the cursor, the digits, and a name that is being typed.

On a board with letters, one of `a` to `o` or a slash begins a name, which waits for Enter. So does
a stray digit, so that the Enter after a slip plays nothing. Other letters are left to the screen.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from engine.errors import GameError, RuleError
from engine.rules.game import PLACES, Rules, State
from engine.rules.in_a_row import CENTER, STANDARD
from engine.rules.match import Match
from engine.rules.notation import parse_cell
from tui.game.options import DIGITS

STEPS = {"left": (-1, 0), "down": (0, 1), "up": (0, -1), "right": (1, 0)}
LETTER_STEPS = dict(zip("hjkl", STEPS.values(), strict=True))
LONGEST_NAME = 20
NAME_LETTERS = "abcdefghijklmno"


class Move(NamedTuple):
    cell: int
    is_at_cursor: bool = False
    """Whether the move was chosen by Enter alone, which some screens give another meaning."""
    is_named: bool = False


def keypads_of(position: State) -> dict[int, tuple[int, ...]]:
    """Return the 3×3 blocks of cells that the digit keys can reach now, by their place."""
    board = position.board
    if board.has_named_cells:
        return {CENTER: tuple(range(board.size))}
    return {place: board.regions[place] for place in position.regions_in_play}


def read_cell(position: State, digits: str, words: str) -> int:
    """Read a cell's name, or its digit, or the digits of a small board and of a cell in it."""
    places, keypads = [digits.find(sign) for sign in words if sign != " "], keypads_of(position)
    if keypads and places and min(places) >= 0:
        if len(places) == 2 and (regions := position.board.regions):
            return regions[places[0]][places[1]]
        if len(places) == 1 and len(keypads) > 1:
            raise RuleError("type two digits: a small board's, and then a cell's")
        if len(places) == 1:
            return next(iter(keypads.values()))[places[0]]
    return parse_cell(position.board, words)


class Aim:
    """The cursor, and the part of a move that has been typed so far.

    A key is a character, or a name such as `enter`. The cursor stays in the part of the board that
    is in play.
    """

    def __init__(self, position: State = STANDARD.start, digits: str = DIGITS["phone"]) -> None:
        self.digits = digits
        self.takes_digits = self.takes_steps = True
        """Whether digits, and the cursor's steps and Enter, are taken as part of a move.

        A screen turns these off where it needs the keys for something else.
        """
        self.typed: str | None = None
        self._is_after_a_slash = False
        self.follow(position, None)

    def follow(self, position: State, cell: int | None) -> None:
        """Switch to another position, with the cursor at `cell` or the middle. Typed text stays."""
        self.position, self._cursor = position, _middle(position.board) if cell is None else cell
        self.chosen: int | None = None
        """The small board that a first digit has picked."""
        if (position.claims or cell is None) and not position.result:
            self._jump_to_a_legal_move()

    def follow_match(self, before: Match | None, match: Match) -> None:
        self.follow(match.position, _cursor_after(before, match, self._cursor))

    @property
    def cell(self) -> int:
        """The cell under the cursor, which is the one that was typed if there is one."""
        with suppress(GameError):
            return read_cell(self.position, self.digits, self.typed or "")
        return self._cursor

    @property
    def keypads(self) -> Mapping[int, tuple[int, ...]]:
        keypads = keypads_of(self.position)
        return keypads if self.chosen is None else {self.chosen: keypads[self.chosen]}

    def keys_of_cells(self) -> dict[int, str]:
        """Map each cell to the digit that plays it, wherever one digit is enough."""
        keypads = list(self.keypads.values())
        return dict(zip(keypads[0], self.digits, strict=True)) if len(keypads) == 1 else {}

    def keys_of_keypads(self) -> dict[int, str]:
        """Give the small boards in play, each with the digit that picks it if there is a choice."""
        keypads = self.keypads
        return {place: self.digits[place] if len(keypads) > 1 else "" for place in keypads}

    def takes(self, key: str) -> bool:
        """Return whether a key belongs to `feed`, and so must not run a command."""
        if key in ("escape", "backspace"):
            return self.typed is not None or self.chosen is not None
        if self._spells(key) or key in ("/", *self.digits):
            return True
        is_enter = key in ("enter", " ")
        is_a_step = key in STEPS or key.lower() in LETTER_STEPS
        return (is_enter and self.typed is not None) or (
            self.takes_steps and (is_enter or is_a_step)
        )

    def feed(self, key: str) -> Move | None:
        """Take a key, and return what it completes. A GameError says why that cannot be played."""
        if self._spells(key):
            self._is_after_a_slash &= self.typed is not None
            is_a_new_name = key.isalpha() and any(map(str.isdigit, self.typed or ""))
            self._set_typed(key if is_a_new_name else (self.typed or "") + key)
        elif key == "/":
            self._set_typed("")
            self._is_after_a_slash = True
        elif key in ("escape", "backspace"):
            self.typed = self.typed[:-1] or None if self.typed and key == "backspace" else None
            self.chosen = None
        elif step := STEPS.get(key) or LETTER_STEPS.get(key.lower()):
            self._step(*step)
        elif key in self.digits:
            return self._press(self.digits.index(key)) if self.takes_digits else None
        elif self.typed is None:
            return Move(self._cursor, is_at_cursor=True)
        else:
            try:
                return self.meaning()
            finally:
                self.typed = None
        return None

    def paste(self, text: str) -> None:
        """Take a pasted cell name as if typed. Other text is refused, and runs no command."""
        words = (self.typed or "") + text.strip()
        read_cell(self.position, self.digits, words)
        self._set_typed(words)

    def _set_typed(self, text: str) -> None:
        self.typed, self.chosen = text.lower()[:LONGEST_NAME], None

    def meaning(self) -> Move | None:
        """Say what Enter would make of the typed text, or raise the GameError that it would."""
        if not (words := (self.typed or "").strip()):
            return None
        if words.isdigit() and not keypads_of(self.position):
            raise RuleError("type a cell's letter before its number, like c3")
        if len(words) == 1 and words.isalpha():
            raise RuleError(f"type the row's number too, like {words}3")
        cell = read_cell(self.position, self.digits, words)
        try:
            self.position.play(cell)
        except RuleError as cause:
            raise refusal_of(self.position.board, cell, cause) from None
        return Move(cell, is_named=True)

    def point_at(self, cell: int) -> None:
        if cell in self.position.legal_moves:
            self._cursor, self.chosen = cell, None

    def _spells(self, key: str) -> bool:
        if len(key) != 1:
            return False
        if self.typed is not None and self._is_after_a_slash:
            return key.isalnum() or key in " -"
        board = self.position.board
        if key.isdigit():
            return self.typed is not None or not (board.regions or board.has_named_cells)
        return key.lower() in NAME_LETTERS and not board.has_named_cells

    def _step(self, right: int, down: int) -> None:
        """Move the cursor one step, from the typed cell if there is one. It stops at the edge."""
        self.point_at(self.cell)
        board, self.typed, self.chosen = self.position.board, None, None
        row, col = divmod(self._cursor, board.cols)
        cell = board.cell_at(col + right, row + down)
        if cell is not None and self._is_in_play(cell):
            self._cursor = cell

    def _press(self, place: int) -> Move | None:
        """Handle a digit, which plays a cell or, given a choice of small boards, picks one."""
        keypads = self.keypads
        if self.position.result:
            raise RuleError("the game is already over")
        if len(keypads) == 1:
            return Move(next(iter(keypads.values()))[place])
        if place not in keypads:
            raise RuleError(f"the {PLACES[place]} board is closed")
        self.chosen = place
        self._jump_to_a_legal_move()
        return None

    def _is_in_play(self, cell: int) -> bool:
        return len(self.keypads) != 1 or any(cell in cells for cells in self.keypads.values())

    def _distance(self, cell: int) -> int:
        cols = self.position.board.cols
        return abs(cell // cols - self._cursor // cols) + abs(cell % cols - self._cursor % cols)

    def _jump_to_a_legal_move(self) -> None:
        """Move the cursor to the nearest legal move.

        On entering another small board, the distance is counted from that board's center.
        """
        if not self._is_in_play(self._cursor):
            [keypad] = self.keypads.values()
            self._cursor = keypad[4]
        self._cursor = min(filter(self._is_in_play, self.position.legal_moves), key=self._distance)


def refusal_of(board: Rules, cell: int, cause: object) -> RuleError:
    """Make a refusal that names the cell, unless its cause does so already."""
    name = board.the_cell(cell)
    return RuleError(cause if name in str(cause) else f"{name} cannot be played: {cause}")


def _middle(board: Rules) -> int:
    return board.rows // 2 * board.cols + board.cols // 2


def _cursor_after(before: Match | None, match: Match, cursor: int) -> int | None:
    """Return the cursor's cell after the match has changed.

    It goes to a move that was taken back. In another game it goes to the last move, and in a new
    one it is None, which means the middle.
    """
    if before and before.board == match.board and (match.moves or match.assisted):
        if (
            match.moves[: len(before.moves)] == before.moves
            and len(match.moves) <= len(before.moves) + 2
        ):
            return cursor
        if before.moves[: len(match.moves)] == match.moves:
            return before.moves[len(match.moves)]
    return match.last_move if len(match.moves) > match.opening else None
