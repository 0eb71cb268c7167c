"""The real app under Textual's pilot, read as a person reads it: from the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from storage.database import Database
from tests.terminal import PATIENCE
from tui.fullscreen.app import CatsGame
from tui.fullscreen.widgets.board import BoardView
from tui.model.session import Session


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

    async def settle(self):
        """Until every search has ended and the screen is drawn."""
        await self.pilot.pause(0)
        await self.until(lambda: all(worker.is_finished for worker in self.app.workers))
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
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def click_cell(self, cell):
        view = self.app.screen.query_one(BoardView)
        fit, corner = view.placement()
        spots = ((x, y) for y in range(fit.height) for x in range(fit.width))
        await self.pilot.click(view, corner + next(at for at in spots if fit.cell_at(*at) == cell))
        await self.settle()

    async def click_on(self, words):
        y, line = next(each for each in enumerate(self.text.split("\n")) if words in each[1])
        await self.pilot.click(offset=(line.index(words), y))
        await self.settle()


def new_app(database, pace=0.0, **flags):
    return CatsGame(Session(Database(database.path), flags, seed=1), pace=pace)


@asynccontextmanager
async def playing(database, size=(80, 24), pace=0.0, **flags):
    async with new_app(database, pace, **flags).run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Player(pilot)
