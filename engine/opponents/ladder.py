"""The ladder of one board: its rungs, which of them a player has climbed, and who is next."""

from collections.abc import Iterable
from functools import cache
from math import inf
from typing import NamedTuple

from engine.opponents.levels import LEVELS
from engine.opponents.rating import Played, measured_on
from engine.rules.game import Rules

AUTO = "auto"
"""Stands for the next opponent, where an opponent is named."""
UNBEATABLE = ("perfect", "cunning")
LEAST_STEP = 20
"""In rating points. Levels that are closer than this on a board play alike there."""
LOSSES_TO_GO_DOWN = 2


class Ladder(NamedTuple):
    rungs: tuple[str, ...]
    """The opponents, from the weakest."""
    climbed: int
    """How many rungs the player has ever climbed."""
    place: int
    """How many are below the player now."""

    @property
    def next(self) -> str:
        return self.rungs[min(self.place, len(self.rungs) - 1)]

    @property
    def is_finished(self) -> bool:
        return self.place == len(self.rungs)


@cache
def rungs_of(board: Rules) -> tuple[str, ...]:
    ratings, rungs = measured_on(board).ratings, list[str]()
    for name in sorted(filter(ratings.__contains__, (*LEVELS, "classic")), key=ratings.__getitem__):
        below = ratings[rungs[-1]] if rungs else -inf
        if below + LEAST_STEP <= ratings[name] <= ratings["perfect"] - LEAST_STEP:
            rungs.append(name)
    return (*rungs, "perfect")


def ladder_after(board: Rules, games: Iterable[Played]) -> Ladder:
    """A win climbs the opponent's rung and all below it. Two losses in a row go down by one.

    Against an opponent who cannot be beaten, a draw is as good as a win. A loss to one who is
    above the next opponent changes nothing.
    """
    rungs, ratings = rungs_of(board), measured_on(board).ratings
    heights = {
        name: sum(ratings[rung] <= rating for rung in rungs[:-1])
        for name, rating in ratings.items()
    } | dict.fromkeys(UNBEATABLE, len(rungs))
    climbed = place = losses = 0
    for opponent, _, outcome in games:
        height = heights[opponent]
        if outcome == "won" or (outcome == "drawn" and opponent in UNBEATABLE):
            climbed, place, losses = max(climbed, height), max(place, height), 0
        elif height <= place + 1:
            losses = losses + 1 if outcome == "lost" else 0
        if losses == LOSSES_TO_GO_DOWN:
            place, losses = max(0, min(place, len(rungs) - 1) - 1), 0
    return Ladder(rungs, climbed, place)
