import pytest

from engine import GameError, parse_layout
from engine.rules.ultimate import ULTIMATE
from tests import reference
from tests.support import position_of, random_game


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
