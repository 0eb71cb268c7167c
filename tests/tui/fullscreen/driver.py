"""The real app under Textual's pilot, read as a person reads it: from the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from storage.store import Store
from tests.terminal import PATIENCE
from tui.fullscreen.app import CatsGame
from tui.fullscreen.screens.page import Page
from tui.model.session import Session

CHARACTERS = {"space": " "}


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.session = pilot, pilot.app, pilot.app.session

    @property
    def moves(self):
        return list(self.session.match.moves)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def sees(self, *phrases):
        """Whether each phrase is on the screen, however it is wrapped or boxed."""
        texts = [self.text]
        for dialog in self.app.screen.query(".dialog"):
            left, top, right, bottom = dialog.region.corners
            texts += (line[left:right] for line in self.text.split("\n")[top:bottom])
        words = " ".join(" ".join(texts).replace("│", " ").split())
        return all(phrase in words for phrase in phrases)

    async def take_input(self):
        """Until the app has acted on all that it was sent."""
        done = []
        self.app.call_later(done.append, True)
        await self.until(lambda: done or self.app.return_code is not None)
        passed = asyncio.ensure_future(self.app.gate.waiting.join())
        await self.until(lambda: passed.done() or self.app.return_code is not None)
        passed.cancel()

    async def settle(self):
        """Until every search has ended and the screen is drawn."""
        await self.take_input()
        await self.pilot.pause(0)
        await self.until(lambda: all(w.is_finished or w.name == "gate" for w in self.app.workers))
        await self.pilot.pause(0)

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            while not is_so():
                await self.pilot.pause(0)

    async def press(self, keys):
        """Keys with spaces between, each after the computer has answered the one before."""
        for key in keys.split():
            await self.burst(key)
            await self.settle()

    async def burst(self, keys):
        """All at once, with no wait for the computer."""
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else CHARACTERS.get(key)))
        await self.take_input()
        await self.pilot.pause(0)

    def spot_of(self, cell):
        width, height = self.app.size
        spots = ((x, y) for y in range(height) for x in range(width))
        return next(
            at for at in spots if self.app.screen.get_style_at(*at).meta.get("cell") == cell
        )

    async def drag(self, start, end):
        for event, (x, y) in ((events.MouseDown, start), (events.MouseUp, end)):
            self.app.post_message(event(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def click_cell(self, cell):
        spot = self.spot_of(cell)
        await self.drag(spot, spot)

    async def hover_over(self, cell):
        x, y = self.spot_of(cell)
        self.app.post_message(events.MouseMove(None, x, y, 0, 0, 0, False, False, False))
        await self.settle()

    async def click_on(self, words):
        y, line = next(each for each in enumerate(self.text.split("\n")) if words in each[1])
        await self.drag(*[(line.index(words), y)] * 2)


def new_app(store, pace=0.0, programs=(), **flags):
    Page.pace = pace
    return CatsGame(Session(Store.at(store.path), flags, 1, dict(programs)))


@asynccontextmanager
async def playing(store, size=(80, 24), pace=0.0, **flags):
    async with new_app(store, pace, **flags).run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Player(pilot)
