"""A connection that only the two holders of an invitation can read or write.

SPAKE2 turns the invitation's short secret into a long key without sending it. A listener learns
nothing from that, and whoever takes part gets one guess. ChaCha20-Poly1305 then seals each message.
"""

from itertools import count

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from spake2 import SPAKE2_A, SPAKE2_B
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import broadcast

from tui.online.messages import LONGEST_MESSAGE, NotSealedError

GUEST, HOST = b"catsgame guest", b"catsgame host"
KEY_BYTES, NONCE_BYTES = 32, 12


class Channel:
    """An encrypted connection.

    Messages are numbered, so decryption fails if one is changed, left out or replayed.
    """

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._sent, self._received = count(), count()
        self._last = b""

    async def agree_on_keys(self, secret: str, is_host: bool) -> None:
        """Derive the keys from the invitation's secret.

        If the two secrets differ this still returns, but then no message can be decrypted.
        """
        exchange = (SPAKE2_B if is_host else SPAKE2_A)(secret.encode(), idA=GUEST, idB=HOST)
        await self.connection.send(exchange.start())
        theirs = await self._next_frame()
        try:
            shared = exchange.finish(theirs)
        except Exception:  # The library's errors for a malformed message have no common class.
            raise NotSealedError from None
        self._sealer, self._opener = (
            ChaCha20Poly1305(HKDF(SHA256(), KEY_BYTES, salt=None, info=sender).derive(shared))
            for sender in ((HOST, GUEST) if is_host else (GUEST, HOST))
        )

    def send(self, text: str) -> None:
        """Send without waiting. All messages are padded to one size, which gives no move away."""
        nonce = next(self._sent).to_bytes(NONCE_BYTES)
        sealed = self._sealer.encrypt(nonce, text.encode().ljust(LONGEST_MESSAGE), None)
        broadcast([self.connection], sealed)

    async def receive(self) -> bytes:
        sealed = await self._next_frame()
        try:
            return self._opener.decrypt(next(self._received).to_bytes(NONCE_BYTES), sealed, None)
        except InvalidTag:
            raise NotSealedError from None

    async def _next_frame(self) -> bytes:
        """Return the next frame, skipping one that a faulty relay has sent twice."""
        while (frame := await self.connection.recv(decode=False)) == self._last:
            pass
        self._last = frame
        return frame
