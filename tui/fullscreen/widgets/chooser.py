"""One row of the options: a name, and a value between two arrows."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

NAME_WIDTH, VALUE_WIDTH = 12, 18


class Chooser(Widget):
    @dataclass
    class Clicked(Message):
        chooser: "Chooser"
        by: int
        """-1 on the left arrow, 1 right of it, 0 on the name."""

    def __init__(self, caption: str, id: str) -> None:
        super().__init__(id=id)
        self._caption, self._value, self._selected = caption, "", False

    def show(self, value: str, selected: bool) -> None:
        self._value, self._selected = value, selected
        self.set_class(selected, "-selected")
        self.refresh()

    def render(self) -> Content:
        arrows = "bold $accent" if self._selected else "$faint"
        left, right = "◂▸" if self._selected else "‹›"
        return Content.assemble(
            ("▸ " if self._selected else "  ", "$accent"),
            self._caption.ljust(NAME_WIDTH - 2),
            (left, arrows),
            self._value.center(VALUE_WIDTH),
            (right, arrows),
        )

    def on_click(self, event: events.Click) -> None:
        by = 0 if event.x < NAME_WIDTH - 1 else -1 if event.x <= NAME_WIDTH + 1 else 1
        self.post_message(self.Clicked(self, by))
