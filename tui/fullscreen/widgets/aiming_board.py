"""A board on which a cell is chosen: by a digit, by its name, by the cursor or by the mouse."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.message import Message

from engine.errors import GameError
from engine.rules.in_a_row import STANDARD
from tui.fullscreen.keys import HasActions
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.picture import Label
from tui.game.actions import AIM
from tui.game.aim import Aim
from tui.game.options import DIGITS


class AimingBoard(HasActions, BoardView, can_focus=True, actions=AIM):
    """Its screen keeps `aim` on the position that is shown, and draws the picture."""

    class Aimed(Message):
        """The cursor has moved, or the first part of a move was typed or taken back."""

    @dataclass
    class Chosen(Message):
        cell: int
        by_enter: bool = False

    @dataclass
    class Refused(Message):
        reason: GameError

    def __init__(self) -> None:
        super().__init__()
        self.aim = Aim(STANDARD.start)
        self.digits = DIGITS["phone"]
        self.takes_digits = True
        self._pressed_on: int | None = None
        self._has_just_spelled = False

    def digit_labels(self) -> dict[int, Label]:
        keys = self.aim.keys_of_cells(self.digits)
        return {cell: Label(digit, digit, "faint") for cell, digit in keys.items()}

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self.aim.spelled is not None and character is not None and character.isprintable()

    def on_key(self, event: events.Key) -> None:
        """A cell's name ends by itself, so the Enter that people put after it must do nothing."""
        is_needless = self._has_just_spelled and event.key == "enter"
        self._has_just_spelled = False
        if event.character and self.check_consume_key(event.key, event.character):
            self._spell(event.character)
            event.stop()
        elif is_needless:
            event.stop()

    def on_paste(self, event: events.Paste) -> None:
        if self.aim.spelled is not None:
            self._spell(event.text)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (cell := event.style.meta.get("cell", self.aim.cell)) != self.aim.cell:
            self._has_just_spelled = False
            self.aim.point_at(cell)
            self.post_message(self.Aimed())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_on, self._has_just_spelled = event.style.meta.get("cell"), False

    def on_click(self, event: events.Click) -> None:
        """The button must go down and up on the same cell."""
        pressed_on, self._pressed_on = self._pressed_on, None
        if pressed_on is not None and pressed_on == event.style.meta.get("cell"):
            self.post_message(self.Chosen(pressed_on))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_begun = self.aim.chosen is not None or self.aim.spelled is not None
        return {"cancel": has_begun, "digit": self.takes_digits}.get(action, True)

    def action_digit(self, digit: int) -> None:
        self._aim_by(partial(self.aim.press, self.digits.index(str(digit))))

    def action_move(self, right: int, down: int) -> None:
        self.aim.move(right, down)
        self.post_message(self.Aimed())

    def action_at_cursor(self) -> None:
        self.post_message(self.Chosen(self.aim.cell, by_enter=True))

    def action_spell(self) -> None:
        self.aim.spelled = ""
        self.post_message(self.Aimed())

    def action_cancel(self) -> None:
        self.aim.chosen = self.aim.spelled = None
        self.post_message(self.Aimed())

    def _spell(self, text: str) -> None:
        self._aim_by(partial(self.aim.spell, text))
        self._has_just_spelled = self.aim.spelled is None

    def _aim_by(self, key_press: Callable[[], int | None]) -> None:
        """A key either completes a move, or is only the first part of one."""
        try:
            cell = key_press()
        except GameError as refusal:
            self.post_message(self.Refused(refusal))
        else:
            self.post_message(self.Aimed() if cell is None else self.Chosen(cell))
