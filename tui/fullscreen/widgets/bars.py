"""The top line, with the cat and a few facts, and the bottom one, with the keys that matter now."""

from rich.cells import cell_len
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui.fullscreen.keys import Offer, key_style_of, offers_of
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.game.actions import BACK, HELP, QUIT

CALM, THINKING, PLEASED, STARTLED = "=o.o=", "=-.-=", "=^.^=", "=O.O="


class TitleBar(Widget):
    facts: reactive[tuple[str, ...]] = reactive(())
    """The facts at the right of the bar. Where room is short, the last are dropped first."""
    face, title = reactive(CALM), reactive("")

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title

    def render(self) -> Content:
        left = Content.assemble((self.face, "bold $cat"), " ", (self.title, "bold"))
        room = self.size.width - left.cell_length
        facts = [fact for fact in self.facts if fact]
        while facts and cell_len(" · ".join(facts)) >= room:
            facts.pop()
        return left + Content.styled(" · ".join(facts), "$muted").right(room)


GAP = Content("  ")
ESSENTIAL = (HELP.name, BACK.name, QUIT.name)


class KeyBar(LinkedText):
    """The bar of available keys.

    Where room is short it drops some, but unlike Textual's Footer never Help, Back or Quit.
    """

    offers: reactive[list[tuple[str, Offer]]] = reactive(list)
    """The actions on the bar, each paired with its key as that is shown."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow, immediate=True)
        self._follow()

    def _follow(self, _screen: object = None) -> None:
        style, offers = key_style_of(self.screen), offers_of(self.screen)
        self.offers = [(style.key(o.action.key_title), o) for o in offers if o.action.label]

    def render(self) -> Content:
        optional = [_words(key, o) for key, o in self.offers if o.action.name not in ESSENTIAL]
        essential = [_words(key, o) for key, o in self.offers if o.action.name in ESSENTIAL]
        while optional and GAP.join(optional + essential).cell_length > self.size.width:
            optional.pop()
        return GAP.join(optional + essential)


def _words(key: str, offer: Offer) -> Content:
    words = Content.assemble((key, "bold $accent"), (f" {offer.action.label}", "$muted"))
    return link(words, offer.target)
