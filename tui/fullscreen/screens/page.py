"""A full screen: the frame round its content, and searching off the UI thread."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from typing import ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker, WorkerError, WorkType

from engine.search.budget import Budget
from storage.errors import DatabaseError
from tui.fullscreen.screens.keys import BACK, HELP
from tui.fullscreen.screens.view import View, too_small_notice
from tui.fullscreen.widgets.key_bar import KeyBar
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.text.narration import not_being_saved

Found = TypeVar("Found")


class Page(View[None]):
    """Subclasses give `content`, and `draw` it from the model."""

    ESSENTIAL_KEYS: ClassVar[list[Binding]] = [HELP, BACK]
    BINDINGS = [HELP]

    _notice = ""

    def compose(self) -> ComposeResult:
        yield TitleBar(self.heading)
        yield Static(id="notice")
        yield from self.content()
        yield KeyBar()
        yield too_small_notice()

    def redraw(self) -> None:
        if not self.is_drawable:
            return
        self.draw()
        self.query_one(KeyBar).show(self.offered_keys(), self.ESSENTIAL_KEYS)
        trouble = self.session.trouble
        notice = not_being_saved(trouble) if trouble else ""
        if notice != self._notice:
            self._notice = notice
            self.query_one("#notice", Static).set_class(bool(notice), "-on").update(Content(notice))

    def say(self, status: Content) -> None:
        # Only a small terminal sizes the status line to its text. A layout is too slow to do idly.
        self.query_one("#status", Static).update(status, layout=not self.has_class("-tall"))

    def amend(self, change: Callable[[], None]) -> None:
        """Change the history, or say why that cannot be done."""
        try:
            change()
        except DatabaseError as error:
            self.notify(str(error), title="Nothing was changed", severity="error", markup=False)

    def begin(self, task: Callable[[], Awaitable[None]], group: str = "default") -> Worker[None]:
        """Run a task in the background, in place of any other of its group."""
        return self.run_worker(cast("WorkType[None]", task), group=group, exclusive=True)

    async def until_done(self, worker: Worker[None] | None) -> None:
        if worker and not worker.is_cancelled:
            with suppress(WorkerError):
                await worker.wait()

    async def search(self, work: Callable[[Budget], Found], seconds: float = inf) -> Found:
        """Run `work` on a thread. Cancelling the worker that awaits this stops the search too."""
        budget = Budget(seconds)
        try:
            return await asyncio.to_thread(work, budget)
        finally:
            budget.stop()
