"""The bottom line: the keys that matter now. Each can be clicked."""

from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from tui.fullscreen.widgets.clicks import clickable

GAP = "  "


class Offer(NamedTuple):
    binding: Binding
    is_enabled: bool = True
    """A key that does nothing just now is dimmed, so that the others keep their places."""


class KeyBar(Widget):
    """Where room is short it drops keys, but never the way to help or out, as Footer would."""

    def __init__(self) -> None:
        super().__init__()
        self._optional: list[Offer] = []
        self._essential: list[Binding] = []

    def show(self, optional: list[Offer], essential: list[Binding]) -> None:
        if (optional, essential) != (self._optional, self._essential):
            self._optional, self._essential = optional, essential
            self.refresh()

    def render(self) -> Content:
        optional = list(map(_words, self._optional))
        essential = [_words(Offer(binding)) for binding in self._essential]
        while optional and len(Content(GAP).join(optional + essential)) > self.size.width:
            optional.pop()
        return Content(GAP).join(optional + essential)


def _words(offer: Offer) -> Content:
    key, is_enabled = offer
    words = Content.assemble(
        (key.key_display or key.key, "bold $accent" if is_enabled else "$grid"),
        (f" {key.description}", "$muted" if is_enabled else "$grid"),
    )
    return clickable(words, key.action)
