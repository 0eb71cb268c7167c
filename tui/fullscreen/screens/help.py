"""The keys of the screen that asked, and those that work everywhere."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.widgets.lists import Scroller
from tui.model.actions import BACK, EVERYWHERE, HELP, KEY_LIST, Action

COMMON = (HELP, BACK, *EVERYWHERE)
KEY_WIDTH = 12


class HelpScreen(Dialog[None], actions=KEY_LIST):
    def __init__(self, subject: str, actions: Sequence[Action]) -> None:
        super().__init__("Keys")
        own = [each for each in actions if each.name not in (common.name for common in COMMON)]
        self._sections = [_section(subject, own), _section("Everywhere", COMMON)]

    def content(self) -> ComposeResult:
        with Scroller():
            yield Static(Content("\n\n").join(self._sections))


def _section(name: str, actions: Sequence[Action]) -> Content:
    rows = (
        Content.assemble((f"{each.key_title:<{KEY_WIDTH}}", "bold $accent"), each.help)
        for each in actions
        if each.help
    )
    return Content("\n").join([Content.styled(name, "bold $cat"), *rows])
