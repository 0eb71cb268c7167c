"""A review agrees with itself, however little of it is proven."""

from random import Random

import pytest

from engine import parse_board
from engine.opponents.player import duel
from engine.opponents.roster import COMPUTERS
from engine.review.judgement import Judgement
from engine.review.study import study
from engine.review.verdicts import Verdict
from engine.rules.match import PERSON, Match
from engine.search.budget import Budget
from engine.solving.solver import solver_for
from tests.support import match_of

LOST_LATE = (
    "i9 h7 d1 a3 b8 d4 c1 g2 a6 c7 h3 e7 f1 g3 c8 g4 a1 b1 f3 h8 d6 a7 b2 f4 g1 c3 h9 e9 f8 i4 i3 "
    "g7 a2 a5 c4 h2 e4 e3 e8 e6 d8 b4 e2 e5 d5 c5 h5 f6 g9 b7 c2 h4 b5 i2"
)


def studied_unevenly(match, rng):
    """In any order, and with budgets that leave neighbours differently sure."""
    solver_for.cache_clear()
    judgement, played = Judgement(match), dict(zip(match.positions, match.moves, strict=False))
    for position in rng.sample(match.positions, len(match.positions)):
        budget = Budget(nodes=rng.choice([1, 30, 100, 600]))
        judgement.learn([study(position, budget, played.get(position))])
    return judgement


def assert_consistent(judgement):
    match, comments = judgement.match, judgement.comments()
    known = [judgement.study_of(position).analysis for position in match.positions]
    for before, cell, after in zip(known, match.moves, known[1:], strict=False):
        assert before.bounds.lower <= before.bounds.upper
        if not after.position.result:
            assert before.move_bounds[cell] == after.bounds.negated()
    if (decisive := judgement.decisive_ply()) is not None:
        assert known[decisive].move_bounds[match.moves[decisive]].upper < 0
        assert all(comment.better_is_proven for comment in comments[decisive + 2 :: 2])
        if decisive > 1 and comments[decisive - 2].verdict == Verdict.LOSES:
            assert comments[decisive - 1].verdict.is_mistake


@pytest.mark.parametrize("name", ["3x3", "4x4k3", "5x5k4", "7x7k5", "9x9k5", "ultimate"])
def test_what_is_proven_at_one_move_holds_for_the_moves_around_it(name):
    board, rng = parse_board(name), Random(name)
    for _ in range(3):
        moves = duel(board, COMPUTERS["level2"], COMPUTERS["level3"], rng, Budget()).moves
        assert_consistent(studied_unevenly(Match.start(board, PERSON, PERSON, moves), rng))


def test_the_turning_point_is_the_first_move_that_is_proven_to_lose():
    match = match_of(LOST_LATE, o="human", board="ultimate")
    judgement = Judgement(match)
    for position, cell in zip(match.positions[::-1], (None, *match.moves[::-1]), strict=True):
        nodes = 60_000 if position.ply >= 46 else 1
        judgement.learn([study(position, Budget(nodes=nodes), cell)])
    assert_consistent(judgement)
    assert judgement.comments()[46].verdict in (Verdict.LOSES, Verdict.THE_LOSING_MOVE)
    assert judgement.turning_point() == 46
