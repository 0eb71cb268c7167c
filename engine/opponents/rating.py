"""A player's rating on one board.

It is Glickman's Glicko system, taken one game at a time, against opponents whose ratings are known.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from math import log
from typing import NamedTuple

from engine.opponents.measured import MEASURED, Measured
from engine.rules.game import Outcome, Rules, Side
from engine.rules.in_a_row import Board
from engine.rules.notation import parse_board

FIRST_LEVEL = "level2"
FIRST_DEVIATION, LEAST_DEVIATION = 500, 60
"""How unsure a rating is. It never becomes certain, so that it follows a player who improves."""
LARGEST_STEP, LOWEST_RATING = 200, 100
PROVISIONAL_GAMES = 10
SCORES = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
Q = log(10) / 400


class Played(NamedTuple):
    """A rated game, as the person sees it."""

    opponent: str
    side: Side
    outcome: Outcome


class Rating(NamedTuple):
    exact: float
    variance: float = FIRST_DEVIATION**2
    games: int = 0

    @property
    def points(self) -> int:
        return round(self.exact)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@cache
def measured_on(board: Rules) -> Measured:
    """A board that was not measured borrows from the one that is most like it."""
    if board.name in MEASURED or not isinstance(board, Board):
        return MEASURED[board.name]
    others = [each for each in map(parse_board, MEASURED) if isinstance(each, Board)]
    nearest = min(others, key=lambda each: (abs(each.k - board.k), abs(each.size - board.size)))
    return MEASURED[nearest.name]


def first_rating(board: Rules) -> Rating:
    return Rating(measured_on(board).ratings[FIRST_LEVEL])


def expected_score(lead: float) -> float:
    return float(1 / (1 + 10 ** (-lead / 400)))


def ratings_after(board: Rules, start: Rating, games: Iterable[Played]) -> list[Rating]:
    """`start`, and then the rating after each of these games."""
    opponents, first_move = measured_on(board)

    def after(rating: Rating, game: Played) -> Rating:
        head_start = first_move[game.opponent] * (1 if game.side == "x" else -1)
        expected = expected_score(rating.exact + head_start - opponents[game.opponent])
        variance = 1 / (1 / rating.variance + Q * Q * expected * (1 - expected))
        step = Q * variance * (SCORES[game.outcome] - expected)
        exact = max(LOWEST_RATING, rating.exact + max(-LARGEST_STEP, min(step, LARGEST_STEP)))
        return Rating(exact, max(variance, LEAST_DEVIATION**2), rating.games + 1)

    return list(accumulate(games, after, initial=start))
