"""How the full-screen game starts, stops, and treats the terminal."""

import signal
import sys
import termios
from random import Random

import psutil
import pytest

from storage.totals import load_totals
from tests.support import catsgame, stored_matches
from tests.terminal import CATSGAME, PATIENCE, Terminal

ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
CRASH_AT_FIRST_MOVE = """
import sys, tui.cli, tui.model.session
tui.model.session.Session.play = lambda self, cell: 1 / 0
sys.exit(tui.cli.main())
"""


def assert_restored(terminal):
    assert terminal.output.rfind(LEAVE_FULL_SCREEN) > terminal.output.rfind(ENTER_FULL_SCREEN)
    assert not terminal.screen.cursor.hidden
    modes = termios.tcgetattr(terminal.process.child_fd)[3]
    assert modes & termios.ECHO
    assert modes & termios.ICANON


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP], ids=repr)
def test_it_ends_in_mid_search_and_restores_the_terminal(database, ending):
    with Terminal("--board", "9x9") as terminal:
        terminal.wait_for("Your move")
        terminal.press("\r")
        terminal.wait_for("thinking", "Perfect took")
        (terminal.press if isinstance(ending, str) else terminal.process.kill)(ending)
        assert terminal.finish() == 0
        assert_restored(terminal)
    assert stored_matches(database)[0].moves[0] == 40


@pytest.mark.parametrize("keys", ["", "hl" * 20], ids=["idle", "drawing"])
def test_a_closed_window_ends_it(keys):
    with Terminal() as terminal:
        terminal.wait_for("Your move")
        process = psutil.Process(terminal.process.pid)
        terminal.press(keys)
        terminal.process.ptyproc.fileobj.close()
        terminal.process.ptyproc.terminated = terminal.process.ptyproc.closed = True
        _, still_running = psutil.wait_procs([process], PATIENCE)
        for each in still_running:
            each.kill()
        assert not still_running


def test_ctrl_z_suspends_and_fg_resumes():
    with Terminal("--norc", "-i", program="bash", env={"PS1": "ready> "}) as shell:
        shell.wait_for("ready>")
        shell.press(f"{CATSGAME} --opponent human\r")
        shell.wait_for("X to move")
        shell.press("\x1a")
        shell.wait_for("Stopped")
        shell.screen.reset()
        shell.press("fg\r")
        shell.wait_for("X to move")
        shell.press("5")
        shell.wait_for("X took center")
        shell.press("q")
        shell.wait_for("ready>")


def test_a_crash_has_a_status_and_restores_the_terminal():
    with Terminal("-c", CRASH_AT_FIRST_MOVE, program=sys.executable) as terminal:
        terminal.wait_for("Your move")
        terminal.press("5")
        assert terminal.finish() == 1
        assert_restored(terminal)


def test_keys_typed_before_the_first_frame_are_played(database):
    with Terminal("--opponent", "human") as terminal:
        terminal.press("\r1")
        terminal.wait_for("O took upper-left")
    assert stored_matches(database)[0].moves == (4, 0)


@pytest.mark.parametrize(
    ("env", "colours"),
    [({"NO_COLOR": "1"}, {"default"}), ({"TERM": "xterm", "COLORTERM": ""}, None)],
    ids=["NO_COLOR", "16 colours"],
)
def test_with_few_colours_it_keeps_the_terminals_own_ground(env, colours):
    with Terminal("--opponent", "human", env=env) as terminal:
        terminal.wait_for("X to move")
        terminal.press("14253")
        terminal.wait_for("X wins")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    inks = {cell.fg for cell in cells}
    assert {cell.bg for cell in cells} == {"default"}
    assert inks == colours if colours else "cyan" in inks and "black" not in inks
    assert any(cell.reverse for cell in cells)  # The winning line.


def test_thousands_of_random_keys_clicks_and_resizes(database):
    dice, escape = Random(1), "\x1b[27u"
    keys = [*"123456789" * 3, *"hjklnnutrrfogsedmayb? ", *["\r", escape] * 6, "\x1b[C", "\x1b[B"]
    with Terminal("--opponent", "human") as terminal:
        terminal.wait_for("X to move")
        for _ in range(40):
            for _ in range(10):
                spot = f"\x1b[<0;{dice.randint(1, 60)};{dice.randint(1, 9)}"  # Never on Quit.
                terminal.press("".join(dice.choices(keys, k=4)) + f"{spot}M{spot}m")
            terminal.process.setwinsize(dice.randint(12, 40), dice.randint(40, 120))
            terminal.read()
        terminal.press("q")
        assert terminal.finish() == 0
    assert stored_matches(database)  # Loading replays each game, to check it.

    catsgame("--plain", "--opponent", "human", input="n\n")
    x, cat, o = load_totals(database).two_player
    with Terminal("--opponent", "human", size=(60, 20)) as terminal:
        terminal.wait_until(
            lambda text: all(n in text for n in (f" {x} X", f" {cat} Cat", f" {o} O"))
        )


def test_it_follows_the_window_whatever_the_environment_says():
    with Terminal(size=(30, 8), env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.wait_for("40×12")
        terminal.screen.resize(12, 40)
        terminal.process.setwinsize(12, 40)
        terminal.wait_for("q Quit")


def test_a_dumb_terminal_is_pointed_to_plain_play():
    with Terminal(env={"TERM": "dumb"}) as terminal:
        assert terminal.finish() == 2
        assert "--plain" in terminal.text
