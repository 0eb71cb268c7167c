"""What is read off the values of a game: verdicts, the loser, the key moments and the accuracy."""

from dataclasses import replace
from itertools import product

import pytest

from engine.review.comments import Assessment, Comment, Judgement, comment_on
from engine.review.explanation import Cause, explain
from engine.review.judge import judge, judge_move
from engine.review.remarks import remark_on
from engine.rules.game import other
from engine.rules.match import PERSON, Match
from engine.search.budget import Budget
from tests import reference
from tests.support import judged, match_of, position_of, random_game

TEN_MOVES = "a1 b1 c1 d1 e1 f1 g1 h1 i1 a3"


def story(match, *outlooks):
    """The outlooks are X's, in each position."""
    values = [Assessment(each * (-1) ** ply, 0) for ply, each in enumerate(outlooks)]
    return Judgement(match, tuple(map(comment_on, values, values[1:])))


def game(moves=10, **seats):
    return match_of(TEN_MOVES, board="9x9k5", **seats).rewound(moves)


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (0.25, -0.04, "good"),
        (0.25, -0.25, "mistake"),
        (0.5, 0.2, "mistake"),
        (-0.6, -0.79, "good"),
        (-0.6, -0.8, "mistake"),
        (-0.7, -0.8, "good"),
        (-0.79, -0.99, "mistake"),
        (-0.8, -1, "good"),
        (0.98, 0.9, "good"),
        (0.99, 0.98, "missed win"),
        (1, 0.99, "good"),
    ],
)
def test_each_verdict_begins_just_where_it_should(before, after, verdict):
    comment = comment_on(Assessment(before, 0), Assessment(-after))
    assert (comment.verdict, comment.loses) == (verdict, after <= -0.99)


def test_a_verdict_is_proven_only_by_two_proofs_or_by_a_proven_win_after_the_move():
    exact, guess = Assessment(0, 0, True), Assessment(0, 0)
    pairs = [(exact, exact), (exact, guess), (guess, exact), (guess, Assessment(-1, 0, True))]
    assert [comment_on(*pair).proven for pair in pairs] == [True, False, False, True]


def test_a_move_that_does_better_than_expected_costs_nothing():
    comment = comment_on(Assessment(0.1, 0), Assessment(-0.5))
    assert (comment.cost, comment.accuracy) == (0, 100)
    assert comment_on(Assessment(0.5, 0, if_played=-0.5), Assessment(-0.4)).cost == 0.1


def test_a_slip_has_the_better_line_and_the_line_that_punishes_it():
    comment = comment_on(Assessment(0, 1, line=(1, 2)), Assessment(1, 3, line=(3, 4)))
    assert (comment.better, comment.better_line, comment.refutation) == (1, (1, 2), (3, 4))


@pytest.mark.parametrize(
    ("before", "cost", "proven", "is_in_doubt"),
    [
        (0, 0.3, False, False),
        (0, 0.29, False, True),
        (-0.6, 0.4, False, False),
        (-0.61, 0.39, False, True),
        (-0.7, 0.1, True, False),
    ],
)
def test_a_better_move_is_in_doubt_if_it_gains_little_or_is_far_behind(
    before, cost, proven, is_in_doubt
):
    assert Comment("mistake", before, before - cost, cost, proven).is_in_doubt == is_in_doubt


def test_the_graph_is_xs_outlook_in_every_position():
    outlooks = [0.1, 0.2, -0.3, 0.4]
    assert story(game(3), *outlooks).outlooks == outlooks
    assert story(game(2), *outlooks[:3]).outlooks == outlooks[:3]
    assert (Judgement.blank(game(2)).outlooks, Judgement.blank(game(2)).is_whole) == (
        [0] * 3,
        False,
    )


@pytest.mark.parametrize(
    ("outlooks", "loser", "turning_point"),
    [
        ((0, 0, 1), "o", 1),
        ((0, 0, 1, 1), "o", 1),
        ((0, -1, -1), "x", 0),
        ((0, 0, 0, -0.99), "x", 2),
        ((0, 0, 0, -0.98), None, None),
    ],
)
def test_a_game_that_was_broken_off_is_lost_only_by_force(outlooks, loser, turning_point):
    judgement = story(game(len(outlooks) - 1), *outlooks)
    assert (judgement.loser, judgement.turning_point) == (loser, turning_point)


def test_the_turning_point_is_the_last_slip_after_which_the_loser_never_recovers():
    lost = game(7).resign("x")
    assert story(lost, 0, -0.5, -0.5, -1, -0.5, -1, -1, -1).turning_point == 4
    assert story(lost, 0, -0.5, 0, 0, 0, 0, 0, 0).turning_point is None
    slid = story(lost, 0, -0.25, -0.25, -0.45, -0.45, -0.72, -0.72, -0.85)
    assert (slid.decline, slid.turning_point, slid.costliest_step) == ([2, 4, 6], None, 4)


def test_a_game_that_slides_away_gets_its_costliest_step_as_the_turning_point(monkeypatch):
    lost, outlooks = game(5).resign("x"), (0, -0.25, -0.25, -0.53, -0.53, -0.79)
    lost = replace(lost, positions=(*lost.positions[:-1], lost.position._replace(result="o")))

    class Values:
        def __init__(self, *_):
            self.known = {5: Assessment(0.79, 0)}
            self.work_out = lambda ply: None

        def settle(self, ply):
            self.known[ply] = Assessment(outlooks[ply] * (-1) ** ply, 40)

    monkeypatch.setattr("engine.review.judge.Values", Values)
    *earlier, whole = judge(lost, Budget())
    assert [each.turning_point for each in earlier] == [None] * 4
    assert (whole.turning_point, whole.comments[2].better) == (2, 40)


def test_the_key_moments_are_the_turning_point_and_then_a_persons_costliest_slips():
    outlooks = (0, -0.4, 0.5, 0, 0.9, 0.3, 0.3, -0.3, 0, 0, 1)
    assert [*story(game(), *outlooks).slips("x")] == [0, 2, 4, 6]
    assert story(game(), *outlooks).key_moments == [4, 6, 9]
    assert story(game(o="human"), *outlooks).key_moments == [1, 3, 9]


@pytest.mark.parametrize("field", ["opening", "copied"])
def test_moves_that_were_given_or_copied_count_in_nobodys_accuracy(field):
    outlooks = (0, -0.5, 0, 0, 0)
    assert [story(game(4), *outlooks).accuracy(side) for side in "xo"] == [56, 56]
    for first_moves, accuracies in ((1, [100, 56]), (2, [100, 100]), (3, [None, 100])):
        judgement = story(replace(game(4), **{field: first_moves}), *outlooks)
        assert [judgement.accuracy(side) for side in "xo"] == accuracies


def test_the_worst_move_still_has_an_accuracy_and_a_small_cost_is_never_100():
    assert story(game(1), 1, -1).accuracy("x") == 1
    assert story(game(3), 0, 0, 0, -0.01).accuracy("x") == 98


@pytest.mark.parametrize(
    ("moves", "played", "verb", "idea", "lesson"),
    [
        ("a1 b2 b1", 8, "allowed", "win", "block"),
        ("a1 a2 b1 b2", 5, "missed", "win", "win"),
        ("a1 b2 c3", 2, "allowed", "fork", "stop-fork"),
        ("a1 c3 c1 b1", 5, "missed", "fork", "fork"),
    ],
)
def test_a_slip_has_the_cause_and_the_lesson_that_fit_it(moves, played, verb, idea, lesson):
    position = position_of(moves, "3x3")
    cause = explain(position, played, judge_move(position, played, Budget())).cause
    assert (cause, cause.to_learn(position.board).lesson) == (Cause(verb, idea), lesson)


@pytest.mark.parametrize(
    ("moves", "played", "remark"),
    [
        ("a1 b1 b2 c1", 3, "X missed the bottom right, which finishes"),
        ("a1 b1 b2 c1", 8, ""),
        ("a1 b1 b2", 2, "O missed the bottom right, which blocks"),
        ("a1 b1 b2", 8, ""),
        ("a1 b1 b2 c3 a3", 5, ""),
        ("a1 c3 c1 b1", 5, "X missed the bottom left, which makes a fork"),
    ],
)
def test_a_remark_names_the_most_urgent_thing_that_was_passed_over(moves, played, remark):
    said = remark_on(position_of(moves, "3x3"), played)
    assert (said.startswith(remark), bool(said)) == (True, bool(remark))


def test_a_won_line_is_played_to_its_end_and_any_other_for_five_moves():
    comments = judged(match_of("h8 c3 i8 c4 j8 c5 o1", board="15x15")).comments
    assert (len(comments[6].better_line), comments[6].before, comments[6].proven) == (3, 1, True)
    comment = judge_move(position_of("b2", "3x3"), 1, Budget())
    assert (len(comment.better_line), len(comment.refutation)) == (5, 5)


def test_a_game_that_was_given_up_while_it_was_still_open_has_no_turning_point():
    judgement = story(game(4).resign("x"), 0, -0.1, -0.1, -0.3, -0.3)
    assert (judgement.turning_point, judgement.costliest_step) == (None, None)


def test_whoever_resigns_a_game_that_is_not_lost_has_no_turning_point():
    for seed in range(20):
        moves, positions = random_game("3x3", seed)
        for ply, side in product(range(1, len(moves)), "xo"):
            match = Match.start(positions[0].board, PERSON, PERSON, moves[:ply]).resign(side)
            after_their_move = positions[ply - (positions[ply].turn == side)]
            was_lost = reference.value(after_their_move.layout)[0] == other(side)
            assert (judged(match).turning_point is not None) == was_lost, (moves, ply)
