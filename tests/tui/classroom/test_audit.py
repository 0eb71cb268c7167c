"""The audit of built-in opponents and of commands."""

import json
import os
import signal
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil
import pytest

from engine import parse_layout
from engine.errors import PlayerError
from engine.search.budget import Budget
from tests import reference
from tests.support import ROOT, assert_refused, catsgame
from tests.terminal import PATIENCE, WarmTerminal
from tui.classroom.programs.command import Command

# Shell starts many times faster than Python, and an audit starts its program hundreds of times.
FIRST_FREE_CELL = "taken=${2%%_*}; echo ${#taken}"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder for temporary files, which must be empty again afterwards."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    yield folder
    assert list(folder.iterdir()) == []


def audit_script(script, *flags):
    return catsgame("audit", *flags, "--", "sh", "-c", script, "bot")


def assert_all_ended(pid_file):
    pids = [int(pid) for pid in pid_file.read_text().split()]
    assert pids
    deadline = time.monotonic() + PATIENCE
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, "it is still running"


def test_a_built_in_opponent_is_audited_exactly():
    done = catsgame("audit", "--json", "--side", "o", "classic")
    report = json.loads(done.stdout)
    assert (done.returncode, report["never_loses"], report["exact"]) == (1, False, True)
    assert (report["o"]["loss_chance"], bool(report["o"]["losing_line"])) == (1, True)


def test_a_program_that_can_be_beaten(scratch):
    done = audit_script(f'echo thinking; {FIRST_FREE_CELL} > "$1"', "--side", "x")
    assert done.returncode == 1
    for words in ("can be beaten", "Sampled, not proven", "challenger wins 100%", "!X!"):
        assert words in done.stdout


def test_a_program_that_never_loses(scratch, tmp_path):
    answers = tmp_path / "a folder; with $igns"
    answers.mkdir()
    for layout in (each for each in reference.open_layouts() if reference.turn(each) == "x"):
        (answers / layout).write_text(f"\ufeff{reference.best_moves(layout)[0]}\r\nbecause\r\n")
    done = catsgame("audit", "--json", "--side", "x", "--", "sh", "-c", 'cat "$0/$2"', answers)
    report = json.loads(done.stdout)
    assert (done.returncode, report["never_loses"], report["exact"]) == (0, True, False)


def test_each_position_is_asked_tries_times(scratch, tmp_path):
    audit_script(f"echo $2 >> {tmp_path}/asked; {FIRST_FREE_CELL}", "--tries", "2", "--side", "x")
    assert set(Counter((tmp_path / "asked").read_text().split()).values()) == {2}


def test_ttt_py_speaks_the_audits_language(scratch):
    command = Command([sys.executable, str(ROOT / "ttt.py")], PATIENCE)
    assert set(command.choose(parse_layout("x___o___x"), Budget()).weights) < {1, 3, 5, 7}


def test_a_crash_on_one_side_does_not_hide_a_loss_on_the_other(scratch):
    done = audit_script(f'[ "$2" = _________ ] && exit 3; {FIRST_FREE_CELL}', "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["never_loses"], report["complete"]) == (1, False, False)
    assert report["x"]["failures"] == [
        {"layout": "_________", "moves": [], "cause": "crashed with status 3"}
    ]
    assert (bool(report["o"]["losing_line"]), done.stderr) == (True, "")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "echo 'KeyError: 3' >&2; exit 3",
            "crashed with status 3: 'KeyError",
        ),
        ("kill -KILL $$", "crashed with signal 9"),
        (
            r"printf '/a/bot.js:7\n  throw e\n\nTypeError: no\n  at f\n\nNode.js v20' >&2; exit 1",
            "status 1: 'TypeError: no' (bot.js, line 7)",
        ),
        ("yes 'Your move:'", "an audit types nothing"),
        ('yes > "$1"', "flooded"),
        ("printf 'banana\\033[2J'", "answered 'banana\\x1b[2J'"),
        ("echo 9", "not a cell from 0 to 8"),
        ("true", "wrote no answer"),
    ],
)
def test_what_a_program_does_wrong_is_named(scratch, script, cause):
    program = Command(["sh", "-c", script, "bot"], PATIENCE)
    with program, pytest.raises(PlayerError) as failure:
        program.choose(parse_layout("xo_______"), Budget())
    assert cause in str(failure.value)


def test_a_failure_is_named_with_its_position(scratch):
    done = audit_script("echo 0", "--side", "x")
    assert (done.returncode, done.stderr.count("\n"), "Failures: " in done.stdout) == (2, 1, True)
    assert "xo_______, the program answered 0, a cell that is taken" in done.stderr


def test_a_hang_is_reported_and_its_children_are_ended(scratch, tmp_path):
    script = f"tail -f /dev/null & echo $! $$ >> {tmp_path}/pids; wait"
    done = audit_script(script, "--time", "0.2", "--side", "o")
    assert done.returncode == 2
    assert "x________, the program gave no answer within 0.2 s" in done.stderr
    assert "given up after 3 time-outs" in " ".join(done.stdout.split())
    assert_all_ended(tmp_path / "pids")


def test_nothing_is_left_after_an_interruption(scratch, tmp_path):
    os.mkfifo(tmp_path / "started")
    script = f"tail -f /dev/null & echo $! $$ > {tmp_path}/pids; echo > {tmp_path}/started; wait"
    with WarmTerminal("audit", "--time", "600", "--", "sh", "-c", script) as terminal:
        (tmp_path / "started").read_text()
        terminal.wait_for("As X, move 1")
        terminal.process.kill(signal.SIGTERM)
        assert terminal.finish() == 130
    assert "it was interrupted" in " ".join(terminal.text.split())
    assert_all_ended(tmp_path / "pids")


def test_a_failure_of_our_own_is_no_verdict():
    done = catsgame("audit", "classic", "--side", "x", "--csv", "/dev/full")
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--", "./no such bot"], "could not be started"),
        (["python3", "mybot.py"], "put -- before it"),
        (["human"], "is not one of"),
        ([], "name either"),
        (["missing.py"], "there is no file"),
        (["--csv", "a.py", "b.py"], "would write over"),
        (["--csv", "./a.sh", "--", "sh", "a.sh"], "would write over"),
        (["--tries", "0", "--", "true"], "--tries"),
    ],
)
def test_wrong_calls(arguments, cause):
    assert_refused(catsgame("audit", *arguments), cause)
