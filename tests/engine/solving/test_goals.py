"""Winning or holding out within so many moves, against the plain minimax."""

from functools import reduce
from math import inf

import pytest

from engine import Position, Solver, parse_layout
from engine.search.budget import Budget, OutOfTimeError
from engine.solving.goals import GoalProver
from engine.solving.solver import most_stubborn
from tests import reference
from tests.support import position_of

LAYOUTS = reference.open_layouts()[::23]


def reaches(value, me, goal, within):
    winner, moves = value
    is_in_time = winner != "d" and moves <= within
    return is_in_time and winner == me if goal == "win" else not is_in_time or winner == me


@pytest.mark.parametrize("goal", ["win", "hold"])
def test_the_moves_that_reach_a_goal(goal):
    prover = GoalProver(Budget())
    for layout in LAYOUTS:
        position, values = parse_layout(layout), reference.move_values(layout)
        for within in range(1, 8):
            right = [c for c in values if reaches(values[c], position.turn, goal, within)]
            assert sorted(prover.forcing_moves(position, goal, within)) == right, (layout, within)
            assert prover.can_force(position, goal, within) == bool(right)


def test_the_soonest_win_the_longest_defence_and_the_line_between_them():
    prover = GoalProver(Budget())
    for layout in LAYOUTS:
        position, (winner, moves) = parse_layout(layout), reference.value(layout)
        if winner == position.turn:
            assert [prover.soonest_win(position, n) for n in (moves - 1, moves)] == [None, moves]
            line = prover.winning_line(position, 7)
            assert (len(line), reduce(Position.play, line, position).result) == (moves, winner)
        elif winner != "d":
            assert prover.longest_defence(position, moves) in reference.best_moves(layout)


def test_a_question_that_the_budget_does_not_reach_is_never_answered():
    with pytest.raises(OutOfTimeError):
        GoalProver(Budget(nodes=5)).can_force(position_of("e5 d4 f4", "9x9k5"), "win", 15)


def test_of_moves_that_lose_alike_a_block_comes_first_and_then_a_threat():
    assert most_stubborn(parse_layout("x_x_o_o_x"), [3, 1]) == [1]
    assert most_stubborn(parse_layout("xo_______"), [5, 3, 7]) == [3]
    assert most_stubborn(parse_layout("xo_______"), [7, 5]) == [7]


def test_the_outlook_is_xs_whoever_is_to_move():
    layouts = {"xx_oo____": 1, "xx_oo_x__": -1, "xo__x____": 1, "xxxoo____": 1, "xx_ooox__": -1}
    for layout, outlook in (layouts | {"____x____": 0, "xoxxoooxx": 0}).items():
        position = parse_layout(layout)
        assert Solver(position.board).advise(position, Budget(nodes=inf)).outlook == outlook


def test_each_question_gets_as_many_moves_as_it_asks_for():
    position = position_of("h8 i9 g9", "15x15")
    answers = {
        question: Solver(position.board).ask(position, question, Budget(nodes=600))
        for question in ("a move to play", "the best few moves")
    }
    assert [len({*each.cells}) for each in answers.values()] == [1, 3]
    assert not any(each.proven for each in answers.values())
    *_, last = Solver(position.board).think(position, Budget(nodes=600))
    assert last.cells == answers["the best few moves"].cells
