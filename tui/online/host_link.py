"""The host's end of a link: listening, turning strangers away, and keeping the guest's seat."""

import asyncio
import errno
import hmac
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any

import psutil
from websockets import CloseCode, ConnectionClosed, Request, Response
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, serve

from engine.errors import GameError, RuleError, printable
from tui.online.invitation import PATH, USUAL_PORT, Invitation, new_secret, secret_in
from tui.online.link import (
    SECONDS_TO_GREET,
    SETTINGS,
    WRONG_INVITATION,
    ByeError,
    Link,
    Notice,
    next_message,
    say_bye,
)
from tui.online.messages import Hello, NotSealedError, decode, hello_in

if TYPE_CHECKING:
    from tui.online.channel import Channel

SECONDS_TO_ANSWER = 2.0
GUESS_DELAY, SECONDS_OF_SUSPICION = 1.0, 10.0
MOST_STRANGERS = 100
SEAT_TAKEN = "someone else is already playing this game"
REPLACED = "you have joined this game from somewhere else"
GOODBYE = "the host has left. An unfinished game goes on when you meet again"
NO_PAGE = "This is Cat's Game, not a web page. To play, run catsgame join with the host's line.\n"
TOO_OLD = "your Cat's Game is too old. Upgrade it, and ask for a new invitation"
FRIEND_MUST_UPGRADE = "your friend must upgrade Cat's Game. Then give them the new line"
OPENED_AS_A_PAGE = (
    "the invitation was opened as a web page, so it is no secret now. Use the new one"
)


class HostLink(Link):
    def __init__(
        self, hello: Hello, wake: Callable[[], object], address: str | None, port: int | None
    ) -> None:
        """Start to listen, or raise a GameError that says why that cannot be done there."""
        self._listener = _listen_on(address or "0.0.0.0", port)
        host, port, *_ = self._listener.getsockname()
        host = _own_address() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.invitation, self._last_guess = Invitation(f"{host}:{port}", new_secret()), -inf
        self._guest: Hello | None = None
        """The guest to whom the seat belongs."""
        self._strangers: dict[Connection, None] = {}
        """The latest connections that have not shown that they know the secret, oldest first."""
        super().__init__(hello, wake)

    async def _run(self) -> None:
        strangers = self._strangers

        class Visitor(ServerConnection):
            """A new connection.

            With too many strangers, the oldest is dropped, so that no crowd keeps the friend out.
            """

            def connection_made(visitor, transport: asyncio.BaseTransport) -> None:  # noqa: N805
                super().connection_made(transport)
                strangers[visitor] = None
                if len(strangers) > MOST_STRANGERS:
                    del strangers[oldest := next(iter(strangers))]
                    oldest.transport.abort()

        options: dict[str, Any] = {
            "sock": self._listener,
            "process_request": self._refuse_pages,
            "create_connection": Visitor,
        }
        async with serve(self._receive, **options, **SETTINGS):
            try:
                await asyncio.Future()
            finally:
                if self._seated:
                    await say_bye(self._seated, GOODBYE)

    def _refuse_pages(self, connection: ServerConnection, request: Request) -> Response | None:
        is_a_page = "websocket" not in ",".join(request.headers.get_all("Upgrade")).lower()
        guess = secret_in(request.path).encode(errors="replace")
        if hmac.compare_digest(guess, self.invitation.secret.encode()) and not self._guest:
            # A browser or an old copy has sent the secret for anyone on the way to read.
            self.invitation = self.invitation._replace(secret=new_secret())
            self._report(Notice(OPENED_AS_A_PAGE if is_a_page else FRIEND_MUST_UPGRADE))
        return connection.respond(HTTPStatus.OK, NO_PAGE) if is_a_page else None

    async def _receive(self, connection: ServerConnection) -> None:
        if not (connection.request and connection.request.path.endswith(PATH)):
            await connection.close(CloseCode.POLICY_VIOLATION, TOO_OLD)
            return
        with suppress(ConnectionClosed, TimeoutError, NotSealedError, ByeError):
            channel, first_message = await self._challenge(connection)
            try:
                guest = hello_in(decode(first_message))
            except GameError as refusal:
                await say_bye(channel, str(refusal))
            else:
                await self._offer_the_seat(channel, guest)

    async def _challenge(self, connection: Connection) -> tuple["Channel", bytes]:
        """Secure a connection, and return its channel and the guest's first message.

        The guest must send an encrypted message first, so the host hears of every wrong guess.
        """
        if monotonic() < self._last_guess + SECONDS_OF_SUSPICION:
            await asyncio.sleep(GUESS_DELAY)
        try:
            async with asyncio.timeout(SECONDS_TO_GREET):
                channel = await self._secure(connection, is_host=True)
                first_message = await next_message(channel)
        except NotSealedError:
            self._last_guess = monotonic()
            await connection.close(WRONG_INVITATION)
            raise
        self._strangers.pop(connection, None)
        return channel, first_message

    async def _offer_the_seat(self, channel: "Channel", guest: Hello) -> None:
        self._guest = self._guest or guest
        if guest.key != self._guest.key:
            await say_bye(channel, SEAT_TAKEN)
        elif await self._seat_is_in_use():
            await say_bye(channel, SEAT_TAKEN, is_final=False)
        else:
            channel.send(self._hello)
            replacing = [say_bye(self._seated, REPLACED)] if self._seated else []
            await asyncio.gather(self._talk(channel, guest.name), *replacing)

    async def _seat_is_in_use(self) -> bool:
        """Return whether the seated guest answers a ping. One who does is never thrown out."""
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                return bool(self._seated and await (await self._seated.connection.ping()) >= 0)
        return False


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
    """Return this machine's address on the route to other machines. Finding it sends nothing."""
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
