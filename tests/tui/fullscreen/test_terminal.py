"""How the full-screen game starts, stops, and treats the terminal."""

import json
import os
import signal
import subprocess
import sys
import termios
from random import Random
from shlex import quote

import psutil
import pytest

from tests.support import stored_matches
from tests.terminal import CATSGAME, PATIENCE, Terminal, WarmTerminal

ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
SHOW_CURSOR, HIDE_CURSOR = b"\x1b[?25h", b"\x1b[?25l"
CRASH_AT_FIRST_MOVE = """
import sys, tui.cli, tui.game.session
tui.game.session.Session.play = lambda self, cell: 1 / 0
sys.exit(tui.cli.main())
"""


def assert_restored(terminal):
    assert terminal.output.rfind(LEAVE_FULL_SCREEN) > terminal.output.rfind(ENTER_FULL_SCREEN)
    assert terminal.output.rfind(SHOW_CURSOR) > terminal.output.rfind(HIDE_CURSOR)
    modes = termios.tcgetattr(terminal.process.child_fd)[3]
    assert modes & termios.ECHO
    assert modes & termios.ICANON


@pytest.mark.parametrize(
    "ending",
    ["q", "\x03", "\x1b[1089;5u", signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1],
    ids=repr,
)
def test_it_ends_in_mid_search_and_restores_the_terminal(store, ending):
    with WarmTerminal("--board", "9x9") as terminal:
        terminal.wait_for("Your move")
        terminal.press("\r")
        terminal.wait_for("thinking", "Master played")
        (terminal.press if isinstance(ending, str) else terminal.process.kill)(ending)
        assert terminal.finish() == 0
        assert_restored(terminal)
    assert stored_matches(store)[0].moves[0] == 40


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


def test_ctrl_z_suspends_the_whole_job_and_fg_resumes_it(tmp_path):
    (tmp_path / "Makefile").write_text(f"play:\n\t{quote(CATSGAME)} --opponent human\n")
    command = f"make -s -f {quote(str(tmp_path / 'Makefile'))}"
    with Terminal("--norc", "-i", program="bash", env={"PS1": "ready> "}) as shell:
        shell.wait_for("ready>")
        shell.press(f"{command}\r")
        shell.wait_for("X's move")
        shell.press("\x1a")
        shell.wait_for("Stopped")
        shell.screen.reset()
        shell.press("fg\r")
        shell.wait_for("X's move")
        shell.press("5")
        shell.wait_for("X played the center")
        shell.press("q")
        shell.wait_for("ready>")


def test_a_crash_has_a_status_and_restores_the_terminal():
    with Terminal("-c", CRASH_AT_FIRST_MOVE, program=sys.executable) as terminal:
        terminal.wait_for("Your move")
        terminal.press("5")
        assert terminal.finish() == 1
        assert_restored(terminal)


@pytest.mark.first_run
def test_keys_typed_before_the_first_frame_are_played(store):
    with Terminal("--opponent", "human") as terminal:
        terminal.press("\r1")
        terminal.wait_for("O played the top left")
    assert stored_matches(store)[0].moves == (4, 0)


@pytest.mark.parametrize(
    ("env", "colours"),
    [({"NO_COLOR": "1"}, {"default"}), ({"TERM": "xterm", "COLORTERM": ""}, None)],
    ids=["NO_COLOR", "16 colours"],
)
def test_with_few_colours_it_keeps_the_terminals_own_ground(env, colours):
    with WarmTerminal("--opponent", "human", env=env) as terminal:
        terminal.wait_for("X's move")
        terminal.press("14253")
        terminal.wait_for("X wins")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    inks = {cell.fg for cell in cells}
    assert {cell.bg for cell in cells} == {"default"}
    assert inks == colours if colours else "cyan" in inks and "black" not in inks
    assert any(cell.reverse for cell in cells)  # The winning line.


def test_it_follows_the_window_whatever_the_environment_says():
    with WarmTerminal(size=(30, 8), env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.wait_for("40×12")
        terminal.screen.resize(12, 40)
        terminal.process.setwinsize(12, 40)
        terminal.wait_for("q Quit")


def test_a_dumb_terminal_is_pointed_to_plain_play():
    with WarmTerminal(env={"TERM": "dumb"}) as terminal:
        assert terminal.finish() == 2
        assert "--plain" in terminal.text


def test_a_suspended_game_ends_when_the_shell_kills_it():
    with Terminal("--norc", "-i", program="bash", env={"PS1": "ready> "}) as shell:
        shell.press(f"{quote(CATSGAME)}\r")
        shell.wait_for("Your move")
        [game] = psutil.Process(shell.process.pid).children()
        shell.press("\x1a")
        shell.wait_for("Stopped")
        shell.press("bg; kill %1\r")
        assert psutil.wait_procs([game], PATIENCE)[1] == []


def test_with_no_shell_to_return_to_ctrl_z_does_not_hang():
    with WarmTerminal() as terminal:
        terminal.wait_for("Your move")
        terminal.press("\x1a")
        while terminal.output.count(ENTER_FULL_SCREEN) < 2:
            terminal.read()
        terminal.press("q")
        assert terminal.finish() == 0
        assert_restored(terminal)


def test_it_quits_cleanly_after_being_stopped_and_continued():
    with Terminal() as terminal:
        terminal.wait_for("Your move")
        terminal.process.kill(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.process.kill(signal.SIGCONT)
        while terminal.output.count(ENTER_FULL_SCREEN) < 2:
            terminal.read()
        terminal.press("q")
        assert terminal.finish() == 0
        assert_restored(terminal)


def test_any_bytes_leave_it_running():
    noise = Random(1).randbytes(500).translate(None, b"qQ\x03\x11\x1a")
    with WarmTerminal("--opponent", "human") as terminal:
        terminal.wait_for("X's move")
        terminal.press(b"\xe9" + noise + b"   " + b"\x1b" * 6 + b"q")
        assert terminal.finish() == 0
        assert_restored(terminal)


def test_with_its_output_redirected_it_still_fits_the_window():
    with Terminal("-c", f"{quote(CATSGAME)} >/dev/null", program="sh", size=(50, 14)) as terminal:
        terminal.wait_until(lambda text: "q Quit" in text.splitlines()[-1] and "Draws" in text)


def test_an_empty_no_color_leaves_the_colours():
    with WarmTerminal(env={"NO_COLOR": ""}) as terminal:
        terminal.wait_for("q Quit")
        assert terminal.screen.buffer[0][1].fg == "c3a6ff"


def test_a_locale_that_cannot_draw_the_board_is_pointed_to_plain_play():
    with Terminal(env={"PYTHONIOENCODING": "latin-1"}, size=(200, 24)) as terminal:
        assert terminal.finish() == 2
        assert ("UTF-8" in terminal.text, "--plain" in terminal.text) == (True, True)


def test_it_plays_as_textual_serve_runs_it(store):
    served = {
        "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
        "TEXTUAL_COLOR_SYSTEM": "truecolor",
        "COLUMNS": "60",
        "ROWS": "20",
    }
    command, pipe = [CATSGAME, "--opponent", "human"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | served) as game:

        def read_until(words):
            drawn = b""
            while words not in drawn:
                drawn += (chunk := game.stdout.read1())
                assert chunk, drawn
            return drawn

        def send(kind, data):
            game.stdin.write(kind + len(data).to_bytes(4) + data)
            game.stdin.flush()

        first_frame = read_until(b"Quit")
        send(b"D", b"5")
        read_until(b"played")
        send(b"M", json.dumps({"type": "quit"}).encode())
        game.communicate(timeout=PATIENCE)
    assert (b"38;2;" in first_frame, b"Draws" in first_frame) == (True, True)
    assert stored_matches(store)[0].moves == (4,)
