"""The one line that a host gives to a friend, such as `192.168.1.20:7373/k7m2-9xqp`."""

import re
import secrets
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from engine.errors import NotationError, quoted

USUAL_PORT = 7373
PATH = "/play"
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
"""Crockford's base 32, which has no letters that look like others. Eight of them are 40 bits."""
SECRET_LENGTH = 8
AS_MEANT = str.maketrans("oil", "011", "-")
SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}


class Invitation(NamedTuple):
    address: str
    """The host and the port, perhaps after a scheme and before a tunnel's own path."""
    secret: str

    def __str__(self) -> str:
        return f"{self.address}/{self.secret[:4]}-{self.secret[4:]}"

    @property
    def url(self) -> str:
        """The address to connect to. The secret is no part of it."""
        scheme, _, rest = self.address.rpartition("://")
        return f"{SCHEMES[scheme.lower() or 'ws']}://{rest}{PATH}"


def new_secret() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(SECRET_LENGTH))


def secret_in(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2].lower().translate(AS_MEANT)


def parse_invitation(text: str) -> Invitation:
    """Find the invitation in pasted text, which may also hold `catsgame join`, quotes or chat."""
    # After a tunnel's address a space will do, so that a chat's preview does not fetch the secret.
    joined = re.sub(r"(://\S+?)/?\s+", r"\1/", text)
    for word in re.findall(r"[\w\[][\w.:\[\]/%~-]*", f"{text} {joined}"):
        word = word.rstrip("./:")
        address, secret = word.rpartition("/")[0], secret_in(word)
        with suppress(ValueError):
            parts = urlsplit(address if "://" in address else f"//{address}")
            is_a_secret = len(secret) == SECRET_LENGTH and set(secret) <= set(ALPHABET)
            if (
                is_a_secret
                and parts.hostname
                and parts.port != 0
                and parts.scheme in ("", *SCHEMES)
            ):
                has_its_port = parts.scheme or parts.port or parts.path
                return Invitation(address if has_its_port else f"{address}:{USUAL_PORT}", secret)
    raise NotationError(f"{quoted(text)} is not an invitation, like 192.168.1.20:7373/k7m2-9xqp")
