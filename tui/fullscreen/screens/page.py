"""What all screens share: the frame round their content, and searching off the UI thread."""

import asyncio
from collections.abc import Awaitable, Callable
from math import inf
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static
from textual.worker import WorkType

from engine.search.budget import Budget
from storage.errors import DatabaseError
from tui.fullscreen.screens.keys import BACK, HELP
from tui.fullscreen.widgets.key_bar import KeyBar
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.session import Session
from tui.text.narration import not_being_saved

if TYPE_CHECKING:
    from tui.fullscreen.app import CatsGame

MIN_WIDTH, MIN_HEIGHT = 40, 12
WIDTHS = [(0, "-too-narrow"), (MIN_WIDTH, "-narrow"), (76, "-wide")]
HEIGHTS = [(0, "-too-short"), (MIN_HEIGHT, "-short"), (18, "-tall")]
Found = TypeVar("Found")
Answer = TypeVar("Answer")


def too_small_notice() -> Static:
    """Covers its screen, by the style sheet, while the terminal is too small."""
    return Static(f"Please make the window at least {MIN_WIDTH}×{MIN_HEIGHT}.", id="too-small")


class View(Screen[Answer]):
    """A page or a dialog."""

    AUTO_FOCUS = ""
    _has_widgets = False
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS

    def on_compose(self) -> None:
        # Textual sets these only after a first frame, which would flash the wrong layout.
        for length, breakpoints in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            _, name = max(each for each in breakpoints if each[0] <= length)
            self.add_class(name)

    @property
    def game(self) -> "CatsGame":
        return cast("CatsGame", self.app)

    @property
    def session(self) -> Session:
        return self.game.session

    @property
    def is_drawable(self) -> bool:
        """False until the widgets are there, and once the screen or the app is being taken apart.

        A search, a timer or a click can come in at any of those times.
        """
        is_closing = not self.is_attached or not self.display or self.app.return_code is not None
        return self._has_widgets and not is_closing

    def on_mount(self) -> None:
        self._has_widgets = True
        if self.is_drawable:
            self.start()

    def start(self) -> None:
        """Runs once, when the widgets are there."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Nothing is played or confirmed unseen, behind the notice that asks for more room."""
        width, height = self.app.size
        return self.is_drawable and width >= MIN_WIDTH and height >= MIN_HEIGHT

    def close(self, answer: Answer | None = None) -> None:
        if self.is_active:  # A second click may arrive after the first has closed the screen.
            self.dismiss(answer)

    async def open(
        self, screen: Screen[Found], then: Callable[[Found | None], None] | None = None
    ) -> None:
        """Show another screen. Waiting for it lets keys that were typed ahead reach it."""
        await self.app.push_screen(screen, then)

    def action_back(self) -> None:
        self.close()


class Page(View[None]):
    """A full screen. Subclasses give `content`, and `draw` it from their state."""

    HEADING: ClassVar[str]
    KEYS: ClassVar[list[Binding]]
    ESSENTIAL_KEYS: ClassVar[list[Binding]] = [HELP, BACK]
    BINDINGS = [HELP]

    _notice = ""

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def start(self) -> None:
        self.redraw()

    def offers(self, action: str) -> bool:
        """Whether a key deserves a place on the key bar just now."""
        return True

    def compose(self) -> ComposeResult:
        yield TitleBar(self.HEADING)
        yield Static(id="notice")
        yield from self.content()
        yield KeyBar()
        yield too_small_notice()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def redraw(self) -> None:
        if not self.is_drawable:
            return
        self.draw()
        offered = [each for each in self.KEYS if each.show and self.offers(each.action)]
        self.query_one(KeyBar).show(offered, self.ESSENTIAL_KEYS)
        trouble = self.session.keeper.trouble
        notice = not_being_saved(trouble) if trouble else ""
        if notice != self._notice:
            self._notice = notice
            self.query_one("#notice", Static).set_class(bool(notice), "-on").update(Content(notice))
        self.game.keep_saving()

    def say(self, status: Content) -> None:
        # Only a small terminal sizes the status line to its text. A layout is too slow to do idly.
        self.query_one("#status", Static).update(status, layout=not self.has_class("-tall"))

    def amend(self, change: Callable[[], None]) -> None:
        """Change the history, or say why that cannot be done."""
        try:
            change()
        except DatabaseError as error:
            self.notify(str(error), title="Nothing was changed", severity="error", markup=False)

    def begin(self, task: Callable[[], Awaitable[None]], group: str = "default") -> None:
        """Run a task in the background, in place of any other of its group."""
        self.run_worker(cast("WorkType[None]", task), group=group, exclusive=True)

    async def search(self, work: Callable[[Budget], Found], seconds: float = inf) -> Found:
        """Run `work` on a thread. Cancelling the worker that awaits this stops the search too."""
        budget = Budget(seconds)
        try:
            return await asyncio.to_thread(work, budget)
        finally:
            budget.stop()

    async def action_help(self) -> None:
        from tui.fullscreen.screens.help import HelpScreen

        await self.open(HelpScreen(type(self)))
