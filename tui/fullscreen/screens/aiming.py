"""A page on whose board moves are made: by digit, by name, by the cursor or by the mouse."""

from collections.abc import Callable
from functools import partial

from textual.binding import Binding

from engine.errors import GameError
from tui.fullscreen.screens.keys import ENTER, digit_keys, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.picture import Label
from tui.model.aim import Aim
from tui.model.options import DIGITS
from tui.text.narration import sentence

DIRECTIONS = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}
ARROWS = {"h": "left", "j": "down", "k": "up", "l": "right"}


def aiming_keys(verb: str, with_arrows: bool = True) -> list[Binding]:
    shown_as = "←↓↑→ hjkl" if with_arrows else "hjkl"
    return [
        *digit_keys(f"{verb} that cell, or pick a small board"),
        *(
            key(
                f"{letter},{ARROWS[letter]}" if with_arrows else letter,
                f"move{step}",
                shown_as=shown_as,
                explained="Move the cursor" if letter == "h" else "",
            )
            for letter, step in DIRECTIONS.items()
        ),
        key(
            f"{ENTER},space" if with_arrows else ENTER,
            "at_cursor",
            "",
            "Enter",
            f"{verb} at the cursor (or click)",
        ),
        key("slash", "spell", "", "/ c4", f"{verb} a cell by its name"),
        key("escape,backspace", "cancel_typing"),
    ]


class AimingPage(Page):
    """Subclasses keep `aim` on the position that is shown, and give `action_cell` and `remark`."""

    aim: Aim

    async def action_cell(self, cell: int) -> None:
        raise NotImplementedError

    def remark(self, words: str) -> None:
        raise NotImplementedError

    async def until_aim_is_settled(self) -> None:
        """Wait for whatever is about to move the cursor."""

    def draw_aim(self) -> None:
        self.redraw()

    @property
    def digits(self) -> str:
        return DIGITS[self.session.options.digits]

    def digit_labels(self) -> dict[int, Label]:
        keys = self.aim.keys_of_cells(self.digits)
        return {cell: Label(digit, digit, "faint") for cell, digit in keys.items()}

    @property
    def takes_text(self) -> bool:
        return self.aim.spelled is not None

    async def type(self, text: str) -> None:
        await self._aim_by(partial(self.aim.spell, text))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "cancel_typing" and self.aim.chosen is None and self.aim.spelled is None:
            return False  # So that Esc goes back instead.
        return super().check_action(action, parameters)

    async def action_digit(self, digit: str) -> None:
        if len(self.aim.position.keypads) > 1:
            await self.until_aim_is_settled()
        await self._aim_by(partial(self.aim.press, self.digits.index(digit)))

    async def action_spell(self) -> None:
        await self.until_aim_is_settled()
        self.aim.spelled = ""
        self.redraw()

    def action_cancel_typing(self) -> None:
        self.aim.chosen = self.aim.spelled = None
        self.redraw()

    async def action_move(self, right: int, down: int) -> None:
        await self.until_aim_is_settled()
        self.aim.move(right, down)
        self.draw_aim()

    def action_point_at(self, cell: int) -> None:
        if cell != self.aim.cell:
            self.aim.point_at(cell)
            self.draw_aim()

    async def action_at_cursor(self) -> None:
        await self.until_aim_is_settled()
        await self.action_cell(self.aim.cell)

    async def _aim_by(self, key_press: Callable[[], int | None]) -> None:
        """A key that either completes a move, or is only the first part of one."""
        aim = self.aim
        try:
            cell = key_press()
        except GameError as refusal:
            self.remark(sentence(refusal))
            return
        if cell is not None:
            await self.action_cell(cell)
        if self.aim is aim:
            self.redraw()
