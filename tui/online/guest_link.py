"""The guest's end of a link: connecting, connecting again, and saying why that failed."""

import asyncio
from collections.abc import Callable
from socket import gaierror
from ssl import SSLCertVerificationError, SSLError
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets import CloseCode, exceptions
from websockets.asyncio.client import connect

from engine.errors import GameError, printable
from tui.online.invitation import Invitation
from tui.online.link import GOODBYE, SETTINGS, Ended, Link

SECONDS_TO_FIND_THE_HOST, SECONDS_BETWEEN_TRIES = 10.0, 0.25


class Failure(NamedTuple):
    cause: str
    is_final: bool = False
    """There is no use in trying again."""


class GuestLink(Link):
    def __init__(
        self, name: str, key: str, wake: Callable[[], object], invitation: Invitation
    ) -> None:
        self.invitation, self._proxy = invitation, _proxy_for(invitation.url)
        self._has_played = False
        super().__init__(wake, name=name, key=key)

    async def _run(self) -> None:
        deadline = monotonic() + SECONDS_TO_FIND_THE_HOST
        while not (failure := await self._visit()).is_final:
            if not self._has_played and monotonic() > deadline:
                break
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        self._report(Ended(printable(failure.cause)))

    async def _visit(self) -> Failure:
        connection, failure = None, Failure("the host closed the link")
        try:
            async with connect(self.invitation.url, proxy=self._proxy, **SETTINGS) as connection:
                await self._talk(connection)
        except GameError as refusal:
            return Failure(f"the host was refused: {refusal}", True)
        except (OSError, ValueError, ImportError, exceptions.WebSocketException) as error:
            failure = self._failure_from(error)
        if connection is None:
            return failure
        code, reason = connection.close_code, connection.close_reason
        if code in (CloseCode.POLICY_VIOLATION, CloseCode.TRY_AGAIN_LATER):
            return Failure(f"the host said: {reason}", code == CloseCode.POLICY_VIOLATION)
        self._has_played |= self._friend is not None
        return (
            Failure(GOODBYE, True) if (code, reason) == (CloseCode.GOING_AWAY, GOODBYE) else failure
        )

    def _failure_from(self, error: Exception) -> Failure:
        address = self.invitation.address
        proxy = self._proxy and f"the proxy {self._proxy.rpartition('@')[2]}"  # Without a password.
        match error:
            case exceptions.InvalidStatus():
                return _failure_from_status(error.response.status_code, address)
            case exceptions.InvalidURI() | exceptions.SecurityError():
                return Failure(f"{address} redirects. Try it with https:// before it", True)
            case SSLCertVerificationError():
                why = error.verify_message
                return Failure(f"the tunnel's certificate cannot be trusted: {why}", True)
            case SSLError():
                return Failure(f"no secure link could be made to {address}. Try it with http://")
            case ImportError() | exceptions.InvalidProxy():
                return Failure(f"{proxy} is of a kind that cannot be used. Unset https_proxy", True)
            case exceptions.ProxyError():
                return Failure(f"{proxy} refused to pass the link on ({error})")
            case exceptions.InvalidMessage():
                return Failure(f"what answers at {address} is not Cat's Game")
            case _ if proxy:
                return Failure(f"{proxy} does not answer, or cannot reach {address}")
            case gaierror():
                return Failure(f"there is no computer called {address}. Check the invitation")
        advice = "Check the invitation, and that you are on the same network"
        return Failure(f"nobody answers at {address}. {advice}")


def _failure_from_status(status: int, address: str) -> Failure:
    if status == 403:
        return Failure("that invitation is wrong, or is from an earlier game", True)
    if status == 401:
        return Failure(f"the tunnel at {address} asks for a password (401)", True)
    if status >= 500 or status == 404:
        return Failure(f"the tunnel at {address} cannot reach the host ({status})")
    return Failure(f"the tunnel at {address} does not pass WebSockets ({status})", True)


def _proxy_for(url: str) -> str | None:
    """Only a tunnel is reached through one. A direct link stays on its own network."""
    parts, proxies = urlsplit(url), getproxies()
    if parts.scheme != "wss" or proxy_bypass(parts.netloc):
        return None
    proxy = proxies.get("wss") or proxies.get("https")
    return proxy and (proxy if "://" in proxy else f"http://{proxy}")
