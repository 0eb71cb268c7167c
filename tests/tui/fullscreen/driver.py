"""The real app under Textual's pilot, read as a person reads it: from the screen."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from textual import events
from textual._compositor import Compositor

from storage.store import Store
from tests.terminal import PATIENCE
from tui.fullscreen.app import CatsGame
from tui.fullscreen.screens.page import Page
from tui.game.session import Session

CHARACTERS = {"space": " ", "slash": "/", "number_sign": "#", "question_mark": "?"}
GAMES, STATISTICS, LEARN = "tab", "tab tab", "shift+tab"
PUZZLES, EXPLORE = f"{LEARN} enter", f"{LEARN} up enter"
"""The keys that lead to each of these from the board."""


async def first_of(*waits):
    tasks = list(map(asyncio.ensure_future, waits))
    done, _ = await asyncio.wait(tasks, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    assert done


async def end_of(worker):
    """Cancelling this leaves the worker running."""
    await asyncio.shield(asyncio.gather(worker.wait(), return_exceptions=True))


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
        """Until the app has acted on all that it was sent, or has ended."""
        has_all = asyncio.Event()

        async def all_has_passed():
            await has_all.wait()
            await self.app.gate.waiting.join()

        gates = [worker for worker in self.app.workers if worker.name == "gate"]
        if gates and self.app.call_later(has_all.set):
            await first_of(all_has_passed(), end_of(gates[0]))

    async def draw(self):
        """Wait until the app has acted on all its input, and has drawn the result."""
        await self.take_input()
        await self.pilot.pause(0)
        if self.app.return_code is None:
            await first_of(self.app.screen.wait_for_refresh())

    async def settle(self):
        """Wait until every search has ended and the screen is drawn."""
        await self.draw()
        while busy := [w for w in self.app.workers if w.name != "gate" and not w.is_finished]:
            await first_of(end_of(busy[0]))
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
async def playing(store, size=(80, 24), pace=0.0, paints=False, **flags):
    """Unless it `paints` every frame, the screen is drawn only when a test looks at it."""
    painting = Compositor.render_update if paints else lambda *_, **__: None
    with patch.object(Compositor, "render_update", painting):
        async with new_app(store, pace, **flags).run_test(size=size, notifications=True) as pilot:
            await (player := Player(pilot)).draw()
            yield player
