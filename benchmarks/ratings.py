"""The opponents' ratings: `make bench-ratings`, or some boards with ARGS='3x3k3 ultimate'.

`catsgame match` plays the opponents who are near each other in strength. The ratings are those that
make the results likeliest, with level 1 at 600. Each also plays itself, to show what the
first move is worth at its strength. Copy a new board's figures into `engine/opponents/rating.py`.
A released board keeps those that it has, or people's ratings would jump.

With ARGS=--check, each level stands in for a player instead, to see how well 50 games rate it.
"""

import json
import subprocess
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations, pairwise, product
from math import log10
from random import Random
from statistics import mean

from benchmarks.report import show
from engine import parse_board
from engine.opponents.ladder import ladder_after
from engine.opponents.levels import LEVELS
from engine.opponents.player import duel
from engine.opponents.rating import (
    MEASURED,
    NAMES,
    Played,
    expected_score,
    first_rating,
    ratings_after,
)
from engine.opponents.roster import COMPUTERS, plays_on
from engine.rules.game import outcome_of
from engine.search.budget import Budget
from tests.terminal import CATSGAME

PAIRS = [
    *(
        (f"level{low}", f"level{high}")
        for low, high in combinations(range(1, 7), 2)
        if high - low < 3
    ),
    *(("random", "level1"), ("casual", "level1"), ("casual", "level2"), ("casual", "level3")),
    *(
        (name, level)
        for name in ("classic", "cunning", "perfect")
        for level in ("level5", "level6")
    ),
]
BELOW = {high: low for low, high in pairwise((*LEVELS, "perfect"))}
QUICK_LEVELS = ("level1", "level2", "level3")
LOWEST_LEVEL = 600
NODES = 3000
"""For `perfect`, so that the figures are the same on every machine. It usually has more."""


def games_for(board, pair):
    games = 600 if board.is_solved else 200 if board.size <= 30 else 100
    if pair[0] == pair[1] and pair[0] in QUICK_LEVELS:
        return 600
    return games if board.is_solved or "perfect" not in pair else 24


def play(board, pair):
    flags = f"--board {board.name} --games {games_for(board, pair)} --nodes {NODES} --seed 1 --json"
    return json.loads(subprocess.check_output([CATSGAME, "match", *flags.split(), *pair]))


def fit(results):
    """By gradient ascent. Each pair gets one more draw, so that a clean sweep stays finite."""
    ratings, first_move = dict.fromkeys((name for pair in results for name in pair), 0.0), 0.0
    for _ in range(5000):
        for (one, two), result in results.items():
            games, lead = result["games"] + 1, ratings[one] - ratings[two]
            as_x, as_o = expected_score(lead + first_move), expected_score(lead - first_move)
            surplus = (result["first"] - result["second"]) / 2 - games * (as_x + as_o - 1) / 2
            x_surplus = (result["x_wins"] - result["o_wins"]) / 2 - games * (as_x - as_o) / 2
            ratings[one] += 0.1 * surplus
            ratings[two] -= 0.1 * surplus
            first_move += 0.01 * x_surplus
    shift = LOWEST_LEVEL - ratings["level1"]
    return {name: int(round(each + shift, -1)) for name, each in ratings.items()}


@cache
def first_move_against_itself(board, name):
    result = play(board, (name, name))
    lead = (result["x_wins"] - result["o_wins"]) / (result["games"] + 1)
    return round(400 * log10((1 + lead) / (1 - lead)), -1)


def first_move_of(board, name):
    """People meet an opponent when they have just beaten the one below, so both count."""
    below = BELOW.get(name, name)
    return int(round(mean(first_move_against_itself(board, each) for each in (name, below)), -1))


def results_of(name, pair):
    """Of games that the ratings were not fitted on. The first of the pair is X."""
    board, players = parse_board(name), [COMPUTERS[level] for level in pair]
    seeds = range(300 if board.is_solved or {*pair} <= {*QUICK_LEVELS} else 40)
    return [duel(board, *players, Random(f"check {seed}"), Budget()).result for seed in seeds]


def check(board):
    """A new player has X against their next opponent. Each result is drawn from real games."""
    pairs, rng = list(product(LEVELS, repeat=2)), Random(1)
    with ProcessPoolExecutor() as pool:
        results = dict(zip(pairs, pool.map(partial(results_of, board.name), pairs), strict=True))

    def is_rated_well(level):
        games = []
        for _ in range(50):
            opponent = ladder_after(board, games).next
            if opponent not in LEVELS:  # Only the levels' games were played.
                opponent = "level4" if opponent == "classic" else "level6"
            games.append(
                Played(opponent, "x", outcome_of(rng.choice(results[level, opponent]), "x"))
            )
        rating = ratings_after(board, first_rating(board), games)[-1]
        return abs(rating.exact - MEASURED[board.name].ratings[level]) <= 100

    shares = [sum(is_rated_well(level) for _ in range(200)) / 200 for level in LEVELS]
    figure = " ".join(f"{share:.0%}" for share in shares)
    show(f"{board.name}: within 100 points", figure, "80%", min(shares) >= 0.8)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=list(MEASURED))
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    for board in map(parse_board, arguments.boards):
        if arguments.check:
            check(board)
            continue
        pairs = [pair for pair in PAIRS if plays_on(pair[0], board)]
        ratings = fit({pair: play(board, pair) for pair in pairs})
        in_order = tuple(ratings[name] for name in NAMES if name in ratings)
        first_move = tuple(first_move_of(board, name) for name in NAMES if name in ratings)
        print(f'"{board.name}": _measured({in_order}, {first_move}),', flush=True)


if __name__ == "__main__":
    main()
