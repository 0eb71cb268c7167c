"""A board on which a cell is chosen: by a digit, by its name, by the cursor or by the mouse."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.message import Message

from engine.errors import GameError
from engine.rules.in_a_row import STANDARD
from engine.rules.notation import parse_cell
from tui.fullscreen.keys import HasActions
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.picture import Label
from tui.game.actions import AIM
from tui.game.aim import Aim, Spelling, starts_a_name
from tui.game.options import DIGITS

AFTER_A_CURSOR_KEY = tuple(map(Spelling, "hjkl"))


class AimingBoard(HasActions, BoardView, can_focus=True, actions=AIM):
    """Its screen keeps `aim` on the position that is shown, and draws the picture."""

    class Aimed(Message):
        """The cursor has moved, or the first part of a move was typed or taken back."""

    @dataclass
    class Chosen(Message):
        cell: int
        by_enter: bool = False

    @dataclass
    class LetterEntered(Message):
        """Enter came after a column's letter, so the command on that key was meant."""

        letter: str

    @dataclass
    class Refused(Message):
        reason: GameError

    def __init__(self) -> None:
        super().__init__()
        self.aim = Aim(STANDARD.start)
        self.digits = DIGITS["phone"]
        self.takes_digits = self.awaits_a_move = True
        self.spelling: Spelling | None = None
        self._pressed_on: int | None = None
        self._has_just_spelled = False

    def digit_labels(self) -> dict[int, Label]:
        keys = self.aim.keys_of_cells(self.digits)
        return {cell: Label(digit, digit, "faint") for cell, digit in keys.items()}

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Whether a key is a part of a cell's name."""
        if not (character and character.isprintable()):
            return False
        is_a_column = self.awaits_a_move and starts_a_name(self.aim.position.board, character)
        return is_a_column or bool(self.spelling and self.spelling.takes(character))

    @property
    def shown_spelling(self) -> Spelling | None:
        """None also after one of hjkl, which has moved the cursor and may mean no more."""
        return None if self.spelling in AFTER_A_CURSOR_KEY else self.spelling

    def on_key(self, event: events.Key) -> None:
        """A key that is stopped here runs no command. Nothing depends on how fast keys come."""
        begun, shown = self.spelling, self.shown_spelling
        is_whole = bool(shown and shown.text[1:])  # As `a1` is, though `a10` begins with it.
        is_enter = event.key == "enter" or (is_whole and event.key == "space")
        is_needless, self._has_just_spelled = is_enter and self._has_just_spelled, False
        if (sign := event.character) and self.check_consume_key(event.key, sign):
            if begun and begun.takes(sign):
                self._spell(begun.plus(sign))
            else:
                if begun and is_whole:
                    self._choose(begun)
                self._spell(Spelling("").plus(sign))
            if self.shown_spelling == self.spelling:
                event.stop()
            return
        self._drop_spelling()
        if is_needless or (shown and (is_enter or event.key in ("escape", "backspace"))):
            event.stop()
        if shown and is_enter and is_whole:
            self._choose(shown)
        elif shown and is_enter and not shown.after_slash:
            self.post_message(self.LetterEntered(shown.text))

    def _spell(self, spelling: Spelling) -> None:
        if spelling.can_go_on(self.aim.position.board):
            self.spelling = spelling
            self.post_message(self.Aimed())
        else:  # The name ends by itself, so the Enter that people put after it must do nothing.
            self.spelling, self._has_just_spelled = None, True
            self._choose(spelling)

    def _choose(self, spelling: Spelling) -> None:
        self._aim_by(partial(parse_cell, self.aim.position.board, spelling.text))

    def _drop_spelling(self) -> None:
        if self.spelling:
            self.spelling = None
            self.post_message(self.Aimed())

    def on_paste(self, event: events.Paste) -> None:
        if self.spelling and self.spelling.after_slash:
            self._spell(self.spelling.plus(event.text))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (cell := event.style.meta.get("cell", self.aim.cell)) != self.aim.cell:
            self._has_just_spelled = False
            self.aim.point_at(cell)
            self.post_message(self.Aimed())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_on, self._has_just_spelled = event.style.meta.get("cell"), False
        self._drop_spelling()

    def on_click(self, event: events.Click) -> None:
        """The button must go down and up on the same cell."""
        pressed_on, self._pressed_on = self._pressed_on, None
        if pressed_on is not None and pressed_on == event.style.meta.get("cell"):
            self.post_message(self.Chosen(pressed_on))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {"cancel": self.aim.chosen is not None, "digit": self.takes_digits}
        return (allowed | {"move": self.awaits_a_move}).get(action, True)

    def action_digit(self, digit: int) -> None:
        self._aim_by(partial(self.aim.press, self.digits.index(str(digit))))

    def action_move(self, right: int, down: int) -> None:
        self.aim.move(right, down)
        self.post_message(self.Aimed())

    def action_at_cursor(self) -> None:
        self.post_message(self.Chosen(self.aim.cell, by_enter=True))

    def action_spell(self) -> None:
        self._spell(Spelling("", after_slash=True))

    def action_cancel(self) -> None:
        self.aim.chosen = None
        self.post_message(self.Aimed())

    def _aim_by(self, key_press: Callable[[], int | None]) -> None:
        """A key either completes a move, or is only the first part of one."""
        try:
            cell = key_press()
        except GameError as refusal:
            self.post_message(self.Refused(refusal))
        else:
            self.post_message(self.Aimed() if cell is None else self.Chosen(cell))
