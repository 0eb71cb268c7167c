"""One row of the options: a name, and a value between two arrows."""

from textual.content import Content
from textual.widget import Widget

from tui.fullscreen.widgets.clicks import clickable

NAME_WIDTH, VALUE_WIDTH = 12, 18


class Chooser(Widget):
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
        pointer = ("▸ " if self._selected else "  ", "$accent")
        parts = {
            0: Content.assemble(pointer, self._caption.ljust(NAME_WIDTH - 2)),
            -1: Content.styled(left, arrows),
            1: Content.assemble(self._value.center(VALUE_WIDTH), (right, arrows)),
        }
        return Content("").join(
            clickable(part, f"click_row({self.id!r}, {by})") for by, part in parts.items()
        )
