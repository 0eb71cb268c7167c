"""What both ends of a connection do. Each runs on a thread, and reports through a queue."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from websockets.asyncio.connection import Connection

from engine.errors import GameError, printable
from tui.online.invitation import Invitation
from tui.online.messages import LONGEST_MESSAGE, Hello, decode, encode

if TYPE_CHECKING:
    from tui.online.channel import Channel


class Met(NamedTuple):
    """A connection was made, for the first time or again."""

    name: str
    send: Callable[[str], None]


class Notice(NamedTuple):
    """Something happened to a visitor's request that the host should be told of."""

    words: str


class Heard(NamedTuple):
    text: bytes


class Lost:
    """The connection broke, and may come back."""


class Ended(NamedTuple):
    reason: str


Event = Met | Notice | Heard | Lost | Ended


class ByeError(Exception):
    """The other side closed the link on purpose, and said why."""

    def __init__(self, reason: str, is_final: bool) -> None:
        super().__init__(printable(reason)[:200])
        self.is_final = is_final


SECONDS_TO_GREET = 5.0
MOST_MESSAGES_A_SECOND = 300
WRONG_INVITATION = 4003
"""The WebSocket close code for a guest whose first message could not be decrypted."""
SEAL_BYTES = 16
SETTINGS: dict[str, Any] = {
    "max_size": LONGEST_MESSAGE + SEAL_BYTES,
    "compression": None,
    "open_timeout": SECONDS_TO_GREET,
    "ping_interval": 4,
    "ping_timeout": 7,
    "close_timeout": 1,
    "logger": logging.Logger("unheard", logging.CRITICAL),  # It would write over the screen.
}


class Link:
    invitation: Invitation

    def __init__(self, hello: Hello, wake: Callable[[], object]) -> None:
        """`wake` is called on the link's thread, after each event."""
        self.events: SimpleQueue[Event] = SimpleQueue()
        self._hello, self._wake = encode("hello", **hello._asdict()), wake
        self._seated: Channel | None = None
        # The default loop on Windows stops listening if a visitor hangs up at the wrong moment.
        self._loop = asyncio.SelectorEventLoop()
        self._task = self._loop.create_task(self._run())
        self._thread = Thread(target=self._run_the_loop, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Close the link. What has been sent so far still goes out."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(2)

    async def _run(self) -> None:
        raise NotImplementedError

    def _run_the_loop(self) -> None:
        self._loop.set_exception_handler(lambda *_: None)  # It would write over the screen.
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            try:
                self._loop.run_until_complete(self._task)
            except Exception as error:  # Whatever it is, nobody must be left waiting.
                self._report(Ended(printable(f"the link failed: {error!r:.200}")))

    def _report(self, event: Event) -> None:
        self.events.put(event)
        self._wake()

    async def _secure(self, connection: Connection, is_host: bool) -> "Channel":
        from tui.online.channel import Channel  # Its libraries would slow down the launch.

        channel = Channel(connection)
        await channel.agree_on_keys(self.invitation.secret, is_host)
        return channel

    async def _talk(self, channel: "Channel", name: str) -> None:
        """Give this channel the seat, and pass its messages on until it ends."""

        def send(text: str) -> None:
            with suppress(RuntimeError):  # The link has been closed.
                self._loop.call_soon_threadsafe(channel.send, text)

        self._seated = channel
        self._report(Met(name, send))
        try:
            second, count = 0, 0
            while count <= MOST_MESSAGES_A_SECOND:
                text = await next_message(channel)
                second, count = int(monotonic()), count + 1 if second == int(monotonic()) else 1
                if channel is self._seated:
                    self._report(Heard(text))
            await say_bye(channel, "that is too many messages", is_final=False)
        finally:
            if self._seated is channel:
                self._seated = None
                self._report(Lost())


async def say_bye(channel: "Channel", reason: str, is_final: bool = True) -> None:
    """Send the reason for leaving, and close the connection.

    The reason is encrypted, since anyone on the way can read or forge a closing frame.
    """
    channel.send(encode("bye", reason=reason, final=is_final))
    await channel.connection.close()


async def next_message(channel: "Channel") -> bytes:
    text = await channel.receive()
    with suppress(GameError):  # The caller says what is wrong with it.
        match decode(text):
            case {"type": "bye", "reason": str(reason), "final": bool(is_final)}:
                raise ByeError(reason, is_final)
    return text
