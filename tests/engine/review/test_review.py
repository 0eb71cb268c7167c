"""Each sentence of a review is read back, and checked on strings against the plain minimax."""

import re
from functools import reduce

import pytest

from engine import Board, Position, Solver, parse_layout
from engine.review.reasons import line_behind, threat_in
from engine.review.study import Study
from engine.review.verdicts import Verdict, comment_in_game, comment_on, explain
from engine.rules.game import members, winning_moves
from engine.rules.notation import parse_cell
from engine.search.budget import Budget
from engine.search.solver import solved, solver_for
from tests import reference
from tests.reference import after, move_values, winning_cells
from tests.support import CAT, O_WINS, X_WINS, judged, match_of, position_of, random_game

CELLS = (
    *("top left", "top middle", "top right", "middle left", "center"),
    *("middle right", "bottom left", "bottom middle", "bottom right"),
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

    def can_fork(board, side):
        return any(forks(board, each, side) for each in CELLS)

    def is_a_threat(line):
        return holds(played, line, me * 2 + "_") and cell in LINES[line]

    return {
        r"finishes the (.+)": lambda line: holds(played, line, me * 3) and cell in LINES[line],
        r"blocks the (\w+ \w+)( and makes two threats at once)?": lambda line, fork: (
            holds(layout, line, rival * 2 + "_")
            and cell in LINES[line]
            and (not fork or wins_by_fork(layout, CELLS[cell], me))
        ),
        r"makes two threats at once": lambda: wins_by_fork(layout, CELLS[cell], me),
        r"on the way to a sure win|starts a win that nobody can stop": lambda: (
            values[cell][0] == me
        ),
        r"holds out longest": lambda: (
            values[cell] == max(values.values()) and values[cell][0] == rival
        ),
        r"threatens to finish the (.+)": is_a_threat,
        r"stops (.) from making two threats at once": lambda side: (
            side == rival.upper() and can_fork(layout, rival) and not can_fork(played, rival)
        ),
        r"gets ready to make two threats at once": lambda: (
            can_fork(played, me) and not can_fork(layout, me)
        ),
        r"keeps the game even": lambda: values[cell][0] == "d",
        r"is the only move that does not lose": lambda: (
            [each for each, (final_state, _) in values.items() if final_state != rival] == [cell]
        ),
        r"does not finish the (.+) at the (.+)": lambda line, place: (
            holds(played, line, me * 2 + "_")
            and CELLS.index(place) in set(LINES[line]) & set(reference.empty_cells(played))
        ),
        r"misses two threats at once, at the (.+)": lambda place: wins_by_fork(layout, place, me),
        r"misses a (sure|faster) win, which starts at the (.+)": lambda kind, place: (
            values[CELLS.index(place)][0] == me and (values[cell][0] == me) == (kind == "faster")
        ),
        r"does not block the (.+)": lambda line: holds(played, line, rival * 2 + "_"),
        r"lets (.) make two threats at once, by playing the (.+)": lambda side, place: (
            side == rival.upper() and wins_by_fork(played, place, rival)
        ),
        r"loses: (.) now wins in (\d) moves": lambda side, moves: (
            values[cell] == (side.lower(), 2 * int(moves))
        ),
        r"does not save the game": lambda: all(end == rival for end, _ in values.values()),
        r"fills the last cell": lambda: "_" not in played,
    }


def expected_verdict(layout, cell):
    me, played, best = reference.turn(layout), move_values(layout)[cell], reference.value(layout)
    rival, cells = "o" if me == "x" else "x", reference.empty_cells(layout)
    if played[0] == me:
        return Verdict.WINNING if played == best else Verdict.SLOWER_WIN
    if best[0] == rival or reference.best_moves(layout) == cells:
        return Verdict.NO_CHOICE
    if played == best:
        return Verdict.BEST
    return Verdict.MISSED_WIN if played[0] == "d" else Verdict.LOSING_MOVE


def test_every_verdict_and_sentence_on_3x3_is_true():
    used = set()
    for layout in reference.open_layouts():
        for cell in reference.empty_cells(layout):
            comment, tests = comment_on(solved(parse_layout(layout)), cell), claims(layout, cell)
            assert comment.verdict == expected_verdict(layout, cell), (layout, cell)
            could_be_better = comment.verdict.is_mistake or comment.verdict == Verdict.SLOWER_WIN
            assert comment.better in (reference.best_moves(layout) if could_be_better else [None])
            for clause in re.split(r"\. It also |, (?=on the way)", comment.reason):
                [(wording, match)] = [
                    (each, m) for each in tests if (m := re.fullmatch(each, clause))
                ]
                assert tests[wording](*match.groups()), (layout, cell, clause)
                used.add(wording)
    assert used == set(claims("_" * 9, 0))


def test_a_player_sees_five_labels():
    labels = {"", "winning", "best", "missed win", "mistake", "losing move"}
    assert {verdict.label for verdict in Verdict} == labels


def test_a_mistake_reads_as_a_sentence():
    position = parse_layout("x___o___x")
    sentence = explain(position, 2, comment_on(solved(position), 2))
    assert sentence == (
        "The top right lets X make two threats at once, by playing the bottom left. "
        "The top middle was better."
    )


def test_an_unproven_move_is_not_called_best_and_hindsight_can_condemn_it():
    board = Board(6, 5, 4)
    solver, position = Solver(board), Position(board).play(14)
    hurried = solver.analyse(position, Budget(0))
    assert comment_on(hurried, 0).verdict == Verdict.UNPROVEN
    following = Study(solver.analyse_for_best_move(position.play(0)), 1)
    assert comment_in_game(Study(hurried, 0), 0, following).verdict == Verdict.LOSES


@pytest.mark.parametrize("nodes", [100, 400, 1000, 3000])
def test_what_is_said_under_a_partial_proof_is_true(nodes):
    board = Board(5, 5, 4)
    for opening in ((12, 0), (6, 4), (12, 1, 0)):
        position = reduce(Position.play, opening, Position(board))
        truth = solver_for(board).analyse(position)
        partial = Solver(board).analyse(position, Budget(nodes=nodes))
        for cell in position.legal_moves:
            said, true = comment_on(partial, cell), comment_on(truth, cell)
            is_moot = true.verdict == Verdict.NO_CHOICE
            weaker = (Verdict.UNPROVEN, Verdict.LOSES, Verdict.PASSES_UP_A_WIN)
            if true.verdict == Verdict.SLOWER_WIN:
                weaker += (Verdict.WINNING,)
            assert is_moot or said.verdict in (true.verdict, *weaker)
            if said.verdict == Verdict.PASSES_UP_A_WIN:
                assert max(0, truth.move_bounds[cell].upper) < truth.bounds.lower
            assert said.verdict != Verdict.LOSES or truth.move_bounds[cell].upper < 0
            named = re.findall(r"misses .*? at (\w\d)", said.reason)
            for better in {said.better, *(parse_cell(board, name) for name in named)} - {None}:
                assert truth.move_bounds[better] > truth.move_bounds[cell], said


def test_accuracy_counts_the_persons_moves_that_kept_the_outcome():
    assert judged(match_of(CAT)).accuracy() == (5, 5)
    assert judged(match_of(O_WINS)).accuracy() == (3, 2)
    assert judged(match_of(X_WINS, "casual", "human")).accuracy() == (2, 1)


@pytest.mark.parametrize(
    ("if_played", "after", "verdict"),
    [(-0.3, -0.4, "mistake"), (0.1, -0.4, ""), (-0.3, 0.1, "")],
)
def test_a_large_drop_that_two_searches_see_is_a_likely_mistake(if_played, after, verdict):
    position = position_of("e5 d4", "9x9k5")
    before, following = (
        Solver(position.board).analyse(each, Budget(0)) for each in (position, position.play(0))
    )
    comment = comment_in_game(Study(before, 0.2, (31,), if_played), 0, Study(following, after))
    assert comment.verdict.label == verdict
    assert explain(position, 0, comment).endswith(
        "O gets the upper hand. e4 was probably better."
    ) == bool(verdict)


@pytest.mark.parametrize("name", ["3x3", "5x5k4", "9x9k5", "ultimate"])
def test_every_threat_that_is_drawn_is_on_the_board(name):
    seen = set()
    for position in (each for seed in range(25) for each in random_game(name, seed)[1][-9:-1]):
        if (threat := threat_in(position)) is None:
            continue
        after = position.play(threat.cell)
        assert threat.side == position.turn
        assert (after.result == threat.side) != bool(threat.gaps)
        assert all(winning_moves(after.play(reply)) for reply in after.legal_moves)
        assert all(
            set(winning_moves(after.play(reply))) <= set(threat.gaps) for reply in after.legal_moves
        )
        for line in threat.lines if not position.board.regions else ():
            lacking = members(line & ~after.marks(threat.side))
            assert line in position.board.lines
            assert lacking in ([[gap] for gap in threat.gaps] or [[]])
        seen.add(bool(threat.gaps))
    assert seen == {True, False}


def test_the_line_behind_each_3x3_mistake_ends_as_the_numbers_say():
    for layout in reference.open_layouts()[::5]:
        position = parse_layout(layout)
        for cell, (end, length) in move_values(layout).items():
            if comment_on(solved(position), cell).verdict.is_mistake:
                line = line_behind(solved(position), cell, Budget())
                expected = (
                    (end, length) if end not in ("d", position.turn) else reference.value(layout)
                )
                assert (
                    reduce(Position.play, line.moves, position).result,
                    len(line.moves),
                ) == expected
                assert line.winner == expected[0]


def test_a_line_of_more_than_k_marks_is_named_whole():
    position = position_of("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1", "9x9k5")
    assert position.winning_line_name("x") == "the line a1 to f1"
