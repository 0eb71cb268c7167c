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
from tests import reference
from tests.support import ROOT, assert_refused, catsgame
from tests.terminal import PATIENCE, Terminal
from tui.cli.program import Program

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


@pytest.mark.parametrize(("name", "status"), [("perfect", 0), ("classic", 1)])
def test_a_built_in_opponent(name, status):
    done = catsgame("audit", "--json", name)
    report = json.loads(done.stdout)
    assert (done.returncode, report["never_loses"], report["exact"]) == (status, not status, True)
    assert (report["o"]["loss_chance"], bool(report["o"]["losing_line"])) == (status, bool(status))


@pytest.mark.parametrize("script", [FIRST_FREE_CELL, f'echo thinking; {FIRST_FREE_CELL} > "$1"'])
def test_a_program_that_can_be_beaten(scratch, script):
    done = audit_script(script)
    assert done.returncode == 1
    for words in ("can be beaten", "Sampled, not proven", "challenger wins 100%", "!X!", "!O!"):
        assert words in done.stdout


def test_a_program_that_never_loses(scratch, tmp_path):
    answers = tmp_path / "a folder; with $igns"
    answers.mkdir()
    for layout in reference.open_layouts():
        (answers / layout).write_text(f"\ufeff{reference.best_moves(layout)[0]}\r\nbecause\r\n")
    done = catsgame("audit", "--json", "--", "sh", "-c", 'cat "$0/$2"', answers)
    report = json.loads(done.stdout)
    assert (done.returncode, report["never_loses"], report["exact"]) == (0, True, False)


def test_each_position_is_asked_tries_times(scratch, tmp_path):
    audit_script(f"echo $2 >> {tmp_path}/asked; {FIRST_FREE_CELL}", "--tries", "2")
    assert set(Counter((tmp_path / "asked").read_text().split()).values()) == {2}


def test_ttt_py_speaks_the_audits_language_and_is_seen_to_choose_at_random(scratch):
    program = Program([sys.executable, str(ROOT / "ttt.py")], tries=20, seconds=PATIENCE)
    [choice] = program([parse_layout("x___o___x")])
    assert set(choice.weights) <= {1, 3, 5, 7}
    assert (sum(choice.weights.values()), program.varied) == (20, True)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "echo 'KeyError: 3' >&2; exit 3",
            "_________, the program crashed with status 3: 'KeyError",
        ),
        ("kill -KILL $$", "_________, the program crashed with signal 9"),
        ("yes", "_________, the program flooded"),
        ('yes > "$1"', "_________, the program flooded"),
        ("printf 'banana\\033[2J'", "_________, the program answered 'banana\\x1b[2J'"),
        ("echo 9", "not a cell from 0 to 8"),
        ("true", "wrote no answer"),
        ("echo 0", "xo_______, the program answered 0, a cell that is taken"),
    ],
)
def test_a_program_that_misbehaves(scratch, script, cause):
    assert_refused(audit_script(script, "--time", "30"), cause)


def test_a_hang_is_reported_and_its_children_are_ended(scratch, tmp_path):
    done = audit_script(f"tail -f /dev/null & echo $! $$ > {tmp_path}/pids; wait", "--time", "0.5")
    assert_refused(done, "_________, the program gave no answer within 0.5 s")
    assert_all_ended(tmp_path / "pids")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_nothing_is_left_after_an_interruption(scratch, tmp_path, ending):
    os.mkfifo(tmp_path / "started")
    script = f"tail -f /dev/null & echo $! $$ > {tmp_path}/pids; echo > {tmp_path}/started; wait"
    with Terminal("audit", "--time", "600", "--", "sh", "-c", script) as terminal:
        (tmp_path / "started").read_text()
        terminal.wait_for("As X, move 1")
        terminal.process.kill(ending)
        assert terminal.finish() == 130
    assert_all_ended(tmp_path / "pids")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--", "./no such bot"], "could not be started"),
        (["python3", "mybot.py"], "put -- before it"),
        (["human"], "is not one of"),
        ([], "name either"),
        (["--tries", "0", "--", "true"], "--tries"),
    ],
)
def test_wrong_calls(arguments, cause):
    assert_refused(catsgame("audit", *arguments), cause)
