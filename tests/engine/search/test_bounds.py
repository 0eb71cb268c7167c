"""What may be said of a position when only bounds are known, and when a budget ends."""

from math import tanh

import pytest

from engine import parse_layout
from engine.search.alphabeta import Table
from engine.search.analysis import Analysis, Bounds
from engine.search.budget import Budget, OutOfTimeError
from engine.search.chances import chance_of_winning, outlook_of
from engine.search.game import DECIDED
from tests.support import position_of

X_TO_MOVE = parse_layout("xo_______")


@pytest.mark.parametrize(
    ("bounds", "value", "is_proven"),
    [
        ((2, 2), ("x", 5), True),
        ((1, 2), ("x", None), False),
        ((0, 2), (None, None), False),
        ((0, 0), ("d", 7), True),
        ((-1, 0), (None, None), False),
        ((-2, -1), ("o", None), False),
        ((-2, -2), ("o", 4), True),
    ],
)
def test_bounds_claim_no_more_than_they_show(bounds, value, is_proven):
    found = Bounds(*bounds).value(X_TO_MOVE)
    assert (found, found.proven) == (value, is_proven)


@pytest.mark.parametrize(
    ("own", "moves", "bounds", "best", "keeps", "knows_all"),
    [
        ((-3, 3), [(1, 1), (-1, 0)], (1, 1), [0], True, True),
        ((-3, 3), [(1, 1), (-1, 1)], (1, 1), [0], True, False),
        ((-3, 3), [(1, 1), (-1, 2)], (1, 2), [], True, False),
        ((0, 0), [(0, 2), (0, 0)], (0, 0), [0, 1], True, True),
        ((0, 0), [(-1, 2), (-1, 0)], (0, 0), [], False, False),
        ((1, 2), [(0, 2), (0, 2)], (1, 2), [], False, False),
        ((-3, 3), [(-2, -1), (-3, -1)], (-2, -1), [], True, False),
        ((-3, 3), [(0, 1), (-1, 0)], (0, 1), [0], False, False),
    ],
)
def test_a_position_and_its_moves_bound_each_other(own, moves, bounds, best, keeps, knows_all):
    analysis = Analysis(X_TO_MOVE, Bounds(*own), {n: Bounds(*e) for n, e in enumerate(moves)})
    assert (analysis.bounds, analysis.best_moves) == (bounds, best)
    assert (analysis.keeps_the_result, analysis.knows_all_best_moves) == (keeps, knows_all)


@pytest.mark.parametrize(
    ("bounds", "score", "outlook"),
    [
        ((1, 9), -500, 1),
        ((-9, -1), 500, -1),
        ((0, 0), 500, 0),
        ((0, 9), -500, 0),
        ((-9, 0), 500, 0),
        ((0, 9), 500, 0.98 * tanh(0.5)),
        ((-9, 0), -500, -0.98 * tanh(0.5)),
        ((-9, 9), DECIDED, 0.99),
        ((-9, 9), -DECIDED, -0.99),
        ((-9, 9), DECIDED - 1, 0.98),
    ],
)
def test_an_estimate_never_goes_against_a_proof_or_passes_for_one(bounds, score, outlook):
    assert outlook_of(Bounds(*bounds), score) == pytest.approx(outlook)
    assert [*map(chance_of_winning, (-1, 0, 0.5))] == [0, 50, 75]


def test_a_draw_on_ultimate_is_proven_without_a_length():
    value = Bounds(0, 0).value(position_of("e5", "ultimate"))
    assert (value, value.proven) == (("d", None), True)


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


def test_a_tighter_limit_holds_only_inside_its_block_and_never_outlasts_the_whole():
    budget = Budget(10, 100, clock := Clock())
    budget.nodes = 50
    for limit, spend in (({"nodes": 5}, (5, 0)), ({"seconds": 2}, (0, 2))):
        with budget.at_most(**limit):
            assert not budget.is_spent
            budget.nodes, clock.now = budget.nodes + spend[0], clock.now + spend[1]
            assert budget.is_spent
        assert not budget.is_spent
    for nodes, now in ((100, 102), (55, 110)):
        budget.nodes, clock.now = nodes, now
        with budget.at_most(99, 999):
            assert budget.is_spent


def test_stopping_a_budget_stops_the_one_that_was_made_from_it():
    budget = Budget()
    budget.nodes, fresh = 7, budget.afresh()
    assert (fresh.nodes, fresh.is_spent, budget.is_endless) == (0, False, True)
    assert (Budget(nodes=9).is_endless, Budget(9).is_endless) == (False, False)
    budget.stop()
    with pytest.raises(OutOfTimeError):
        list(iter(fresh.count_node, "never"))


def test_a_table_keeps_the_newer_entry_and_one_older_generation():
    table = Table(4)
    for key, lower in ((1, 0), (2, 0), (1, 3), (3, 0)):
        table.store(key, lower, 5)
    assert [table.narrow(key, -9, 4) for key in (1, 2, 4)] == [(3, 4), (0, 4), (-9, 4)]
