"""A box over the current screen, and the question that guards what cannot be taken back."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from tui.fullscreen.screens.keys import BACK, key
from tui.fullscreen.screens.page import Answer, View, too_small_notice
from tui.fullscreen.widgets.key_bar import KeyBar


class Dialog(View[Answer], ModalScreen[Answer]):
    KEYS: ClassVar[list[Binding]]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._heading)
            yield from self.content()
            keys = KeyBar()
            keys.show([], [each for each in self.KEYS if each.show])
            yield keys
        yield too_small_notice()


class ConfirmScreen(Dialog[bool]):
    """Answers True only for a deliberate yes. Enter alone means no."""

    AUTO_FOCUS = "#no"
    KEYS = [
        key("y", "yes", "Yes"),
        key("n", "back", "No"),
        key("left,right,h,l", "app.focus_next"),
        BACK,
    ]
    BINDINGS = [*KEYS]

    def __init__(self, heading: str, consequence: str, yes: str) -> None:
        super().__init__(heading)
        self._consequence, self._yes = consequence, yes

    def content(self) -> ComposeResult:
        yield Static(Content(self._consequence))
        with Horizontal(id="answers"):
            yield Button("No", id="no", compact=True)
            yield Button(self._yes, id="yes", compact=True)

    def action_yes(self) -> None:
        self.close(True)

    def on_button_pressed(self, message: Button.Pressed) -> None:
        self.close(message.button.id == "yes")
