"""The ladder of one board: its rungs, which of them a player has climbed, and who is next."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from engine.games import kind_of
from engine.opponents.rating import Played
from engine.rules.game import Rules

AUTO = "auto"
"""The opponent name that stands for the player's next opponent on the ladder."""
A_DRAW_IS_ENOUGH = ("perfect", "cunning")
LOSSES_TO_GO_DOWN = 2


class Ladder(NamedTuple):
    rungs: tuple[str, ...]
    """The opponents' names, weakest first."""
    climbed: int
    """How many rungs the player has ever climbed."""
    place: int
    """The number of rungs that are below the player now."""

    @property
    def next(self) -> str:
        return self.rungs[min(self.place, len(self.rungs) - 1)]

    @property
    def is_finished(self) -> bool:
        return self.place == len(self.rungs)


def rungs_of(board: Rules) -> tuple[str, ...]:
    return (*kind_of(board).rungs, "perfect")


@cache
def heights_on(board: Rules) -> dict[str, int]:
    """Map each opponent to the number of rungs that a player has climbed once they beat it."""
    rungs, opponents = rungs_of(board), kind_of(board).opponents
    heights = {
        name: sum(opponents[rung].rating <= figures.rating for rung in rungs[:-1])
        for name, figures in opponents.items()
    }
    heights |= {rung: height for height, rung in enumerate(rungs, 1)}
    return heights | dict.fromkeys(A_DRAW_IS_ENOUGH, len(rungs))


def ladder_after(board: Rules, games: Iterable[Played]) -> Ladder:
    """Return a player's ladder after these games.

    A win climbs the opponent's rung and all below it. Two losses in a row move the player down one.

    Against the strongest opponents, a draw is as good as a win. A loss to one who is
    above the next opponent changes nothing.
    """
    rungs, heights = rungs_of(board), heights_on(board)
    climbed = place = losses = 0
    for opponent, _, outcome, _ in games:
        height = heights[opponent]
        if outcome == "won" or (outcome == "drawn" and opponent in A_DRAW_IS_ENOUGH):
            climbed, place, losses = max(climbed, height), max(place, height), 0
        elif height <= place + 1:
            losses = losses + 1 if outcome == "lost" else 0
        if losses == LOSSES_TO_GO_DOWN:
            place, losses = max(0, min(place, len(rungs) - 1) - 1), 0
    return Ladder(rungs, climbed, place)
