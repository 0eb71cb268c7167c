"""The top line, with the cat and a few facts, and the bottom one, with the keys that matter now."""

from rich.cells import cell_len
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui.fullscreen.keys import Offer, offers_of
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.game.actions import BACK, HELP, QUIT

CALM, THINKING, PLEASED, STARTLED = "=o.o=", "=-.-=", "=^.^=", "=O.O="


class TitleBar(Widget):
    facts: reactive[tuple[str, ...]] = reactive(())
    """The later ones are dropped first where room is short."""
    face = reactive(CALM)

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def render(self) -> Content:
        left = Content.assemble((self.face, "bold $cat"), " ", (self._title, "bold"))
        room = self.size.width - left.cell_length
        facts = [fact for fact in self.facts if fact]
        while facts and cell_len(" · ".join(facts)) >= room:
            facts.pop()
        return left + Content.styled(" · ".join(facts), "$muted").right(room)


GAP = Content("  ")
ESSENTIAL = (HELP.name, BACK.name, QUIT.name)


class KeyBar(LinkedText):
    """Where room is short it drops keys, but never the way to help or out, as Footer would."""

    offers: reactive[list[Offer]] = reactive(list)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow, immediate=True)
        self._follow()

    def _follow(self, _screen: object = None) -> None:
        offers = offers_of(self.screen)
        self.offers = [each for each in offers if each.action.label and each.state is not False]

    def render(self) -> Content:
        optional = [_words(each) for each in self.offers if each.action.name not in ESSENTIAL]
        essential = [_words(each) for each in self.offers if each.action.name in ESSENTIAL]
        while optional and GAP.join(optional + essential).cell_length > self.size.width:
            optional.pop()
        return GAP.join(optional + essential)


def _words(offer: Offer) -> Content:
    """A key that does nothing just now is dimmed, so that the others keep their places."""
    words = Content.assemble(
        (offer.action.key_title, "bold $accent" if offer.state else "$grid"),
        (f" {offer.action.label}", "$muted" if offer.state else "$grid"),
    )
    return link(words, offer.target)
