"""The top line: the cat, the name of the screen, and a few facts."""

from rich.cells import cell_len
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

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
