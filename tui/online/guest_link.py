"""The guest's end of a link: connecting, connecting again, and saying why that failed."""

import asyncio
from collections.abc import Callable
from socket import gaierror
from ssl import SSLCertVerificationError, SSLError, create_default_context, get_default_verify_paths
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets import Response, exceptions
from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection

from engine.errors import GameError, printable
from tui.online.invitation import Invitation
from tui.online.link import (
    SECONDS_TO_GREET,
    SETTINGS,
    WRONG_INVITATION,
    ByeError,
    Ended,
    Link,
    next_message,
    say_bye,
)
from tui.online.messages import Hello, NotSealedError, decode, hello_in

SECONDS_TO_FIND_THE_HOST, SECONDS_BETWEEN_TRIES = 10.0, 0.25
MOST_REJECTIONS = 3
"""The number of rejections after which the invitation is taken to be wrong.

One is not enough, since a message that was damaged on its way is rejected in the same way.
"""
OLD_HOSTS_REFUSAL = b"That is not the invitation.\n"


class Failure(NamedTuple):
    cause: str
    is_final: bool = False
    """Whether there is no use in trying again."""


class GuestLink(Link):
    def __init__(self, hello: Hello, wake: Callable[[], object], invitation: Invitation) -> None:
        self.invitation, self._proxy = invitation, _proxy_for(invitation.url)
        self._has_played, self._rejections = False, 0
        super().__init__(hello, wake)

    async def _run(self) -> None:
        deadline = monotonic() + SECONDS_TO_FIND_THE_HOST
        while not (failure := await self._visit()).is_final:
            if not self._has_played and monotonic() > deadline:
                break
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        self._report(Ended(printable(failure.cause)))

    async def _visit(self) -> Failure:
        try:
            async with connect(self.invitation.url, proxy=self._proxy, **SETTINGS) as connection:
                await self._greet_and_talk(connection)
        except ByeError as bye:
            return Failure(str(bye), bye.is_final)
        except GameError as refusal:
            return Failure(f"the host was refused: {refusal}", True)
        except NotSealedError:
            return Failure("something between you and the host changes the messages")
        except exceptions.ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == WRONG_INVITATION:
                self._rejections += 1
                cause = "that invitation is wrong, or is from an earlier game"
                return Failure(cause, self._rejections >= MOST_REJECTIONS)
        except (OSError, ValueError, ImportError, exceptions.WebSocketException) as error:
            return self._failure_from(error)
        return Failure("the host closed the link")

    async def _greet_and_talk(self, connection: Connection) -> None:
        async with asyncio.timeout(SECONDS_TO_GREET):
            channel = await self._secure(connection, is_host=False)
            channel.send(self._hello)
            answer = await next_message(channel)
        try:
            host = hello_in(decode(answer))
        except GameError as refusal:
            await say_bye(channel, str(refusal))
            raise
        self._has_played, self._rejections = True, 0
        await self._talk(channel, host.name)

    def _failure_from(self, error: Exception) -> Failure:
        address = self.invitation.address
        proxy = self._proxy and f"the proxy {self._proxy.rpartition('@')[2]}"  # Without a password.
        match error:
            case exceptions.InvalidStatus():
                return _failure_from_response(error.response, address)
            case exceptions.InvalidURI() | exceptions.SecurityError():
                return Failure(f"{address} redirects. Try it with https:// before it", True)
            case SSLCertVerificationError() if not _has_root_certificates():
                advice = "On macOS, run Install Certificates.command in Python's folder"
                return Failure(f"this Python has no root certificates. {advice}", True)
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


def _has_root_certificates() -> bool:
    return bool(create_default_context().get_ca_certs() or get_default_verify_paths().capath)


def _failure_from_response(response: Response, address: str) -> Failure:
    status = response.status_code
    if response.body == OLD_HOSTS_REFUSAL:
        return Failure("your friend must upgrade Cat's Game, since theirs cannot encrypt", True)
    if status == 403:
        return Failure(f"the tunnel at {address} refuses to let you through (403)", True)
    if status == 401:
        return Failure(f"the tunnel at {address} asks for a password (401)", True)
    if status >= 500 or status == 404:
        return Failure(f"the tunnel at {address} cannot reach the host ({status})")
    return Failure(f"the tunnel at {address} does not pass WebSockets ({status})", True)


def _proxy_for(url: str) -> str | None:
    """Return the proxy for a URL, if any. Only a tunnel uses one, and never a direct link."""
    parts, proxies = urlsplit(url), getproxies()
    if parts.scheme != "wss" or proxy_bypass(parts.netloc):
        return None
    proxy = proxies.get("wss") or proxies.get("https")
    return proxy and (proxy if "://" in proxy else f"http://{proxy}")
