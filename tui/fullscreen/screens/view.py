"""What pages and dialogs share: their sizes, their keys, and how they are opened and closed."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from tui.fullscreen.widgets.key_bar import Offer
from tui.model.session import Session

if TYPE_CHECKING:
    from tui.fullscreen.app import CatsGame

MIN_WIDTH, MIN_HEIGHT = 40, 12
WIDTHS = [(0, "-too-narrow"), (MIN_WIDTH, "-narrow"), (76, "-wide")]
HEIGHTS = [(0, "-too-short"), (MIN_HEIGHT, "-short"), (18, "-tall")]
Answer = TypeVar("Answer")
Asked = TypeVar("Asked")


def too_small_notice() -> Static:
    """Covers its screen, by the style sheet, while the terminal is too small."""
    return Static(f"Please make the window at least {MIN_WIDTH}×{MIN_HEIGHT}.", id="too-small")


class View(Screen[Answer]):
    """A page or a dialog. Its `KEYS` are its bindings, its key bar and its help."""

    KEYS: ClassVar[list[Binding]]
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS

    if TYPE_CHECKING:
        app: CatsGame

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self._has_widgets = self._is_ready = False
        self._on_answer: Callable[[Answer], None] | None = None

    def content(self) -> ComposeResult:
        """The widgets inside its frame."""
        raise NotImplementedError

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_compose(self) -> None:
        # Textual sets these only after a first frame, which would flash the wrong layout.
        for length, breakpoints in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            _, name = max(each for each in breakpoints if each[0] <= length)
            self.add_class(name)

    @property
    def session(self) -> Session:
        return self.app.session

    @property
    def is_drawable(self) -> bool:
        """False until the widgets are there, and once the screen or the app is being taken apart.

        A search or a timer can come in at any of those times.
        """
        is_closing = not self.is_attached or not self.display or self.app.return_code is not None
        return self._has_widgets and not is_closing

    def on_mount(self) -> None:
        self._has_widgets = True
        if self.is_drawable:
            self.start()

    def start(self) -> None:
        """Runs once, when the widgets are there."""
        self.redraw()

    def draw(self) -> None:
        """Give each widget what it is to show. This changes nothing else."""

    def redraw(self) -> None:
        """`draw`, and the frame round it."""
        raise NotImplementedError

    def follow_session(self) -> None:
        """Something else may have changed the session: another screen, or a late save."""
        self.redraw()

    @property
    def takes_text(self) -> bool:
        """While it does, letters go to `type` and not to the bindings."""
        return False

    async def type(self, text: str) -> None:
        raise NotImplementedError

    def offered_keys(self) -> list[Offer]:
        """By Textual's rule: `check_action` hides a key with False, and dims it with None."""
        shown = (each for each in self.KEYS if each.show)
        states = ((each, self.check_action(each.action.partition("(")[0], ())) for each in shown)
        return [Offer(each, bool(state)) for each, state in states if state is not False]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Nothing is played or confirmed unseen, behind the notice that asks for more room."""
        width, height = self.app.size
        return self.is_drawable and width >= MIN_WIDTH and height >= MIN_HEIGHT

    async def until_ready(self) -> None:
        """Until it is mounted and laid out, for the sake of keys that were typed ahead."""
        if not self._is_ready and self.call_later(setattr, self, "_is_ready", True):
            while not self._is_ready and self.app.return_code is None:
                await asyncio.sleep(0)

    def open(self, view: "View[Asked]", then: Callable[[Asked], None] | None = None) -> None:
        view._on_answer = then
        self.app.push_screen(view)

    def close(self, answer: Answer | None = None) -> None:
        """Act on the answer at once. Textual's own callback would run after the next key."""
        self.app.pop_screen()
        if answer is not None and self._on_answer:
            self._on_answer(answer)
        self.app.view.follow_session()
        self.app.catch_up_soon()

    def action_back(self) -> None:
        self.close()

    def action_scroll(self, by: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=by, animate=False, immediate=True)

    def action_help(self) -> None:
        from tui.fullscreen.screens.help import HelpScreen

        self.open(HelpScreen(self.heading, self.KEYS))
