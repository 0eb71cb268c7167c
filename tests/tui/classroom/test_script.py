"""Running a program of the `ttt` assignment, as both `grade` and `audit` do."""

import subprocess
import sys
from collections import Counter

import pytest

from engine.errors import CannotStartError
from engine.search.budget import Budget
from tests.submissions import TTT, changed
from tests.support import ROOT
from tests.terminal import PATIENCE
from tests.tui.classroom.test_audit import assert_all_ended
from tests.tui.classroom.test_python_files import write
from tui.classroom.programs.program import Interpreter
from tui.classroom.programs.script import Script

TRAP = "x___o___x"
LIBRARY = TTT.partition("def main")[0]
WITH_A_PARENT = (
    LIBRARY.replace("AllBoards(layout)", "AllBoards(layout, parent)").replace(
        "[cell])", "[cell], node)"
    )
    + """
if __name__ == "__main__":
    print(len(sys.argv))
    if layout := dict(each.split("=") for each in sys.argv if "=" in each).get("board"):
        print(CreateAllBoards(layout, None).best_move)
"""
)


@pytest.fixture(params=[False, True], ids=["audit", "grade"])
def is_grading(request):
    return request.param


def script(tmp_path, source, seconds=PATIENCE, is_grading=False):
    return Script(write(tmp_path / "ttt.py", source), seconds, Interpreter(is_grading=is_grading))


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
        (
            changed(TTT, "(self, layout):", "(self, layout, kind):").replace(
                "= BoardNode(layout)", "= BoardNode(layout, kind='max')"
            ),
            True,
        ),
        (WITH_A_PARENT, False),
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
        "a keyword",
        "a debug digit",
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
        ("bytearray(3 * 10**9)", "took more than 2 GB of memory (ttt.py, line 32)"),
        ("input()", "asked for input (ttt.py, line 32)"),
        ("sys.exit('no')", "exited with 'no' (ttt.py, line 32)"),
        ("import os; os._exit(7)", "ended its process with status 7"),
        ("raise OSError('\\x1b[2J')", "raised OSError: ?[2J (ttt.py, line 32)"),
    ],
)
def test_a_program_that_misbehaves_costs_only_that_position(tmp_path, is_grading, statement, error):
    with script(tmp_path, on_the_trap(statement), is_grading=is_grading) as program:
        program.load(Budget())
        program.seconds = 0.5 if "within" in error else PATIENCE
        assert program.run(TRAP, Budget()).error == error
        program.seconds = PATIENCE
        assert program.run("xoxxo____", Budget()).move == 7


def test_what_a_program_forks_is_ended_even_if_it_leaves_its_session(tmp_path, is_grading):
    escapes = """
def escape():
    import os, time
    theirs, ours = os.pipe()
    if os.fork():
        return os.read(theirs, 1)
    os.setsid()
    os.fork() and os._exit(0)
    print(os.getpid(), file=open("pids", "w"), flush=True)
    os.write(ours, b"!")
    time.sleep(99)
"""
    with script(tmp_path, escapes + on_the_trap("escape()"), is_grading=is_grading) as program:
        assert program.run(TRAP, Budget()).is_legal
        assert_all_ended(tmp_path / "pids")


def test_a_program_with_a_seed_plays_as_it_does_alone(tmp_path, is_grading):
    source = changed(TTT, "AllBoards = {}", "AllBoards = {}; random.seed(1)")
    with script(tmp_path, source, is_grading=is_grading) as program:
        for layout in (TRAP, "____x____", "x___o____", "_x__o____", TRAP):
            alone = subprocess.check_output([sys.executable, "ttt.py", "out", layout], cwd=tmp_path)
            assert program.run(layout, Budget()).move == int(alone.split()[0])


@pytest.mark.parametrize(
    "counts_the_runs",
    [
        "runs = globals().get('runs', 0) + 1",
        "import helper; helper.seen.append(0); runs = len(helper.seen)",
        "runs = random.runs = getattr(random, 'runs', 0) + 1",
        "import builtins; runs = builtins.runs = getattr(builtins, 'runs', 0) + 1",
        "import os; os.environ['RUNS'] = os.environ.get('RUNS', '') + 'x'; "
        "runs = len(os.environ['RUNS'])",
        "sys.path.append('.'); runs = sys.path.count('.')",
    ],
)
def test_no_run_can_lean_on_an_earlier_one(tmp_path, counts_the_runs):
    write(tmp_path / "helper.py", "seen = []")
    source = f"{TTT}\n{counts_the_runs}\nassert runs == 1"
    with script(tmp_path, source, is_grading=True) as program:
        layouts = TRAP, "xoxxo____", "xo__x____", "x___o____"
        assert [program.run(layout, Budget()).error for layout in layouts] == [""] * 4


def test_a_program_that_is_slow_before_it_starts_is_told_what_to_change(tmp_path):
    slow = script(tmp_path, f"{LIBRARY}while True: pass", 0.1)
    with slow, pytest.raises(CannotStartError, match=r"line 30.*Take out any examples"):
        slow.load(Budget())
