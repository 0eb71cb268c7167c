import pytest

from engine import GameError, parse_layout
from engine.rules.notation import parse_cell
from engine.rules.ultimate import ULTIMATE
from tests import reference
from tests.support import match_of, position_of, random_game


def test_the_published_counts_of_sequences():
    level, counts = [ULTIMATE.start], []
    for _ in range(4):
        level = [position.play(cell) for position in level for cell in position.legal_moves]
        counts.append(len(level))
    counts.append(sum(len(position.legal_moves) for position in level))
    assert counts == [81, 720, 6336, 55_080, 473_256]


def test_whole_games_follow_the_plain_rules():
    results = set()
    for seed in range(40):
        moves, positions = random_game("ultimate", seed)
        for cell, position in zip(moves, positions[1:], strict=True):
            assert position.result == reference.ultimate_result(position.layout)
            sent_to = reference.board_and_place(cell)[1]
            if not position.result:
                assert position.legal_moves == reference.ultimate_moves(position.layout, sent_to)
        results.add(positions[-1].result)
    assert results == {"x", "o", "d"}


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("e5 a1", "move 2 is a1, but the move must be in the center board"),
        ("e5 e5", "e5 is taken"),
        ("d4 b2 e4 e2 f4 h2 e5", "the center board is closed"),
    ],
)
def test_an_illegal_move_says_why(moves, cause):
    with pytest.raises(GameError, match=cause):
        position_of(moves, "ultimate")


def test_a_layout_is_not_enough():
    with pytest.raises(GameError, match="--moves"):
        parse_layout("_" * 81, ULTIMATE)


BLOCKED = (
    "i1 g1 a1 c2 h4 e2 f6 i7 g3 a9 b7 d1 b2 f4 i3 g7 a2 a4 c3 h8 e6 f9 i9 h9 d7 i4 i2 h5 d6 a7 "
    "a5 b5 e9 e8 h6 d9 c7 c4 g8 c6 h7 f3 i8 i6 g9 a8"
)


def test_it_is_a_cat_as_soon_as_no_line_of_boards_is_left():
    before, last = BLOCKED.rsplit(" ", 1)
    match = match_of(before, o="human", board="ultimate")
    assert (match.position.is_dead, match.play(parse_cell(ULTIMATE, last)).result) == (False, "d")


def test_a_stored_game_that_went_on_after_that_still_opens():
    position, moves = position_of(BLOCKED, "ultimate"), BLOCKED
    while not position.result:
        moves += f" {ULTIMATE.coordinate(position.legal_moves[0])}"
        position = position.play(position.legal_moves[0])
    assert match_of(moves, o="human", board="ultimate").result == "d"


def test_no_game_is_won_after_it_was_called_dead():
    games = [random_game("ultimate", seed)[1] for seed in range(150)]
    dead = [game for game in games if any(position.is_dead for position in game)]
    assert {game[-1].result for game in dead} == {"d"}
