"""The keys of the screen that asked, and those that work everywhere."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.screens.keys import BACK, HELP, QUIT, REDRAW, SUSPEND, key, scroll_keys

EVERYWHERE = [HELP, BACK, QUIT, SUSPEND, REDRAW]
KEY_WIDTH = 12


class HelpScreen(Dialog[None]):
    KEYS = [*scroll_keys(), key("question_mark", "back"), BACK]
    BINDINGS = [*KEYS]

    def __init__(self, subject: str, keys: list[Binding]) -> None:
        super().__init__("Keys")
        own_keys = [each for each in keys if each not in EVERYWHERE]
        self._sections = [_section(subject, own_keys), _section("Everywhere", EVERYWHERE)]

    def content(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Static(Content("\n\n").join(self._sections))


def _section(name: str, keys: list[Binding]) -> Content:
    rows = (
        Content.assemble((f"{each.key_display:<{KEY_WIDTH}}", "bold $accent"), each.tooltip)
        for each in keys
        if each.tooltip
    )
    return Content("\n").join([Content.styled(name, "bold $cat"), *rows])
