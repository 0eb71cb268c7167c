"""What both ends of a connection do. A link runs on a thread, and reports through a queue."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple

from websockets import (
    CloseCode,
)
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import broadcast

from engine.errors import GameError, RuleError
from engine.rules.names import same_name
from tui.online.invitation import Invitation
from tui.online.messages import LONGEST_MESSAGE, decode, encode, name_in


class Met(NamedTuple):
    """A connection was made, for the first time or again."""

    name: str
    send: Callable[[str], None]


class Heard(NamedTuple):
    text: str | bytes


class Lost:
    """The connection broke, and may come back."""


class Ended(NamedTuple):
    reason: str


Event = Met | Heard | Lost | Ended


SECONDS_TO_GREET = 5.0
MOST_MESSAGES_A_SECOND = 300
REPLACED = "you have joined this game from somewhere else"
GOODBYE = "the host has left. An unfinished game goes on when you meet again"
SETTINGS: dict[str, Any] = {
    "max_size": LONGEST_MESSAGE,
    "compression": None,
    "open_timeout": SECONDS_TO_GREET,
    "ping_interval": 4,
    "ping_timeout": 7,
    "close_timeout": 1,
    "logger": logging.Logger("unheard", logging.CRITICAL),  # It would write over the screen.
}


class Link:
    invitation: Invitation

    def __init__(self, name: str, wake: Callable[[], object]) -> None:
        """`wake` is called on the link's thread, after each event."""
        self.events: SimpleQueue[Event] = SimpleQueue()
        self._name, self._wake = name, wake
        self._seated: Connection | None = None
        self._friend: str | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._run())
        self._thread = Thread(target=self._run_the_loop, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """What has been sent so far still goes out."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(2)

    async def _run(self) -> None:
        raise NotImplementedError

    def _run_the_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    def _report(self, event: Event) -> None:
        self.events.put(event)
        self._wake()

    async def _talk(self, connection: Connection) -> None:
        """Until the connection ends. Raises a GameError if the other side had to be refused."""
        try:
            await connection.send(encode("hello", name=self._name))
            async with asyncio.timeout(SECONDS_TO_GREET):
                name = name_in(decode(await connection.recv()))
            if self._friend is not None and not same_name(name, self._friend):
                raise RuleError("someone else is already playing this game")
            await self._seat(connection, name)
        except GameError as refusal:
            await connection.close(
                CloseCode.POLICY_VIOLATION, str(refusal).encode()[:120].decode(errors="ignore")
            )
            raise

    async def _seat(self, connection: Connection, name: str) -> None:
        def send(text: str) -> None:
            with suppress(RuntimeError):  # The link has been closed.
                self._loop.call_soon_threadsafe(broadcast, [connection], text)  # It never waits.

        older, self._seated, self._friend = self._seated, connection, name
        self._report(Met(name, send))
        try:
            await asyncio.gather(
                self._listen(connection),
                *([older.close(CloseCode.POLICY_VIOLATION, REPLACED)] if older else []),
            )
        finally:
            if self._seated is connection:
                self._seated = None
                self._report(Lost())

    async def _listen(self, connection: Connection) -> None:
        second, count = 0, 0
        async for text in connection:
            second, count = int(monotonic()), count + 1 if second == int(monotonic()) else 1
            if count > MOST_MESSAGES_A_SECOND:
                await connection.close(CloseCode.TRY_AGAIN_LATER, "that is too many messages")
                return
            if connection is self._seated:
                self._report(Heard(text))
