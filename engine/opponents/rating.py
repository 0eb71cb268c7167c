"""The ratings of the opponents, from `make bench-ratings`, and that of a player.

A player's is based on Glickman's Glicko system, taken one game at a time.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from math import log
from typing import NamedTuple

from engine.opponents.levels import LEVELS
from engine.rules.game import Outcome, Rules, Side
from engine.rules.in_a_row import Board
from engine.rules.notation import parse_board

NAMES = (*LEVELS, "random", "casual", "perfect", "classic", "cunning")
"""In the order of the figures. The last two play only on 3×3."""


class Measured(NamedTuple):
    ratings: dict[str, int]
    first_move: dict[str, int]
    """What it is worth to play X against each. Strong players make more of it than weak ones."""


def _measured(ratings: tuple[int, ...], first_move: tuple[int, ...]) -> Measured:
    return Measured(*(dict(zip(NAMES, figures, strict=False)) for figures in (ratings, first_move)))


MEASURED = {
    "3x3k3": _measured(
        (600, 660, 870, 950, 1000, 1030, 400, 770, 1080, 970, 1100),
        (150, 140, 60, 190, 70, 190, 100, 90, 0, 30, 0),
    ),
    "ultimate": _measured(
        (600, 770, 990, 1130, 1240, 1390, -20, 260, 1760), (30, 50, 40, 0, 30, 40, 50, 10, 0)
    ),
    "15x15k5": _measured(
        (600, 890, 1240, 1530, 1760, 1950, -290, 120, 2380),
        (40, 60, 70, 70, 100, 240, 10, 60, 530),
    ),
    "9x9k5": _measured(
        (600, 870, 1020, 1180, 1290, 1400, -290, 210, 1490), (70, 60, 20, 70, 40, 70, 30, 20, 0)
    ),
    "4x4k4": _measured(
        (600, 740, 750, 740, 760, 760, 400, 640, 760), (50, 0, 0, 30, 0, 0, 30, 20, 0)
    ),
    "5x5k4": _measured(
        (600, 850, 1000, 1060, 1150, 1270, -100, 470, 1370), (90, 90, 70, 70, 50, 340, 0, 60, 0)
    ),
    "6x5k4": _measured(
        (600, 880, 1010, 1120, 1260, 1410, -200, 410, 1600),
        (110, 110, 80, 130, 70, 300, 30, 0, 680),
    ),
    "7x7k5": _measured(
        (600, 850, 940, 960, 990, 1030, -280, 220, 1040), (60, 40, 10, 30, 0, -10, 40, 10, 0)
    ),
}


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
