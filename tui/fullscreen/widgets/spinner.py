"""One row of the options: a name, and a value between two arrows."""

from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from tui.fullscreen.keys import HasActions
from tui.fullscreen.widgets.links import LinkedText, link
from tui.model.actions import SPIN

NAME_WIDTH, VALUE_WIDTH = 10, 18


class Spinner(HasActions, LinkedText, can_focus=True, actions=SPIN):
    value = reactive("")

    @dataclass
    class Turned(Message):
        by: int

    def __init__(self, caption: str, id: str) -> None:
        super().__init__(id=id)
        self._caption = caption

    def render(self) -> Content:
        pointer, left, right = "▸◂▸" if self.has_focus else " ‹›"
        ink = "bold $accent" if self.has_focus else "$faint"
        return Content.assemble(
            (f"{pointer} ", "$accent"),
            self._caption.ljust(NAME_WIDTH),
            link(Content.styled(left, ink), "turn(-1)"),
            link(Content.assemble(self.value.center(VALUE_WIDTH), (right, ink)), "turn(1)"),
        )

    def action_turn(self, by: int) -> None:
        self.post_message(self.Turned(by))
