"""What a link reports."""

from collections.abc import Callable
from typing import NamedTuple


class Met(NamedTuple):
    """A connection was made, for the first time or again."""

    name: str
    send: Callable[[str], None]


class Heard(NamedTuple):
    text: str | bytes


class Lost:
    """The connection broke, and may come back."""


class Ended(NamedTuple):
    reason: str


Event = Met | Heard | Lost | Ended
