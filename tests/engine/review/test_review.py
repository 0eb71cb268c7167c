"""Each sentence of a review is read back, and checked on strings against the plain minimax."""

import re
from functools import reduce
from random import Random

from engine import Position, parse_layout
from engine.coach.reasons import merit
from engine.review.explanation import explain
from engine.review.judge import judge_move
from engine.review.remarks import remark_on
from engine.rules.game import canonical_form
from engine.search.budget import Budget
from engine.solving.solver import solved
from tests import reference
from tests.reference import after, move_values, winning_cells
from tests.support import CAT, O_WINS, X_WINS, judged, match_of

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
    "diagonal from the top left": (0, 4, 8),
    "diagonal from the top right": (2, 4, 6),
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

    def are_in_line(spot, place, side):
        lines = (line for line in LINES.values() if {spot, CELLS.index(place)} <= {*line})
        return any({layout[each] for each in line} == {"_", side.lower()} for line in lines)

    holding = [each for each, (end, _) in values.items() if end != rival]
    return {
        r"finishes the (.+)": lambda line: holds(played, line, me * 3) and cell in LINES[line],
        r"blocks the (\w+ \w+|diagonal from the top \w+)": blocks,
        r"(?:blocks the (.+) and )?makes a fork: two threats at once": lambda line: (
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
        r"threatens to finish the (.+)": is_a_threat,
        r"gets a fork ready at the ([a-z ]+)": lambda place: (
            forks(played, place, me) and not can_fork(layout, me)
        ),
        r"is on (\d) lines that someone can still win, and no cell is on more": lambda count: (
            int(count) == open_lines(cell) == max(map(open_lines, values))
        ),
        r"([^:]+), on the way to a sure win": lambda clause: (
            values[cell][0] == me and is_true(layout, cell, clause)
        ),
        r"(?:blocks|lines up with) (.)'s marks? at the (.+), and the (.+) does not": (
            lambda side, marks, place: all(
                are_in_line(cell, each, side) and not are_in_line(CELLS.index(place), each, side)
                for each in marks.split(" and the ")
            )
        ),
        r"makes (.) block, and then the .+": lambda side: (
            side.lower() == rival and len(winning_cells(played, me)) == 1
        ),
        r"leads to a sure win": lambda: values[cell][0] == me,
        r"(.+), and every other move loses": lambda clause: (
            holding == [cell] and is_true(layout, cell, clause)
        ),
        r"is needed, since every other move loses": lambda: holding == [cell],
    }


def is_true(layout, cell, clause):
    tests = claims(layout, cell)
    [(wording, match)] = [(each, m) for each in tests if (m := re.fullmatch(each, clause))]
    return tests[wording](*match.groups())


def one_of_each_shape():
    """Mirror images get the same verdicts, so a random one of them stands for the others."""
    layouts = Random(1).sample(reference.open_layouts(), len(reference.open_layouts()))
    return {canonical_form(parse_layout(layout)): layout for layout in layouts}.values()


def results_of(layout):
    """1, 0 or -1 for each move, as the side to move sees it."""
    me = reference.turn(layout)
    return {
        cell: 0 if end == "d" else 1 if end == me else -1
        for cell, (end, _) in move_values(layout).items()
    }


def test_every_verdict_line_and_sentence_on_3x3_is_true():
    causes = set()
    for layout in one_of_each_shape():
        position, results = parse_layout(layout), results_of(layout)
        for cell, result in results.items():
            comment, best = judge_move(position, cell, Budget()), max(results.values())
            verdict = "good" if result == best else "missed win" if best > 0 else "mistake"
            assert comment[:5] == (verdict, best, result, best - result, True), (layout, cell)
            if verdict == "good":
                continue
            said, is_missed = explain(position, cell, comment), verdict == "missed win"
            start = position if is_missed else position.play(cell)
            assert results[comment.better] == best
            assert (
                reduce(
                    Position.play, comment.better_line if is_missed else comment.refutation, start
                ).result
                == start.turn
            )
            assert "probably" not in str(said)
            causes.add(said.cause.words(position.board))
            for place, clause in re.findall(r": . plays the ([a-z ]+), which (.+)\.", said.fault):
                assert is_true(after(layout, cell), CELLS.index(place), clause), (layout, said)
            [clause] = re.findall(r"(?:was better|would have won): it (.+)\.", said.advice)
            if "needs for a fork" in clause:
                assert (result, "a fork" in said.fault) == (-1, True)
                assert comment.better in comment.refutation[:3:2]
            elif not re.search("later|leads to|no longer", clause):
                assert is_true(layout, comment.better, clause), (layout, cell, said)
    assert causes == {
        f"{verb} {noun}" for verb in ("allowed", "missed") for noun in ("a fork", "a winning move")
    }


def test_no_hint_on_3x3_names_an_idea_that_a_failing_move_has_too():
    for layout in one_of_each_shape():
        position, results = parse_layout(layout), results_of(layout)
        for cell in reference.best_moves(layout):
            if reason := merit(solved(position), cell):
                assert is_true(layout, cell, reason.clause), (layout, cell, reason)
                failing = (each for each in results if results[each] < results[cell])
                assert not (
                    reason.idea and any(reason.idea.in_move(position, each) for each in failing)
                )


def test_a_mistake_reads_as_a_sentence():
    position = parse_layout("x___o___x")
    said = explain(position, 2, judge_move(position, 2, Budget()))
    assert said.fault == (
        "The top right loses: X plays the bottom left, which blocks the diagonal from the top "
        "right and makes a fork: two threats at once."
    )
    assert said.advice.endswith("was better: it makes X block, so X has no time for a fork.")
    assert said.cause.to_learn(position.board).lesson == "stop-fork"


def test_the_cause_of_a_better_move_is_that_it_stops_the_fork():
    match = match_of("b1 a1 b3 b2 a2 c3")
    said = explain(match.positions[2], match.moves[2], judged(match).comments[2])
    assert said.advice.endswith("it takes a cell that O needs for a fork.")


def test_accuracy_weighs_what_each_move_cost():
    assert (judged(match_of(CAT)).accuracy("x"), judged(match_of("b2")).accuracy("o")) == (
        100,
        None,
    )
    # A move that costs 50 points has 8.5. With one of 100, the means are 54.3 and 15.7.
    assert judged(match_of(X_WINS)).accuracy("o") == 34
    assert judged(match_of(O_WINS)).accuracy("x") == 34
    assert judged(match_of("b2 b1 a1 c3 a3 a2 c1")).accuracy("o") == 45


def test_a_good_move_gets_a_remark_just_if_it_passes_over_a_quick_win_or_block():
    for layout in one_of_each_shape():
        position, values = parse_layout(layout), move_values(layout)
        me, rival = position.turn, "o" if position.turn == "x" else "x"
        wins, threats = winning_cells(layout, me), winning_cells(layout, rival)
        for cell in values:
            remark = remark_on(position, cell)
            if wins or len(threats) == 1:
                assert remark or cell in (wins or threats), (layout, cell)
            assert not (remark and cell in wins)
            for place, clause in re.findall(r"missed the ([a-z ]+), which (.+)\.", remark):
                assert is_true(layout, CELLS.index(place), clause), (layout, cell)
