"""A box over the current screen, and the question that guards what cannot be taken back."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tui.fullscreen.screens.keys import BACK, ENTER, HELP, key
from tui.fullscreen.screens.view import Answer, View, too_small_notice
from tui.fullscreen.widgets.clicks import clickable
from tui.fullscreen.widgets.key_bar import KeyBar


class Dialog(View[Answer], ModalScreen[Answer]):
    BINDINGS = [HELP]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self.heading)
            yield from self.content()
            yield KeyBar()
        yield too_small_notice()

    def redraw(self) -> None:
        if self.is_drawable:
            self.draw()
            offers = self.offered_keys()  # The last is the way out.
            self.query_one(KeyBar).show(offers[:-1], [offer.binding for offer in offers[-1:]])


class ConfirmScreen(Dialog[bool]):
    """Answers only a deliberate yes. Enter alone means no."""

    KEYS = [
        key("y", "answer(True)", "Yes", explained="Yes"),
        key("n", "answer(False)", "No", explained="No"),
        key("left,right,h,l,tab,shift+tab", "switch", "", "←→", "Choose an answer"),
        key(f"{ENTER},space", "confirm", "", "Enter", "Give that answer"),
        BACK,
    ]
    BINDINGS = [*KEYS]

    def __init__(self, heading: str, consequence: str, yes: str) -> None:
        super().__init__(heading)
        self._consequence, self._yes = consequence, yes
        self._chosen = False

    def content(self) -> ComposeResult:
        yield Static(Content(self._consequence))
        yield Static(id="answers")

    def draw(self) -> None:
        buttons = [
            clickable(
                Content.styled(
                    f"  {word}  ", "bold reverse $accent" if self._chosen == yes else ""
                ),
                f"answer({yes})",
            )
            for word, yes in (("No", False), (self._yes, True))
        ]
        self.query_one("#answers", Static).update(Content("  ").join(buttons))

    def action_switch(self) -> None:
        self._chosen = not self._chosen
        self.redraw()

    def action_confirm(self) -> None:
        self.action_answer(self._chosen)

    def action_answer(self, yes: bool) -> None:
        self.close(True if yes else None)
