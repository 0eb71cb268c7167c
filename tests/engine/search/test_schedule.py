"""Counted in nodes, which are the same on every machine."""

from itertools import count

import pytest

from engine import Solver, parse_board
from engine.search.alphabeta import Table
from engine.search.budget import Budget
from engine.search.root import Root
from engine.search.ultimate import ULTIMATE_SEARCH
from tests.support import position_of


def nodes_to_answer(position, question, limit):
    budget = Budget(nodes=limit)
    assert Solver(position.board).ask(position, question, budget).proven
    return budget.nodes


@pytest.mark.parametrize(
    ("board", "moves", "question"),
    [
        ("5x5k4", "", "value and a best move"),
        ("6x5k4", "", "value and a best move"),
        ("9x9k4", "", "value and a best move"),
        ("5x5k4", "c3 a1", "all best moves"),
        ("5x4k4", "b2", "every move"),
    ],
)
def test_a_larger_limit_never_makes_an_answer_come_later(board, moves, question):
    position = position_of(moves, board)
    needed = nodes_to_answer(position, question, 10**9)
    assert nodes_to_answer(position, question, needed + 50) == needed
    assert nodes_to_answer(position, question, float("inf")) <= needed


def test_where_a_proof_is_in_reach_a_limit_costs_little():
    position, question = position_of("", "5x5k4"), "value and a best move"
    unlimited = nodes_to_answer(position, question, float("inf"))
    assert nodes_to_answer(position, question, 10**9) < 1.2 * unlimited


def test_one_hard_move_does_not_keep_the_easy_ones_from_being_proven():
    position = position_of("d5 a1 e5 i1 f5", "9x9k5")
    values = Solver(position.board).analyse(position, Budget(nodes=2000)).moves.values()
    assert sum(value.final_state == "x" for value in values) > 70
    assert not all(value.proven for value in values)


@pytest.mark.parametrize(("building", "is_spent"), [(0.25, False), (1, True)])
def test_only_a_short_time_for_building_tables_is_given_back_to_the_search(building, is_spent):
    """The clock moves by a step each time it is read, and it is read on both sides of that work."""
    budget = Budget(2.5 * building, clock=count(step=building).__next__)
    Root(parse_board("ultimate").start, ULTIMATE_SEARCH, Table(), budget)
    assert budget.is_spent == is_spent
