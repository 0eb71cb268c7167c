"""Each sentence of a review is read back, and checked on strings against the plain minimax."""

import re
from functools import reduce
from itertools import product

import pytest

from engine import Board, Position, Solver, parse_layout
from engine.coach.reasons import expected_line
from engine.review.explanation import explain, explain_exactly, line_behind
from engine.review.study import Study
from engine.review.verdicts import Verdict, comment_in_game
from engine.rules.game import members
from engine.search.analysis import Value
from engine.search.budget import Budget
from engine.solving.solver import solved, solver_for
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

    def can_fork(board, side):
        return any(forks(board, each, side) for each in CELLS)

    def is_a_threat(line):
        return holds(played, line, me * 2 + "_") and cell in LINES[line]

    def blocks(line):
        return holds(layout, line, rival * 2 + "_") and cell in LINES[line]

    def blocked():
        [spot] = winning_cells(played, me)
        return after(played, spot)

    def open_lines(spot):
        lines = ({layout[each] for each in line} for line in LINES.values() if spot in line)
        return sum(not marks >= {"x", "o"} for marks in lines)

    def allows(side, place, clause):
        spot = CELLS.index(place)
        is_best = side.lower() == rival and spot in reference.best_moves(played)
        return is_best and is_true(played, spot, clause)

    def leads_to(steps, ending):
        board = played
        for step in steps.split(", "):
            spot = CELLS.index(step[2:])
            assert (step[0].lower(), spot) in product(
                reference.turn(board), reference.best_moves(board)
            )
            board = after(board, spot)
        end, length = values[cell]
        moves = f"{end.upper()} wins in {(length + 1) // 2} moves"
        return ending == ("it is a draw" if end == "d" else moves)

    best_end = reference.value(layout)[0]
    holding = [each for each, (end, _) in values.items() if end != rival]
    return {
        r"finishes the (.+)": lambda line: holds(played, line, me * 3) and cell in LINES[line],
        r"blocks the (\w+ \w+)": blocks,
        r"(?:blocks the (\w+ \w+) and )?makes a fork: two threats at once": lambda line: (
            (not line or blocks(line))
            and forks(layout, CELLS[cell], me)
            and values[cell] == (me, 3)
        ),
        r"is the only safe answer to a corner": lambda: (
            holding == [cell] and layout.count("_") == 8
        ),
        r"takes a corner, the safe answer to the center": lambda: (
            layout == "____x____" and cell in holding
        ),
        r"makes (.) block, and then comes a fork at the (.+)": lambda side, place: (
            side.lower() == rival and move_values(blocked())[CELLS.index(place)] == (me, 3)
        ),
        r"makes (.) block, so . has no time for a fork": lambda side: (
            can_fork(played, side.lower()) and len(winning_cells(blocked(), rival)) < 2
        ),
        r"stops (.) from making a fork at the (.+)": lambda side, place: (
            forks(layout, place, side.lower()) and not can_fork(played, rival)
        ),
        r"threatens to finish the (\w+ \w+)": is_a_threat,
        r"gets a fork ready at the ([a-z ]+)": lambda place: (
            forks(played, place, me) and not can_fork(layout, me)
        ),
        r"is on (\d) lines that someone can still win, and no cell is on more": lambda count: (
            int(count) == open_lines(cell) == max(map(open_lines, values))
        ),
        r"([^:]+), on the way to a sure win": lambda clause: (
            values[cell][0] == me and is_true(layout, cell, clause)
        ),
        r"holds out longest": lambda: (
            values[cell] == max(values.values()) and values[cell][0] == rival
        ),
        r"is the only move left": lambda: "_" not in played,
        r"is as good as any other move": lambda: len(set(values.values())) == 1,
        r"does not save the game": lambda: not holding,
        r"misses a (sure|faster) win": lambda kind: (
            best_end == me and values[cell][0] == {"sure": "d", "faster": me}[kind]
        ),
        r"misses a sure win, and (.+)": lambda clause: (
            best_end == me and is_true(layout, cell, clause)
        ),
        r"lets (.) play the ([a-z ]+), which (.+)": allows,
        r"loses: it (.+)": lambda clause: cell not in holding and is_true(layout, cell, clause),
        r"should lead to (.+), and (.+)": leads_to,
    }


USED = set()


def is_true(layout, cell, clause):
    tests = claims(layout, cell)
    [(wording, match)] = [(each, m) for each in tests if (m := re.fullmatch(each, clause))]
    USED.add(wording)
    return tests[wording](*match.groups())


def comment_on(analysis, cell):
    position = analysis.position
    following = Solver(position.board).analyse(position.play(cell), Budget(0))
    return comment_in_game(Study(analysis, 0), cell, Study(following, 0))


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
    for layout in reference.open_layouts():
        position = parse_layout(layout)
        for cell in reference.empty_cells(layout):
            after_it = Study(solved(position.play(cell)), 0)
            comment = comment_in_game(Study(solved(position), 0), cell, after_it)
            assert comment.verdict == expected_verdict(layout, cell), (layout, cell)
            could_be_better = comment.verdict.is_mistake or comment.verdict == Verdict.SLOWER_WIN
            assert comment.better in (reference.best_moves(layout) if could_be_better else [None])
            said = explain_exactly(position, cell)
            assert is_true(layout, cell, said.played.clause), (layout, cell, said)
            if could_be_better:
                assert is_true(layout, comment.better, said.better.clause), (layout, cell, said)
                assert not (said.better.idea and said.better.idea.in_move(position, cell))
    assert set(claims("_" * 9, 0)) == USED


def test_a_player_sees_five_labels():
    labels = {"", "winning", "best", "missed win", "mistake", "losing move"}
    assert {verdict.label for verdict in Verdict} == labels


def test_a_mistake_reads_as_a_sentence():
    position = parse_layout("x___o___x")
    said = explain_exactly(position, 2)
    assert str(said) == (
        "The top right lets X play the bottom left, which blocks the rising diagonal and makes a "
        "fork: two threats at once. The top middle was better: it makes X block, so X has no time "
        "for a fork."
    )
    assert (members(said.played.cells), said.played.line) == ([0, 3, 6, 7, 8], (6,))
    assert (members(said.better.cells), said.idea.lesson) == ([1, 4, 7], "stop-fork")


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
            if said.better is not None:
                assert truth.move_bounds[said.better] > truth.move_bounds[cell], said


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
    studies = Study(before, 0.2, (31,), if_played), 0, Study(following, after)
    comment = comment_in_game(*studies)
    assert comment.verdict.label == verdict
    assert bool(verdict) == bool(
        re.fullmatch(
            r"a1 loses ground: it should lead to O .+, and O is ahead\. e4 was probably better: "
            r"it makes an open two, which can grow to three\.",
            str(explain(*studies, comment)),
        )
    )


@pytest.mark.parametrize("name", ["5x5k4", "15x15k5", "ultimate"])
def test_an_expected_line_is_legal_and_is_what_the_words_say(name):
    moves, positions = random_game(name, 1)
    for position, cell in list(zip(positions, moves, strict=False))[2:8]:
        clause, _, _, line = expected_line(position, cell, Value(None, None))
        end = reduce(lambda each, move: each.play(move), (cell, *line), position)
        assert (
            re.findall(r"([XO]) (\w\d+)", clause)
            == [(end.mark_at(each).upper(), position.board.coordinate(each)) for each in line]
            != []
        )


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
