"""A player's rating on one board, and the level that matches it.

It is Glickman's Glicko system, taken one game at a time, against opponents whose ratings are known.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from math import log
from typing import NamedTuple

from engine.opponents.ladder import Played
from engine.opponents.levels import LEVELS
from engine.opponents.measured import MEASURED, Measured
from engine.rules.game import Rules
from engine.rules.in_a_row import Board
from engine.rules.notation import parse_board

AUTO = "auto"
"""Stands for the matched level, where an opponent is named."""
FIRST_LEVEL = "level2"
FIRST_DEVIATION, LEAST_DEVIATION = 500, 60
"""How unsure a rating is. It never becomes certain, so that it follows a player who improves."""
LARGEST_STEP, LOWEST_RATING = 200, 100
PROVISIONAL_GAMES = 10
OUT_OF_REACH = 200
"""An opponent who is this much stronger takes three points in four."""
SCORES = {"won": 1.0, "cat": 0.5, "lost": 0.0}
Q = log(10) / 400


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
    """`start`, and then the rating after each of these games that is rated."""
    opponents, first_move = measured_on(board)

    def after(rating: Rating, game: Played) -> Rating:
        head_start = first_move[game.opponent] * (1 if game.side == "x" else -1)
        expected = expected_score(rating.exact + head_start - opponents[game.opponent])
        variance = 1 / (1 / rating.variance + Q * Q * expected * (1 - expected))
        step = Q * variance * (SCORES[game.outcome] - expected)
        exact = max(LOWEST_RATING, rating.exact + max(-LARGEST_STEP, min(step, LARGEST_STEP)))
        return Rating(exact, max(variance, LEAST_DEVIATION**2), rating.games + 1)

    rated = (game for game in games if game.opponent in opponents and not game.assisted)
    return list(accumulate(rated, after, initial=start))


def matched_level(board: Rules, rating: Rating) -> str:
    opponents = measured_on(board).ratings
    return min(LEVELS, key=lambda level: abs(opponents[level] - rating.exact))


def easier_level(board: Rules, rating: Rating, opponent: str) -> str | None:
    """The matched level, if this opponent is out of the player's reach and that one is weaker."""
    opponents, level = measured_on(board).ratings, matched_level(board, rating)
    strength = opponents.get(opponent, 0)
    return (
        level if strength >= rating.exact + OUT_OF_REACH and strength > opponents[level] else None
    )
