"""The host's end of a link: listening, and letting in only the friend."""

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
from typing import Any

from websockets import (
    CloseCode,
    ConnectionClosed,
    Request,
    Response,
)
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, serve

from engine.errors import GameError, RuleError, printable
from tui.online.invitation import USUAL_PORT, Invitation, new_secret, secret_in
from tui.online.link import GOODBYE, SETTINGS, Link

GUESS_DELAY, SECONDS_OF_SUSPICION = 1.0, 10.0
MOST_STRANGERS = 100
NO_PAGE = "This is Cat's Game, not a web page. To play, run catsgame join with this address.\n"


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
        super().__init__(name, wake)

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
        return socket.create_server((address, USUAL_PORT if port is None else port), family=family)
    except (OSError, OverflowError, UnicodeError) as error:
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
    return "127.0.0.1"
