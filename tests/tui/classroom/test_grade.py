"""`grade`, and the runner that it shares with `audit`, on real files."""

import csv
import os
import signal
from collections import Counter

import pytest

from engine.errors import CannotStartError
from engine.search.budget import Budget
from tests.submissions import CS50, TTT, changed
from tests.support import ROOT, assert_refused, catsgame, json_lines
from tests.terminal import PATIENCE, Terminal
from tests.tui.classroom.test_audit import assert_all_ended
from tests.tui.classroom.test_python_files import write
from tui.classroom.programs.script import Script

TRAP = "x___o___x"
REMEMBERING = """
def value(board, known={}):
    if (key := str(board)) not in known:
        after = [value(result(board, each)) for each in actions(board) if not terminal(board)]
        known[key] = (max if player(board) == X else min)(after or [utility(board)])
    return known[key]
"""
LIBRARY = TTT.partition("def main")[0]


def script(tmp_path, source, seconds=PATIENCE):
    return Script(write(tmp_path / "ttt.py", source), seconds)


def on_the_trap(statement):
    return changed(
        TTT, "def main():", f"def main():\n    if sys.argv[2] == {TRAP!r}:\n        {statement}"
    )


@pytest.mark.parametrize(
    ("source", "is_as_assigned"),
    [
        (TTT, True),
        ((ROOT / "ttt.py").read_text(), True),
        (changed(TTT, 'if __name__ == "__main__":', "if len(sys.argv) == 3:"), True),
        (
            changed(
                TTT, "    main()", "    import threading; threading.Thread(target=main).start()"
            ),
            True,
        ),
        (TTT.replace("AllBoards", "kept").replace("final_state", "finalState"), True),
        (
            changed(TTT, "import random, sys", "import random, sys\nfrom sys import *").replace(
                "sys.argv", "argv"
            ),
            True,
        ),
        (f"{LIBRARY}print('move =', CreateAllBoards(sys.argv[1]).best_move)", False),
        (f"{LIBRARY}print('move =', CreateAllBoards('xoxxo____').best_move)", False),
        (f"{LIBRARY}if __name__ == '__main__': input()", False),
    ],
    ids=[
        "usual",
        "ours",
        "top level",
        "thread",
        "other names",
        "star",
        "one argument",
        "example",
        "game",
    ],
)
def test_the_move_and_the_node_are_read_in_each_shape(tmp_path, source, is_as_assigned):
    with script(tmp_path, source) as program:
        run = program.run(TRAP, Budget())
        assert (run.move in (1, 3, 5, 7), run.error, program.as_assigned is None) == (
            True,
            "",
            is_as_assigned,
        )
        assert (run.node["final_state"], run.node["moves_to_end"], len(run.node["children"])) == (
            "d",
            6,
            6,
        )


def test_what_comes_before_the_arguments_runs_once_but_each_try_starts_afresh(tmp_path):
    start = f"print(file=open('starts', 'a'))\nCreateAllBoards({TRAP!r})\ndef main():"
    with script(tmp_path, changed(TTT, "def main():", start)) as program:
        assert all(program.run(layout, Budget()).is_legal for layout in (TRAP, "xoxxo____"))
        assert (tmp_path / "starts").read_text() == "\n"
        assert len(Counter(program.run(TRAP, Budget()).move for _ in range(30))) > 1


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("[][0]", "raised IndexError: list index out of range (ttt.py, line 32)"),
        ("while True: pass", "gave no answer within 0.5 s (ttt.py, line 32)"),
        ("import time; time.sleep(99)", "gave no answer within 0.5 s (ttt.py, line 32)"),
        ("while True: print('x' * 999_999)", "flooded its output (ttt.py, line 32)"),
        ("input()", "asked for input (ttt.py, line 32)"),
        ("sys.exit('no')", "exited with 'no' (ttt.py, line 32)"),
        ("import os; os._exit(7)", "ended its process with status 7"),
        ("raise OSError('\\x1b[2J')", "raised OSError: ?[2J (ttt.py, line 32)"),
    ],
)
def test_a_program_that_misbehaves_costs_only_that_position(tmp_path, statement, error):
    with script(tmp_path, on_the_trap(statement)) as program:
        program.load(Budget())
        program.seconds = 0.5 if "within" in error else PATIENCE
        assert program.run(TRAP, Budget()).error == error
        program.seconds = PATIENCE
        assert program.run("xoxxo____", Budget()).move == 7


def test_what_a_program_forks_is_ended(tmp_path):
    forks = (
        "import os, time; pid = os.fork(); "
        "print(pid, file=open('pids', 'w')) if pid else time.sleep(99)"
    )
    with script(tmp_path, on_the_trap(forks)) as program:
        assert program.run(TRAP, Budget()).is_legal
        assert_all_ended(tmp_path / "pids")


def test_a_program_that_is_slow_before_it_starts_is_told_what_to_change(tmp_path):
    slow = script(tmp_path, f"{LIBRARY}while True: pass", 0.1)
    with slow, pytest.raises(CannotStartError, match=r"line 30.*Take out any examples"):
        slow.load(Budget())


def test_a_class_gets_a_sheet_and_each_student_a_report(tmp_path):
    quick = CS50 + REMEMBERING
    wrong = changed(
        changed(
            quick, "    if action not in actions(board):", "    if board[action[0]][action[1]]:"
        ),
        "[*board, *zip(*board), *diagonals]",
        "[*board, *zip(*board), diagonals[0]]",
    )
    for name, source in {"ann": quick, "=bob": wrong, "cy": "def minimax(:"}.items():
        write(tmp_path / name / "tictactoe.py", source)
    files = [f"{name}/tictactoe.py" for name in ("ann", "=bob", "cy")]
    ann, bob, cy = json_lines(
        "grade", "--json", "--csv", "all.csv", "--reports", "out", *files, cwd=tmp_path
    )
    assert (ann["passed"], ann["of"], ann["checks"]["minimax"]["asked"]) == (7, 7, 5478)
    assert (bob["passed"], bob["checks"]["winner"]["got"], cy["status"]) == (2, None, "cannot run")
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text().splitlines()))
    assert [(row["file"][:2], row["passed"], row["result"]) for row in rows] == [
        ("an", "7", "pass"),
        ("'=", "2", "fail"),
        ("cy", "", ""),
    ]
    report = " ".join((tmp_path / "out" / "bob-tictactoe.txt").read_text().split())
    assert (
        "Mend winner first" in report,
        report.count(" fails on "),
        "be an exception" in report,
    ) == (
        True,
        2,
        True,
    )
    assert "line 1" in (tmp_path / "out" / "cy-tictactoe.txt").read_text()


def test_a_program_that_crashes_on_finished_boards_is_shown_where(tmp_path):
    source = changed(TTT, "    print(answer)", "    print(answer, node.children[0][:0])")
    done = catsgame("grade", "--limit", "4", write(tmp_path / "ttt.py", source))
    report = " ".join(done.stdout.split())
    assert (done.returncode, report.count(" fails on ")) == (1, 1), report
    assert all(words in report for words in ("final_boards fails", "IndexError", "line 33"))


def test_an_interruption_keeps_what_is_finished(tmp_path):
    os.mkfifo(tmp_path / "started")
    files = [
        write(tmp_path / "a.py", "def minimax(:"),
        write(tmp_path / "b.py", f"open('started', 'w').close()\nwhile True: pass\n{CS50}"),
    ]
    with Terminal("grade", "--time", "600", "--csv", tmp_path / "all.csv", *files) as terminal:
        (tmp_path / "started").read_text()
        terminal.wait_for("1 of 2 files")
        terminal.process.kill(signal.SIGINT)
        assert terminal.finish() == 130
    rows = csv.DictReader((tmp_path / "all.csv").read_text().splitlines())
    assert [row["status"] for row in rows] == ["cannot run", "not reached"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.py"], "there is no file"),
        (["folder"], "is not a FILE.py"),
        (["--csv", "a.py", ROOT / "ttt.py"], "would write over"),
        (["--reports", ROOT / "ttt.py", ROOT / "ttt.py"], "cannot be the folder"),
    ],
)
def test_wrong_calls(arguments, cause):
    assert_refused(catsgame("grade", *arguments), cause)
