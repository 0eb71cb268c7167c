"""The moves that an opponent might make, and the one place that draws among them."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple


class Choice(NamedTuple):
    weights: dict[int, int]
    """Each candidate cell. Its chance is its share of the weights."""
    rule: str | None = None
    """For a player that follows rules, the one that applied."""
    unproven: bool = False
    """A search ran out of time, so the move is an estimate."""

    @classmethod
    def among(cls, cells: Iterable[int], rule: str | None = None) -> "Choice":
        return cls(dict.fromkeys(cells, 1), rule)

    def draw(self, rng: Random) -> int:
        cells = sorted(self.weights)
        return rng.choices(cells, [self.weights[cell] for cell in cells])[0]
