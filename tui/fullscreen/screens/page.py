"""A screen that fills the window: its frame, and the work that it does in the background."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import Static
from textual.worker import WorkerError

from engine.search.budget import Budget
from tui.fullscreen.screens.view import View, too_small_notice
from tui.fullscreen.widgets.key_bar import KeyBar
from tui.fullscreen.widgets.links import LinkedText
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.game.session import Session
from tui.wording.narration import not_being_saved

AWAITED = "awaited"
"""The group of the workers that must finish before the next key or click acts."""
Found = TypeVar("Found")


class Page(View[None]):
    pace = 1.0
    """Scales the pauses that let a person follow what happens."""

    notice = var("", init=False)

    class SessionUsed(Message):
        """This is a good time to save what waits, and to look for other programs' changes."""

    @dataclass
    class BackToBoard(Message):
        remark: str = ""

    def __init__(self, heading: str, session: Session) -> None:
        super().__init__(heading)
        self.session = session
        self.title_bar, self.status = TitleBar(heading), LinkedText(id="status")
        self._notice = Static(id="notice")
        self._hurry = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield self.title_bar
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

    def draw(self) -> None:
        trouble = self.session.trouble
        self.notice = not_being_saved(trouble) if trouble else ""
        self.refresh_bindings()

    def watch_notice(self) -> None:
        self._notice.set_class(bool(self.notice), "-on").update(Content(self.notice))

    def say(self, status: Content) -> None:
        # Only a small terminal sizes the status line to its text. A layout is too slow to do idly.
        if status != self.status.content:
            self.status.update(status, layout=not self.has_class("-tall"))

    async def search(self, work: Callable[[Budget], Found], seconds: float = inf) -> Found:
        """Run `work` on a thread. Cancelling the worker that awaits this stops the search too."""
        budget = Budget(seconds)
        try:
            return await asyncio.to_thread(work, budget)
        finally:
            budget.stop()

    async def pause(self, seconds: float) -> None:
        """Let the eye catch up, unless a key is waiting."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurry.wait(), seconds * self.pace)

    async def finish(self, group: str) -> None:
        """Wait for a group of this page's workers, without their pauses."""
        for worker in [each for each in self.workers if (each.node, each.group) == (self, group)]:
            self._hurry.set()
            with suppress(WorkerError):
                await worker.wait()
        self._hurry.clear()

    async def until_ready_for(self, event: events.Event) -> None:
        """So that a key does the same whether it was typed ahead or not."""
        await self.finish(AWAITED)
