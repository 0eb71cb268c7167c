"""People's names: which are allowed, and when two are the same."""

import re
import unicodedata
from collections.abc import Sequence

from engine.errors import NotationError, quoted

LONGEST_NAME = 20
UNNAMED = "Unnamed"
"""The name that the screens show for the player whose name is blank."""
GUEST = "Friend"
"""The name of a second person who has not given one."""

# These are spelled out, since Python's own Unicode tables differ from version to version.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f"
    "\u2060-\u2065\u206a-\u206f\u2800\u3164\ufeff\uffa0]"
)
JOINERS = "\u200c\u200d"
"""The zero-width joiners, which are kept inside a name since Persian and emoji need them."""


def parse_name(text: str) -> str:
    """Return a person's name as it is stored. A blank name is the unnamed player's."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > LONGEST_NAME:
        raise NotationError(f"a name has at most {LONGEST_NAME} characters")
    if CONTROL.search(name):
        raise NotationError(f"the name {quoted(name)} has a control character in it")
    return name


def is_a_name(value: object) -> bool:
    try:
        return isinstance(value, str) and parse_name(value) == value
    except NotationError:
        return False


def meant_name(name: str, known: Sequence[str] = ()) -> str:
    """Return the known player whom a typed name means, or else the name that a new one gets.

    A new name loses what cannot be seen, so that no two players look the same.
    """
    visible = parse_name(INVISIBLE.sub("", name)).lstrip(f"{JOINERS} \ufe0f").rstrip(f"{JOINERS} ")
    visible = "" if same_name(visible, UNNAMED) else visible
    by_folded_name = {each.casefold(): each for each in known}
    return by_folded_name.get(name.casefold()) or by_folded_name.get(visible.casefold(), visible)


def same_name(one: str, another: str) -> bool:
    return one.casefold() == another.casefold()
