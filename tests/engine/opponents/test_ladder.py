import pytest

from engine import parse_board
from engine.games import PRESETS, kind_of
from engine.opponents.ladder import ladder_after, rungs_of
from engine.opponents.rating import Played


def after(games, board="3x3"):
    """Such as `won level2, lost perfect`."""
    pairs = (each.split() for each in games.split(",") if each)
    return ladder_after(parse_board(board), (Played(name, "x", outcome) for outcome, name in pairs))


@pytest.mark.parametrize("name", [board.name for board in PRESETS])
def test_no_rung_is_rated_below_the_one_before_it(name):
    board = parse_board(name)
    ratings = [kind_of(board).opponents[rung].rating for rung in rungs_of(board)]
    assert ratings == sorted(ratings)


def test_levels_that_play_alike_share_no_ladder():
    assert rungs_of(parse_board("4x4k4")) == ("level1", "level2", "perfect")
    assert rungs_of(parse_board("3x3"))[3:6] == ("level4", "classic", "level5")


@pytest.mark.parametrize(
    ("games", "upcoming", "climbed"),
    [
        ("", "level1", 0),
        ("lost perfect, lost perfect, lost level1", "level1", 0),
        ("won level2", "level3", 2),
        ("won casual", "level2", 1),
        ("won level3, won level1", "level4", 3),
        ("won level3, lost level4", "level4", 3),
        ("won level3, lost level4, lost level4", "level3", 3),
        ("won level3, lost level4, drawn level4, lost level4", "level4", 3),
        ("won level3, lost level6, lost perfect", "level4", 3),
        ("drawn perfect", "perfect", 8),
        ("drawn perfect, lost perfect, lost perfect", "level6", 8),
    ],
)
def test_the_next_opponent_follows_the_results(games, upcoming, climbed):
    assert (after(games).next, after(games).climbed) == (upcoming, climbed)
