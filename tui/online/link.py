"""What both ends of a connection do, and the host's end. Each reports through a queue."""

import asyncio
import errno
import hmac
import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from math import inf
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple

import psutil
from websockets import (
    CloseCode,
    ConnectionClosed,
    Request,
    Response,
)
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, broadcast, serve

from engine.errors import GameError, RuleError, printable
from engine.rules.in_a_row import MAX_SIDE
from tui.online.invitation import USUAL_PORT, Invitation, new_secret, secret_in
from tui.online.messages import LONGEST_MESSAGE, decode, encode, longest_side_in, name_in


class Met(NamedTuple):
    """A connection was made, for the first time or again."""

    name: str
    send: Callable[[str], None]
    longest_side: int
    """Of the boards that the other copy knows."""


class TurnedAway(NamedTuple):
    """A guest whose copy is too old for the host's board."""

    name: str


class Heard(NamedTuple):
    text: str | bytes


class Lost:
    """The connection broke, and may come back."""


class Ended(NamedTuple):
    reason: str


Event = Met | TurnedAway | Heard | Lost | Ended


SECONDS_TO_GREET, SECONDS_TO_ANSWER = 5.0, 2.0
SEAT_TAKEN = "someone else is already playing this game"
TOO_OLD = "this board needs a newer Cat's Game. Upgrade yours, or ask for a board up to 9x9"
MOST_MESSAGES_A_SECOND = 300
REPLACED = "you have joined this game from somewhere else"
GOODBYE = "the host has left. An unfinished game goes on when you meet again"
GUESS_DELAY, SECONDS_OF_SUSPICION = 1.0, 10.0
MOST_STRANGERS = 100
NO_PAGE = "This is Cat's Game, not a web page. To play, run catsgame join with this address.\n"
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
    side_needed = 0
    """The longer side of the board that a guest must know."""

    def __init__(self, wake: Callable[[], object], **hello: str) -> None:
        """`wake` is called on the link's thread, after each event."""
        self.events: SimpleQueue[Event] = SimpleQueue()
        self._hello, self._wake = {**hello, "longest_side": MAX_SIDE}, wake
        self._seated: Connection | None = None
        self._friend: tuple[str, str] | None = None
        """The name and the key of the one to whom the seat belongs."""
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
        self._loop.set_exception_handler(lambda *_: None)  # It would write over the screen.
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            try:
                self._loop.run_until_complete(self._task)
            except Exception as error:  # Whatever it is, nobody must be left waiting.
                self._report(Ended(printable(f"the link failed: {error!r:.200}")))

    def _report(self, event: Event) -> None:
        self.events.put(event)
        self._wake()

    async def _talk(self, connection: Connection) -> None:
        """Until the connection ends. Raises a GameError if the other side had to be refused."""
        try:
            await connection.send(encode("hello", **self._hello))
            async with asyncio.timeout(SECONDS_TO_GREET):
                name = name_in(hello := decode(await connection.recv()))
            if (longest_side := longest_side_in(hello)) < self.side_needed:
                self._report(TurnedAway(name))
                raise RuleError(TOO_OLD)
            # An older copy has no key, and is known by its name alone.
            friend = name.casefold(), str(hello.get("key"))
            if self._friend not in (None, friend):
                raise RuleError(SEAT_TAKEN)
            if await self._seat_is_in_use():
                await connection.close(CloseCode.TRY_AGAIN_LATER, SEAT_TAKEN)
            else:
                self._friend = friend
                await self._seat(connection, name, longest_side)
        except GameError as refusal:
            await connection.close(
                CloseCode.POLICY_VIOLATION, str(refusal).encode()[:120].decode(errors="ignore")
            )
            raise

    async def _seat_is_in_use(self) -> bool:
        """Nobody who still answers is thrown out."""
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                return bool(self._seated and await (await self._seated.ping()) >= 0)
        return False

    async def _seat(self, connection: Connection, name: str, longest_side: int) -> None:
        def send(text: str) -> None:
            with suppress(RuntimeError):  # The link has been closed.
                self._loop.call_soon_threadsafe(broadcast, [connection], text)  # It never waits.

        older, self._seated = self._seated, connection
        self._report(Met(name, send, longest_side))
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


class HostLink(Link):
    def __init__(
        self, name: str, wake: Callable[[], object], address: str | None, port: int | None
    ) -> None:
        """Raises a GameError if it cannot listen there."""
        self._listener = _listen_on(address or "0.0.0.0", port)
        host, port, *_ = self._listener.getsockname()
        host = _own_address() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.invitation, self._last_guess = Invitation(f"{host}:{port}", new_secret()), -inf
        self._strangers: dict[Connection, None] = {}
        """The latest connections that have not given the secret, oldest first."""
        super().__init__(wake, name=name)

    async def _run(self) -> None:
        strangers = self._strangers

        class Visitor(ServerConnection):
            """The oldest makes room for the newest, so that no crowd keeps the friend out."""

            def connection_made(visitor, transport: asyncio.BaseTransport) -> None:  # noqa: N805
                super().connection_made(transport)
                strangers[visitor] = None
                if len(strangers) > MOST_STRANGERS:
                    del strangers[oldest := next(iter(strangers))]
                    oldest.transport.abort()

        options: dict[str, Any] = {
            "sock": self._listener,
            "process_request": self._admit,
            "create_connection": Visitor,
        }
        async with serve(self._receive, **options, **SETTINGS):
            try:
                await asyncio.Future()
            finally:
                if self._seated:
                    await self._seated.close(CloseCode.GOING_AWAY, GOODBYE)

    async def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        """After a wrong guess the right secret waits too, or a quick answer would give it away."""
        if "websocket" not in ",".join(request.headers.get_all("Upgrade")).lower():
            return connection.respond(HTTPStatus.OK, NO_PAGE)
        guess = secret_in(request.path).encode(errors="replace")
        is_right = hmac.compare_digest(guess, self.invitation.secret.encode())
        if is_right:
            self._strangers.pop(connection, None)
        else:
            self._last_guess = monotonic()
        if monotonic() < self._last_guess + SECONDS_OF_SUSPICION:
            await asyncio.sleep(GUESS_DELAY)
        return (
            None
            if is_right
            else connection.respond(HTTPStatus.FORBIDDEN, "That is not the invitation.\n")
        )

    async def _receive(self, connection: Connection) -> None:
        with suppress(GameError, ConnectionClosed, TimeoutError):
            await self._talk(connection)


def _listen_on(address: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        place, has_both = (address, USUAL_PORT if port is None else port), address == "::"
        return socket.create_server(place, family=family, dualstack_ipv6=has_both)
    except (OSError, OverflowError, ValueError) as error:
        if port is None and getattr(error, "errno", None) == errno.EADDRINUSE:
            return _listen_on(address, 0)
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such address or port"
        raise RuleError(
            f"cannot listen on {printable(address)}, port {port or USUAL_PORT}: {cause}"
        ) from None


def _own_address() -> str:
    """The one by which other machines are reached. Asking for it sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = (  # There is no way out of this network, but a friend may be in it.
        each.address
        for name, found in psutil.net_if_addrs().items()
        for each in found
        if name in is_up and each.family == socket.AF_INET
    )
    return min(addresses, key=lambda each: each.startswith("127."), default="127.0.0.1")
