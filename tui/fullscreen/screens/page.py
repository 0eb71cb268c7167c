"""The two kinds of screen: a page, which fills the window, and a dialog over it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var
from textual.screen import ModalScreen, Screen
from textual.widgets import Static
from textual.worker import WorkerError

from engine.errors import GameError
from engine.search.budget import Budget
from engine.wording import sentence
from storage.errors import DatabaseError
from tui.fullscreen.keys import HasActions
from tui.fullscreen.widgets.bars import KeyBar, PlaceBar
from tui.fullscreen.widgets.controls import LinkedText
from tui.game.session import Session
from tui.game.switching import LeavesGameError
from tui.wording.narration import not_being_saved
from tui.wording.questions import Question

if TYPE_CHECKING:
    from engine.puzzles.lessons import Lesson

MINIMUM = Size(40, 12)
WIDTHS = [(0, "-too-narrow"), (MINIMUM.width, "-narrow"), (76, "-wide")]
HEIGHTS = [(0, "-too-short"), (MINIMUM.height, "-short"), (18, "-tall")]
Answer = TypeVar("Answer")


def too_small_notice() -> Static:
    """Make the notice that the style sheet shows over a screen while the terminal is too small."""
    words = f"Please make the window at least {MINIMUM.width}×{MINIMUM.height}."
    return Static(words, id="too-small")


class View(HasActions, Screen[Answer]):
    """A page or a dialog: a heading, a key bar, and the sizes that it adapts to."""

    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS

    @dataclass
    class WouldLeaveTheGame(Message):
        go_on: Callable[[], None]

    @dataclass
    class Asks(Message):
        """A request to ask a question, and on a yes to call `then` once the dialog has closed."""

        question: Question
        then: Callable[[], object]

    @dataclass
    class BackToBoard(Message):
        remark: str = ""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.rules = ""
        """The rules of the game that is shown, for the help screen."""

    def content(self) -> ComposeResult:
        """Yield the widgets that go inside the frame."""
        raise NotImplementedError

    def draw(self) -> None:
        """Give each widget what it is to show. Widgets repaint only if that has changed."""

    def follow_session(self) -> None:
        """Catch up with the session, which another screen or a late save may have changed."""
        self.draw()

    def amend(self, change: Callable[[], object], catches_up: bool = True) -> None:
        """Change what is stored, or say why that cannot be done."""
        try:
            change()
        except LeavesGameError as error:
            self.post_message(self.WouldLeaveTheGame(error.go_on))
        except GameError as refusal:
            self.notify(sentence(refusal), markup=False)
        except DatabaseError as error:
            self.notify(str(error), title="Nothing was changed", severity="error", markup=False)
        if catches_up:
            self.follow_session()

    def ask_first(self, question: Question, then: Callable[[], object]) -> None:
        self.post_message(self.Asks(question, then))

    def on_compose(self) -> None:
        # Textual sets these only after a first frame, which would flash the wrong layout.
        for length, breakpoints in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            _, name = max(each for each in breakpoints if each[0] <= length)
            self.add_class(name)

    def on_mount(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.draw)

    def action_back(self) -> None:
        """Close this screen or, on the first page of a place, go back to the board."""
        if self is self.app.screen_stack[0]:
            self.post_message(self.BackToBoard())
        else:
            self.dismiss()


AWAITED = "awaited"
"""The group of the workers that must finish before the next key or click acts."""
BACKGROUND = "background"
"""The group of the workers that stop when their page goes out of view."""
Found = TypeVar("Found")


class Page(View[None]):
    pace = 1.0
    """The factor that scales the pauses that let a person follow what happens."""

    notice = var("", init=False)

    class SessionUsed(Message):
        """A message that tells the app to save, and to look for other programs' changes."""

    def __init__(self, heading: str, session: Session) -> None:
        super().__init__(heading)
        self.session = session
        self.bar, self.status = PlaceBar(), LinkedText(id="status")
        self._notice = Static(id="notice")
        self._hurry = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield self.bar
        yield self._notice
        yield from self.content()
        yield KeyBar()
        yield too_small_notice()

    def on_mount(self) -> None:
        self.watch(self.app, "outside_changes", lambda: self.follow_session(), init=False)

    def on_screen_resume(self) -> None:
        if self.stack_updates:  # It was covered, and is not just being opened.
            self.follow_session()
            self.post_message(self.SessionUsed())

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, BACKGROUND)

    def draw(self) -> None:
        trouble = self.session.trouble
        self.notice = not_being_saved(trouble) if trouble else ""
        self.bar.facts = self.facts()
        self.refresh_bindings()

    def facts(self) -> tuple[str, ...]:
        """Return what the bar says beside the places, the most important first."""
        return (self.session.options.player,)

    def lesson(self) -> "Lesson | None":
        """Return the lesson that fits what is on the page, if there is one."""
        return None

    def watch_notice(self) -> None:
        self._notice.set_class(bool(self.notice), "-on").update(Content(self.notice))

    def say(self, status: Content) -> None:
        """Show `status` on the status line, which grows to fit.

        Laying the screen out is slow, so that is done only if the height changes.
        """
        if status != self.status.content:
            width, least = self.status.size.width, 2 if self.has_class("-tall") else 1
            lines = max(least, status.get_height({}, width)) if width else None
            self.status.update(status, layout=lines != self.status.size.height)

    async def search(self, work: Callable[[Budget], Found], seconds: float = inf) -> Found:
        """Run `work` on a thread. Cancelling the worker that awaits this stops the search too."""
        budget = Budget(seconds)
        try:
            return await asyncio.to_thread(work, budget)
        finally:
            budget.stop()

    async def follow_search(
        self, work: Callable[[Budget], Iterator[Found]]
    ) -> AsyncIterator[Found]:
        """Run `work` as `search` does, and yield each thing that it yields."""
        steps = work(budget := Budget())
        try:
            while found := await asyncio.to_thread(next, steps, None):
                yield found
        finally:
            budget.stop()

    async def pause(self, seconds: float) -> None:
        """Wait so that the person can follow what happens, unless a key is waiting."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurry.wait(), seconds * self.pace)

    async def finish(self, group: str) -> None:
        """Wait for a group of this page's workers, and any that they start, without pauses."""
        while running := [
            each
            for each in self.workers
            if (each.node, each.group) == (self, group) and not each.is_finished
        ]:
            self._hurry.set()
            with suppress(WorkerError):
                await running[0].wait()
        self._hurry.clear()

    async def until_ready_for(self, event: events.Event) -> None:
        """Wait for the `AWAITED` workers, so that a key does the same if it was typed ahead."""
        await self.finish(AWAITED)


class Dialog(View[Answer], ModalScreen[Answer]):
    """A modal screen that is dismissed with its answer, or with None."""

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self.box, self.note = Vertical(classes="dialog"), Static(id="note")
        self.box.border_title = Content(heading)

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.content()
            yield KeyBar()
        yield too_small_notice()
