"""Who plays one side of a match."""

import unicodedata
from typing import Literal, NamedTuple

from engine.errors import NotationError, quoted

HUMAN = "human"
"""What files and flags call a person, where they would name an opponent."""
LONGEST_NAME = 20
JOINERS = "\u200c\u200d"
"""Unprintable, but a part of Persian words and of emoji."""


class Seat(NamedTuple):
    """A person's name is blank until they give one.

    A computer's is only a label here, so that a game outlives the opponent that played it.
    """

    kind: Literal["person", "computer"]
    name: str = ""

    @classmethod
    def of(cls, word: str, person: str = "") -> "Seat":
        return cls("person", person) if word == HUMAN else cls("computer", word)

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def word(self) -> str:
        return HUMAN if self.is_person else self.name

    @property
    def persons_name(self) -> str:
        return self.name if self.is_person else ""


PERSON = Seat("person")


def parse_name(text: str) -> str:
    """A person's name, tidied. A blank one is the unnamed player's."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > LONGEST_NAME:
        raise NotationError(f"a name has at most {LONGEST_NAME} characters")
    if not all(sign.isprintable() or sign in JOINERS for sign in name):
        raise NotationError(f"the name {quoted(name)} has a control character in it")
    return name


def same_name(one: str, another: str) -> bool:
    return one.casefold() == another.casefold()
