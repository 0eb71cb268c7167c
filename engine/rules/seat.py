"""Who plays one side of a match."""

from typing import Literal, NamedTuple

HUMAN = "human"
"""What files and flags call a person, where they would name an opponent."""


class Seat(NamedTuple):
    """A computer's name is only a label here, so a game outlives the opponent that played it."""

    kind: Literal["person", "computer"]
    name: str = ""

    @classmethod
    def of(cls, word: str) -> "Seat":
        return PERSON if word == HUMAN else cls("computer", word)

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def word(self) -> str:
        return HUMAN if self.is_person else self.name


PERSON = Seat("person")
