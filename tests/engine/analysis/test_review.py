"""Each sentence of a review is read back, and checked on strings against the plain minimax."""

import re
from functools import reduce

import pytest

from engine import Board, Position, Solver, parse_layout
from engine.analysis.review import Verdict, comment_on, explain, grade, with_hindsight
from engine.rules.notation import parse_cell
from engine.search.budget import Budget
from engine.search.solver import solved, solver_for
from tests import reference
from tests.reference import after, move_values, winning_cells
from tests.support import CAT, O_WINS, X_WINS, match_of

CELLS = (
    *("upper-left", "upper-middle", "upper-right", "middle-left", "center"),
    *("middle-right", "lower-left", "lower-middle", "lower-right"),
)
LINES = {
    "top row": (0, 1, 2),
    "middle row": (3, 4, 5),
    "bottom row": (6, 7, 8),
    "left column": (0, 3, 6),
    "middle column": (1, 4, 7),
    "right column": (2, 5, 8),
    "falling diagonal": (0, 4, 8),
    "rising diagonal": (2, 4, 6),
}


def claims(layout, cell):
    """For each wording, a test of whether it is true of this move."""
    me = reference.turn(layout)
    rival, played, values = "o" if me == "x" else "x", after(layout, cell), move_values(layout)

    def holds(board, line, marks):
        return sorted(board[each] for each in LINES[line]) == sorted(marks)

    def forks(board, place, side):
        spot = CELLS.index(place)
        return board[spot] == "_" and len(winning_cells(after(board, spot, side), side)) > 1

    def wins_by_fork(board, place, side):
        spot = CELLS.index(place)
        return forks(board, place, side) and move_values(board)[spot] == (side, 3)

    return {
        r"completes the (.+)": lambda line: holds(played, line, me * 3) and cell in LINES[line],
        r"blocks the (\w+ \w+)( and makes a fork)?": lambda line, fork: (
            holds(layout, line, rival * 2 + "_")
            and cell in LINES[line]
            and (not fork or wins_by_fork(layout, CELLS[cell], me))
        ),
        r"makes a fork: two threats at once": lambda: wins_by_fork(layout, CELLS[cell], me),
        r"fills the last cell": lambda: "_" not in played,
        r"forces a win in (\d)": lambda moves: values[cell] == (me, int(moves)),
        r"loses, but holds out longest": lambda: (
            values[cell] == max(values.values()) and values[cell][0] == rival
        ),
        r"threatens the (.+)": lambda line: (
            holds(played, line, me * 2 + "_") and cell in LINES[line]
        ),
        r"stops a fork at (.+)": lambda place: (
            forks(layout, place, rival) and not any(forks(played, each, rival) for each in CELLS)
        ),
        r"takes the cell where (.) would fork": lambda side: (
            side == rival.upper() and forks(layout, CELLS[cell], rival)
        ),
        r"holds the draw": lambda: values[cell][0] == "d",
        r"is the only move that holds the draw": lambda: (
            [each for each, (final_state, _) in values.items() if final_state != rival] == [cell]
        ),
        r"does not complete the (.+) at (.+)": lambda line, place: (
            holds(played, line, me * 2 + "_")
            and CELLS.index(place) in set(LINES[line]) & set(reference.empty_cells(played))
        ),
        r"misses a fork at (.+)": lambda place: wins_by_fork(layout, place, me),
        r"misses a win in (\d) that starts at (.+)": lambda moves, place: (
            values[CELLS.index(place)] == (me, int(moves))
        ),
        r"does not block the (.+)": lambda line: holds(played, line, rival * 2 + "_"),
        r"allows a fork at (.+)": lambda place: wins_by_fork(played, place, rival),
        r"forces a block that makes a fork at (.+)": lambda place: (
            winning_cells(played, me) == [CELLS.index(place)] and wins_by_fork(played, place, rival)
        ),
        r"lets (.) force a win in (\d)": lambda side, moves: (
            reference.value(played) == (side.lower(), int(moves))
        ),
    }


def expected_verdict(layout, cell):
    me, played, best = reference.turn(layout), move_values(layout)[cell], reference.value(layout)
    if played == best:
        return Verdict.BEST
    if played[0] == best[0]:
        return Verdict.SLOWER_WIN if best[0] == me else Verdict.FASTER_LOSS
    return Verdict.MISSED_WIN if played[0] == "d" else Verdict.LOSING_MOVE


def test_every_verdict_and_sentence_on_3x3_is_true():
    used = set()
    for layout in reference.open_layouts():
        for cell in reference.empty_cells(layout):
            comment, tests = comment_on(solved(parse_layout(layout)), cell), claims(layout, cell)
            assert comment.verdict == expected_verdict(layout, cell), (layout, cell)
            assert comment.better in (
                reference.best_moves(layout) if comment.verdict.is_mistake else [None]
            )
            for clause in comment.reason.split(", and "):
                [(wording, match)] = [
                    (each, m) for each in tests if (m := re.fullmatch(each, clause))
                ]
                assert tests[wording](*match.groups()), (layout, cell, clause)
                used.add(wording)
    assert used == set(claims("_" * 9, 0))


def test_a_mistake_reads_as_a_sentence():
    position = parse_layout("x___o___x")
    sentence = explain(position, 2, comment_on(solved(position), 2))
    assert sentence == (
        "Upper-right forces a block that makes a fork at lower-left. Better: upper-middle."
    )


def test_an_unproven_move_is_not_called_best_and_hindsight_can_condemn_it():
    board = Board(6, 5, 4)
    solver, position = Solver(board), Position(board).play(14)
    hurried = solver.analyse(position, Budget(0))
    assert comment_on(hurried, 0).verdict == Verdict.UNPROVEN
    wiser = with_hindsight(hurried, 0, solver.analyse_for_best_move(position.play(0)))
    assert comment_on(wiser, 0).verdict == Verdict.LOSES


@pytest.mark.parametrize("nodes", [100, 400, 1000, 3000])
def test_what_is_said_under_a_partial_proof_is_true(nodes):
    board = Board(5, 5, 4)
    for opening in ((12, 0), (6, 4), (12, 1, 0)):
        position = reduce(Position.play, opening, Position(board))
        truth = solver_for(board).analyse(position)
        partial = Solver(board).analyse(position, Budget(nodes=nodes))
        for cell in position.legal_moves:
            said, true = comment_on(partial, cell), comment_on(truth, cell)
            assert said.verdict in (true.verdict, Verdict.UNPROVEN, Verdict.LOSES)
            assert said.verdict != Verdict.LOSES or truth.move_bounds[cell].upper < 0
            named = re.findall(r"misses .*? at (\w\d)", said.reason)
            for better in {said.better, *(parse_cell(board, name) for name in named)} - {None}:
                assert truth.move_bounds[better] > truth.move_bounds[cell], said


def test_a_grade_counts_the_persons_moves_that_kept_the_outcome():
    assert grade(match_of(CAT), Budget()) == (5, 5)
    assert grade(match_of(O_WINS), Budget()) == (3, 2)
    assert grade(match_of(X_WINS, "casual", "human"), Budget()) == (2, 1)
