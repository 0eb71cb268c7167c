"""The guest's end of a link: connecting, and connecting again."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from ssl import SSLCertVerificationError
from time import monotonic

from websockets import (
    CloseCode,
    InvalidStatus,
    WebSocketException,
)
from websockets.asyncio.client import connect

from engine.errors import GameError, printable
from tui.online.invitation import Invitation
from tui.online.link import GOODBYE, SETTINGS, Ended, Link

SECONDS_TO_FIND_THE_HOST, SECONDS_BETWEEN_TRIES = 10.0, 0.25
ADVICE = "Check the invitation, and that you are on the same network"


class GuestLink(Link):
    def __init__(self, name: str, wake: Callable[[], object], invitation: Invitation) -> None:
        self.invitation = invitation
        super().__init__(name, wake)

    async def _run(self) -> None:
        deadline = monotonic() + SECONDS_TO_FIND_THE_HOST
        while not (reason := await self._visit()):
            if self._friend is None and monotonic() > deadline:
                reason = f"nobody answers at {self.invitation.address}. {ADVICE}"
                break
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        self._report(Ended(printable(reason)))

    async def _visit(self) -> str:
        """Returns why there is no use in trying again, if that is so."""
        url, connection = self.invitation.url, None
        try:
            async with connect(url, proxy=url.startswith("wss") or None, **SETTINGS) as connection:
                await self._talk(connection)
        except GameError as refusal:
            return f"the host was refused: {refusal}"
        except InvalidStatus as error:
            if error.response.status_code == HTTPStatus.FORBIDDEN:
                return "that invitation is wrong, or is from an earlier game"
        except SSLCertVerificationError as error:
            return f"the tunnel's certificate cannot be trusted: {error.verify_message}"
        except (OSError, ValueError, WebSocketException):
            pass
        if connection and connection.close_code == CloseCode.POLICY_VIOLATION:
            return f"the host said: {connection.close_reason}"
        has_quit = connection and (connection.close_code, connection.close_reason) == (
            CloseCode.GOING_AWAY,
            GOODBYE,
        )
        return GOODBYE if has_quit else ""
