"""The top line: the cat, the name of the screen, and a few facts."""

from textual.content import Content
from textual.widget import Widget

CALM, THINKING, PLEASED, STARTLED = "=o.o=", "=-.-=", "=^.^=", "=O.O="


class TitleBar(Widget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._facts: tuple[str, ...] = ()
        self._face = CALM

    def show(self, *facts: str, face: str = CALM) -> None:
        """The later facts are dropped first where room is short."""
        self._facts, self._face = facts, face
        self.refresh()

    def render(self) -> Content:
        left = Content.assemble((self._face, "bold $cat"), " ", (self._title, "bold"))
        room = self.size.width - len(left)
        facts = [fact for fact in self._facts if fact]
        while facts and len(" · ".join(facts)) >= room:
            facts.pop()
        return Content.assemble(left, (" · ".join(facts).rjust(room), "$muted"))
