"""The rules of `cs50` and its short cuts, on real files."""

from contextlib import closing

import pytest

from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget
from tests.submissions import CS50, changed
from tests.terminal import PATIENCE
from tests.tui.classroom.test_python_files import write
from tui.classroom.grade_report import report_lines
from tui.classroom.programs.cs50_file import Cs50File
from tui.classroom.programs.program import Interpreter

CHOICE = "return best(sorted(actions(board)), key=lambda action: value(result(board, action)))"


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("return X if sum", "return 'x' if board[1][1] == O else X if sum", "player"),
        (
            "{(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}",
            "[(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY]",
            "actions",
        ),
        ("if action not in actions(board):", "if board[action[0]][action[1]]:", "result"),
        ("after = [row[:] for row in board]", "after = board", "result"),
        ("bool(winner(board)) or", "winner(board) or", "terminal"),
        (CHOICE, f"return list({CHOICE.removeprefix('return ')})", "minimax"),
        (CHOICE, f"{CHOICE.replace('return', 'move =')}; board.clear(); return move", "minimax"),
    ],
)
def test_one_fault_fails_its_own_rule_and_only_those_that_use_it(marked, old, new, rule):
    marks = marked(changed(CS50, old, new))
    assert rule in marks.named(False)
    users = {"player": ["result"], "winner": ["terminal", "utility"]}.get(rule, [])
    assert {*marks.named(False)} <= {rule, *users, "minimax"}


@pytest.mark.parametrize("statement", ["pass", "return [[EMPTY] * 3] * 3"])
def test_a_wrong_empty_board_counts_under_player(marked, few_positions, statement):
    few_positions[:] = [STANDARD.start]
    source = changed(CS50, "return [[EMPTY] * 3 for _ in range(3)]", statement)
    source = changed(source, "[row[:] for row in board]", "__import__('copy').deepcopy(board)")
    assert "player" in marked(changed(source, CHOICE, "return 1, 1")).named(False)


def test_a_file_that_only_imports_its_functions_is_graded(marked):
    assert marked("from helper import *", helper=CS50).score == "7 of 7"


def test_a_program_that_crashes_and_plays_badly_is_shown_both_and_the_lost_game(marked):
    source = f"{CS50}\ndef minimax(board):\n    return min(actions(board))"
    check = marked(source).checks["minimax"]
    assert [example.is_error for example in check.examples] == [True, False]


def test_a_minimax_that_keeps_its_scores_from_move_to_move_fails_as_in_its_runner(marked):
    keeps = changed(
        CS50, CHOICE, "scores.update({a: value(result(board, a)) for a in actions(board)})"
    )
    keeps = f"scores = {{}}\n{keeps}        return best(scores, key=scores.get)\n"
    marks = marked(keeps)
    assert (marks.named(False), "keeps from earlier moves" in marks.notes[0]) == (["minimax"], True)
    assert marked(changed(keeps, "scores.update(", "scores.clear(); scores.update(")).is_perfect


def test_without_forks_and_timers_the_limit_holds_and_the_process_is_kept(tmp_path):
    """That is how it is on Windows."""
    source = """
import math, os, signal, time
vars(os).pop("fork", None)
signal.signal(signal.SIGPROF, signal.SIG_IGN)
math.calls = getattr(math, "calls", 0) + 1
def minimax(board):
    end = time.process_time() + 0.3 * (board[0][0] == "O")
    while time.process_time() < end:
        pass
    return os.getpid()
"""
    first, second, slow = calls(tmp_path, source, ["x________", "_x_______", "ox__x____"], 0.2)
    assert (first == second, slow["error"]) == (True, "gave no answer within 0.2 s")


def calls(tmp_path, source, layouts, seconds=PATIENCE):
    def call(layout):
        """A call goes unanswered once if the process proves unfit to be used again."""
        return file.call(["minimax"], layout, Budget()) or file.call(["minimax"], layout, Budget())

    path = write(tmp_path / "tictactoe.py", source)
    with closing(Cs50File(path, seconds, Interpreter(is_grading=True))) as file:
        return [call(layout)["minimax"] for layout in layouts]


@pytest.mark.parametrize(
    ("before", "counts"),
    [
        ("seen = []", "seen.append(0); return len(seen)"),
        ("seen = 0", "global seen; seen += 1; return seen"),
        ("", "walk.seen = getattr(walk, 'seen', 0) + 1; return walk.seen"),
        ("import itertools; seen = itertools.count(1)", "return next(seen)"),
        ("class Seen: count = 0", "Seen.count += 1; return Seen.count"),
        ("def count(seen=[]): seen.append(0); return len(seen)", "return count()"),
        ("import helper", "helper.seen.append(0); return len(helper.seen)"),
        ("import math", "math.seen = getattr(math, 'seen', 0) + 1; return math.seen"),
    ],
)
def test_a_function_that_changes_something_is_never_answered_from_memory(tmp_path, before, counts):
    write(tmp_path / "helper.py", "seen = []")
    source = f"""{before}
def walk(depth):
    if depth:
        return walk(depth - 1)
    {counts}
def minimax(board):
    return walk(2), walk(2)
"""
    assert calls(tmp_path, source, ["x________", "_x_______"]) == [{"value": "(1, 2)"}] * 2


def test_an_answer_from_memory_depends_on_all_that_the_function_can_see(tmp_path):
    source = """
def walk(depth):
    return walk(depth - 1) if depth else [corner]
def minimax(board):
    global corner
    corner = board[0][0]
    walk(2).append("more")
    return walk(2)
"""
    answers = calls(tmp_path, source, ["x________", "_x_______"])
    assert answers == [{"value": "['X']"}, {"value": "[None]"}]


def test_memory_makes_no_search_count_as_quicker_than_it_is(tmp_path):
    source = """
def walk(depth):
    return walk(depth - 1) + walk(depth - 1) if depth else 1
def minimax(board):
    return walk(60)
"""
    (answer,) = calls(tmp_path, source, ["x________"], seconds=0.2)
    assert "gave no answer within 0.2 s" in answer["error"]


def test_an_empty_file_is_called_empty_by_its_own_name(marked):
    assert "cannot run. tictactoe.py is empty." in " ".join(
        report_lines(marked("\n", name="tictactoe"))
    )
