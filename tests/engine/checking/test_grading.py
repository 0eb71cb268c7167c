"""The rules of `ttt`, on runs that are made up from the plain minimax."""

from contextlib import suppress
from random import Random

import pytest

from engine import parse_layout
from engine.checking import ttt
from engine.checking.audit import audit
from engine.checking.checks import ASSIGNMENTS, Check, positions_in_order, walk_games
from engine.checking.ttt import Grading, Run
from engine.opponents.roster import COMPUTERS
from engine.rules.game import other
from engine.rules.in_a_row import STANDARD
from engine.rules.notation import replay
from engine.search.budget import OutOfTimeError
from tests import reference

TRAP = "x___o___x"


@pytest.fixture
def few_positions(monkeypatch):
    spoiled = (TRAP, "xoxxo____", "xox_o_x__", "xo__x____", "____x____", "xxxoo____", "_________")
    some = [*positions_in_order()[:760:10], *map(parse_layout, spoiled)]
    monkeypatch.setattr(ttt, "positions_in_order", lambda: some)


def graded(spoil, most_runs=99_999):
    rng, runs = Random(1), iter(range(most_runs))

    def run(layout):
        if next(runs, None) is None:
            raise OutOfTimeError
        move = rng.choice(reference.best_moves(layout) or [-1])
        final_state, moves_to_end = reference.value(layout)
        children = sorted(reference.after(layout, cell) for cell in reference.move_values(layout))
        node = {"endState": reference.result(layout), "best_move": move, "children": children}
        node |= {"final_state": final_state, "moves_to_end": moves_to_end}
        return spoil(Run(layout, lines=[str(move), "a", "b"], digits=str(move), node=node))

    grading = Grading(run, 2, None)
    with suppress(OutOfTimeError):
        grading.go()
    return grading.checks


def named(checks, passed):
    return {name for name, check in checks.items() if check.passed is passed}


def moving(run, cell):
    return run._replace(lines=[str(cell), "a", "b"], digits=str(cell))


def on(layout, change):
    return lambda run: change(run) if run.layout == layout else run


def with_node(**fields):
    return lambda run: run._replace(node=run.node | fields)


def first_best(run):
    return moving(run, min(reference.best_moves(run.layout), default=-1))


@pytest.mark.parametrize(
    ("spoil", "failing"),
    [
        (on(TRAP, lambda run: run._replace(digits="")), {"answer_file"}),
        (
            on("xoxxo____", lambda run: run._replace(error="raised KeyError", node=None)),
            {"answer_file"},
        ),
        (on(TRAP, lambda run: run._replace(lines=run.lines[:1])), {"answer_file"}),
        (on(TRAP, lambda run: run._replace(lines=[*run.lines, "c"])), {"answer_file"}),
        (on(TRAP, lambda run: run._replace(lines=["1 is best", "a", "b"])), {"answer_file"}),
        (on(TRAP, lambda run: run._replace(lines=["1", "a", "b"], digits="3")), {"answer_file"}),
        (on(TRAP, lambda run: run._replace(has_appended=True)), {"answer_file"}),
        (on("xoxxo____", lambda run: moving(run, 0)), {"legal"}),
        (on("xoxxo____", lambda run: moving(run, 9)), {"legal"}),
        (on("xoxxo____", lambda run: moving(run, -1)), {"legal"}),
        (on("xoxxo____", lambda run: moving(run, 5)), {"best_result"}),
        (on("____x____", lambda run: run._replace(cpu=2.0)), set()),
        (on(TRAP, lambda run: run._replace(too_slow=True, error="timed out")), {"in_time"}),
        (on("xxxoo____", lambda run: run._replace(error="exited", has_exited=True)), set()),
        (on("xxxoo____", with_node(endState="o")), {"final_boards"}),
        (on("xxxoo____", with_node(moves_to_end=1)), {"final_boards"}),
        (on(TRAP, with_node(endState="d")), {"final_boards"}),
        (on(TRAP, with_node(moves_to_end=5)), {"moves_to_end"}),
        (on(TRAP, lambda run: moving(run, 2)), {"best_result"}),
        (on("xox_o_x__", lambda run: moving(run, 3)), {"soonest_win"}),
        (on("xo__x____", lambda run: moving(run, 2)), {"latest_loss"}),
        (first_best, {"random_ties"}),
        (on("_________", lambda run: moving(run, 0)), {"random_ties"}),
        (on("_________", lambda run: moving(run, 4)), set()),
        (on("____x____", lambda run: run._replace(cpu=2.1)), {"in_time"}),
        (on("_________", lambda run: run._replace(cpu=9, node={"children": []})), set()),
        (on(TRAP, with_node(final_state="o", moves_to_end=99)), {"final_state", "moves_to_end"}),
        (on(TRAP, with_node(children=[])), {"children"}),
        (on("xxxoo____", with_node(best_move=None)), {"final_boards"}),
        (on("xxxoo____", lambda run: run._replace(error="raised IndexError")), {"final_boards"}),
    ],
)
def test_one_fault_fails_its_own_rules_and_no_others(few_positions, spoil, failing):
    assert named(graded(spoil), False) == failing


def test_the_simplest_board_is_shown():
    def spoil(run):
        swapped = {"x": "o", "o": "x"}.get(run.node["final_state"], "d")
        return on(TRAP, lambda run: moving(run, 2))(with_node(final_state=swapped)(run))

    checks = graded(spoil)
    assert checks["final_state"].simplest.layout.count("_") == 1
    assert (checks["final_state"].asked, checks["never_loses"].simplest[:3]) == (
        4520,
        (TRAP, [1, 3, 5, 7], 2),
    )


def test_every_rule_says_what_a_program_should_do():
    rules = [rule for assignment in ASSIGNMENTS.values() for rule in assignment.values()]
    assert [rule for rule in rules if " should " not in rule] == []


def test_a_rule_that_was_not_tried_on_every_kind_of_position_neither_passes_nor_fails(
    few_positions,
):
    checks = graded(on(positions_in_order()[0].layout, with_node(moves_to_end=1)), 30)
    assert (named(checks, True), named(checks, False)) == (set(), {"final_boards"})
    checks = graded(lambda run: run._replace(node=None))
    of_nodes = {"final_state", "moves_to_end", "children", "final_boards"}
    assert named(checks, None) == {"never_loses", *of_nodes}
    checks = graded(lambda run: run._replace(node=None) if run.move == -1 else run)
    assert named(checks, None) == {"never_loses", "final_boards"}


def test_a_right_program_passes_every_rule_on_every_position():
    checks = graded(lambda run: run)
    assert (named(checks, True), checks["final_boards"].asked) == ({*ASSIGNMENTS["ttt"]}, 5478)


def test_bad_play_is_found_despite_a_crash_and_the_lost_game_is_kept():
    def first_empty_cell(run):
        if "_" not in run.layout:
            return run._replace(error="raised ValueError")
        return run if run.move == -1 else moving(run, run.layout.index("_"))

    checks = graded(first_empty_cell)
    assert {"final_boards", "best_result", "never_loses"} <= named(checks, False)
    lost = checks["never_loses"].lost_game
    assert replay(STANDARD, lost.losing_line)[-1].result == other(lost.side)


@pytest.mark.parametrize("hangs", [2, 3])
def test_a_program_is_given_up_after_three_time_outs(few_positions, hangs):
    slow = (TRAP, "xoxxo____", "xox_o_x__")[:hangs]
    checks = graded(lambda run: run._replace(too_slow=run.layout in slow))
    assert checks["legal"].passed == (True if hangs < 3 else None)


def test_an_audit_lists_each_kind_of_slip_as_the_plain_minimax_sees_it():
    report, values = audit(COMPUTERS["random"], "o")["o"], {}
    for name in ("fatal_moves", "missed_wins", "slow_wins"):
        for position, cell, _ in getattr(report, name):
            best, move = (
                reference.value(position.layout),
                reference.move_values(position.layout)[cell],
            )
            values.setdefault(name, set()).add((best[0], move[0], best == move))
    assert values == {
        "fatal_moves": {("d", "x", False), ("o", "x", False)},
        "missed_wins": {("o", "d", False), ("o", "x", False)},
        "slow_wins": {("o", "o", False)},
    }


def test_the_lost_game_that_is_shown_is_the_shortest_of_either_side():
    reports = walk_games(check := Check(""), lambda position: position.legal_moves[:1])
    assert sorted(len(report.losing_line) for report in reports) == [5, 6]
    assert len(check.lost_game.losing_line) == 5
