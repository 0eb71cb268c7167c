from random import Random

import pytest

from engine import parse_board
from engine.games import PRESETS, kind_of
from engine.opponents.ladder import ladder_after
from engine.opponents.levels import LEVELS
from engine.opponents.rating import Played, Rating, expected_score, first_rating, ratings_after
from engine.opponents.roster import COMPUTERS

BOARD = parse_board("9x9k5")
OPPONENTS = kind_of(BOARD).opponents


def after(*games, start=None):
    played = (Played(*game) for game in games)
    return ratings_after(OPPONENTS, start or first_rating(OPPONENTS), played)[-1]


@pytest.mark.parametrize("name", [board.name for board in PRESETS])
def test_every_opponent_is_measured_on_every_preset(name):
    ratings = {
        each: figures.rating for each, figures in kind_of(parse_board(name)).opponents.items()
    }
    assert set(COMPUTERS) - set(ratings) == (set() if name == "3x3k3" else {"classic", "cunning"})
    assert ratings["random"] < ratings["level1"] < ratings["level3"] <= ratings["level6"]


def test_a_custom_board_borrows_from_the_preset_that_is_most_like_it():
    assert kind_of(parse_board("8x9k5")).opponents == OPPONENTS
    assert kind_of(parse_board("4x5k4")).opponents == kind_of(parse_board("4x4k4")).opponents


def test_a_result_moves_the_rating_by_how_surprising_it_was():
    start = Rating(OPPONENTS["level3"].rating, 75**2, 50)
    gains = [
        after((level, side, "won"), start=start).exact - start.exact
        for level, side in (("level1", "x"), ("level3", "x"), ("level3", "o"), ("level5", "o"))
    ]
    assert 0 < gains[0] < gains[1] < gains[2] < gains[3] < 33
    assert after(("level3", "x", "lost"), start=start).exact < start.exact


def test_ten_games_end_the_provisional_mark():
    draw = "level2", "x", "drawn"
    assert [after(*[draw] * count).is_provisional for count in (9, 10)] == [True, False]


@pytest.mark.parametrize("level", LEVELS)
def test_fifty_games_on_the_ladder_find_a_players_strength_four_times_in_five(level):
    """The results are drawn from the Elo model. `make bench-ratings` plays real games."""
    rng, strength, hits = Random(level), OPPONENTS[level].rating, 0
    for _ in range(100):
        games = []
        for _ in range(50):
            opponent = ladder_after(BOARD, games).next
            wins = rng.random() < expected_score(strength - OPPONENTS[opponent].as_o)
            games.append(Played(opponent, "x", "won" if wins else "lost"))
        hits += abs(after(*games).exact - strength) <= 100
    assert hits >= 80
