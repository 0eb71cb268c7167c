"""A relay between a guest and a host, which records and disturbs what it carries."""

import asyncio
from contextlib import suppress
from random import Random
from threading import Thread

from websockets import CloseCode, WebSocketException
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve


class Relay:
    def __init__(self, seed=0, delay=0.0, cuts=0.0, repeats=0.0, alterations=0.0):
        """`delay` is the longest, in seconds. The last three are each message's chances."""
        self._rng, self.delay, self.cuts, self.repeats = Random(seed), delay, cuts, repeats
        self.alterations, self.altered = alterations, 0
        self.record = []
        """Every request, message and closing reason, as bytes."""
        self.carried = []
        """Every message, with the connection that it came from."""
        self.forge = lambda message: [message]
        self._target, self._loop = None, asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()
        self._server = self._do(self._serve())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._server.close)
        self._do(self._server.wait_closed())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def lead_to(self, invitation):
        """Returns the invitation that goes through the relay."""
        self._target, secret = invitation.split("/")
        return f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/{secret}"

    def _do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _serve(self):
        return await serve(self._pass_on, "127.0.0.1", 0)

    async def _pass_on(self, guest):
        self.record.append(guest.request.serialize())
        with suppress(OSError, WebSocketException):
            async with connect(f"ws://{self._target}{guest.request.path}", proxy=None) as host:
                await asyncio.gather(self._carry(guest, host), self._carry(host, guest))

    async def _carry(self, source, sink):
        with suppress(WebSocketException):
            async for message in source:
                await asyncio.sleep(self._rng.uniform(0, self.delay))
                if self._rng.random() < self.cuts:
                    break
                self.record.append(message)
                self.carried.append((source, message))
                if self._rng.random() < self.alterations:
                    message, self.altered = self._with_a_bit_flipped(message), self.altered + 1
                for each in self.forge(message) * (1 + (self._rng.random() < self.repeats)):
                    await sink.send(each)
        self.record.append((source.close_reason or "").encode())
        if source.close_code not in (None, CloseCode.ABNORMAL_CLOSURE):
            await sink.close(source.close_code, source.close_reason)
        for end in (source, sink):
            end.transport.abort()

    def _with_a_bit_flipped(self, message):
        changed = bytearray(message)
        changed[self._rng.randrange(len(changed))] ^= 1 << self._rng.randrange(8)
        return bytes(changed)
