"""The bottom line: the keys that matter now. Each can be clicked."""

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from tui.fullscreen.widgets.clicks import clickable

GAP = "  "


class KeyBar(Widget):
    """Where room is short it drops keys, but never the way to help or out, as Footer would."""

    def __init__(self) -> None:
        super().__init__()
        self._optional: list[Binding] = []
        self._essential: list[Binding] = []

    def show(self, optional: list[Binding], essential: list[Binding]) -> None:
        if (optional, essential) != (self._optional, self._essential):
            self._optional, self._essential = optional, essential
            self.refresh()

    def _fitting(self) -> list[Binding]:
        optional = list(self._optional)
        while optional and len(_line(optional + self._essential)) > self.size.width:
            optional.pop()
        return optional + self._essential

    def render(self) -> Content:
        return _line(self._fitting())


def _line(keys: list[Binding]) -> Content:
    return Content(GAP).join(
        clickable(
            Content.assemble(
                (key.key_display or key.key, "bold $accent"), (f" {key.description}", "$muted")
            ),
            key.action,
        )
        for key in keys
    )
