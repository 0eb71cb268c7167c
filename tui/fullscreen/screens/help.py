"""Every key, read from the screens' own bindings, with the current screen's first."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.screens.explorer import ExplorerScreen
from tui.fullscreen.screens.history import HistoryScreen
from tui.fullscreen.screens.keys import BACK, HELP, QUIT, SUSPEND, key
from tui.fullscreen.screens.options import OptionsScreen
from tui.fullscreen.screens.page import Page
from tui.fullscreen.screens.play import PlayScreen
from tui.fullscreen.screens.review import ReviewScreen
from tui.fullscreen.screens.statistics import StatisticsScreen

PAGES: dict[type[Page], str] = {
    PlayScreen: "Playing",
    HistoryScreen: "Games",
    ReviewScreen: "Review",
    StatisticsScreen: "Statistics",
    ExplorerScreen: "Game tree",
}
KEY_WIDTH = 12


class HelpScreen(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    KEYS = [
        key("down,j", "scroll(1)", "More", "↑↓"),
        key("up,k", "scroll(-1)"),
        key("question_mark", "back"),
        BACK,
    ]
    BINDINGS = [*KEYS]

    def __init__(self, current: type[Page]) -> None:
        super().__init__("Keys")
        self._current = current

    def content(self) -> ComposeResult:
        sections = [
            (PAGES[self._current], self._current.KEYS),
            ("Everywhere", [HELP, BACK, QUIT, SUSPEND]),
            *((name, page.KEYS) for page, name in PAGES.items() if page is not self._current),
            ("Options", OptionsScreen.KEYS),
        ]
        with VerticalScroll():
            yield Static(Content("\n\n").join(_section(*section) for section in sections))

    def action_scroll(self, by: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=by, animate=False)


def _section(name: str, keys: list[Binding]) -> Content:
    rows = (
        Content.assemble((f"{each.key_display:<{KEY_WIDTH}}", "bold $accent"), each.tooltip)
        for each in keys
        if each.tooltip
    )
    return Content("\n").join([Content.styled(name, "bold $cat"), *rows])
