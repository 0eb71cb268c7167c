"""The installed command under kill -9, beside other copies, and with its database in trouble."""

import re
import resource
import signal
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from storage.database import Database
from storage.store import Store
from tests.storage.test_transfer import FIRST
from tests.support import CAT, HEADER, X_WINS, catsgame, save, stored_matches
from tests.terminal import WarmTerminal

TWO_PLAYERS = ("--opponent", "human")


def kill_while_writing(store, *arguments):
    """SIGKILL a command that has begun to write. A reader holds its commit back until then."""
    journal = store.path.with_name(f"{store.path.name}-journal")
    with Database(store.path).reading(), WarmTerminal(*arguments) as terminal:
        while not journal.exists():
            assert psutil.pid_exists(terminal.process.pid)
        terminal.process.kill(signal.SIGKILL)
        assert terminal.finish() == -signal.SIGKILL


def test_kill_9_in_play_keeps_every_move_that_was_shown(store):
    with WarmTerminal(*TWO_PLAYERS, "--board", "9x9k9") as terminal:
        terminal.wait_for("X's move")
        terminal.press("".join(f"{letter}{row}\r" for row in range(1, 5) for letter in "abcdefghi"))
        terminal.wait_until(lambda text: moves_listed(text) >= 9)
        terminal.process.kill(signal.SIGKILL)
        terminal.finish()
        shown = moves_listed(terminal.text)
    [match] = stored_matches(store)
    assert match.moves[:shown] == tuple(range(shown))
    with WarmTerminal() as terminal:
        terminal.wait_for("Welcome back")
        terminal.press("i9\r")
        terminal.wait_until(lambda text: moves_listed(text) == len(match.moves) + 1)


def moves_listed(text):
    return max(map(int, re.findall(r"(\d+) [XO] [a-i]\d", text)), default=0)


def test_kill_9_in_an_import_leaves_it_absent(store, tmp_path):
    save(store, CAT)
    (tmp_path / "in.csv").write_text(HEADER + "".join(f"{number}{FIRST}" for number in range(1200)))
    kill_while_writing(store, "import", tmp_path / "in.csv")
    assert Store.at(store.path).history.count() == 1


@pytest.mark.parametrize("flags", [[], ["--erase"]])
def test_kill_9_in_a_reset_leaves_it_absent(store, flags):
    save(store, *[X_WINS] * 20)
    kill_while_writing(store, "reset", "--yes", *flags)
    reopened = Store.at(store.path)
    assert (reopened.totals().against_computer.won, reopened.history.count()) == (20, 20)


@pytest.mark.first_run
def test_four_copies_at_once_on_a_new_database(store):
    with ExitStack() as stack:
        copies = [
            stack.enter_context(WarmTerminal(*TWO_PLAYERS, "--board", "9x9k3")) for _ in range(4)
        ]
        for copy in copies:
            copy.wait_for("X's move")
        for column, copy in enumerate(copies):
            left, right = "abcdefghi"[column : column + 2]
            copy.press(f"{left}1\r{right}1\r{left}2\r{right}2\r{left}3\r")
        for copy in copies:
            copy.wait_for("X wins")
            copy.press("q")
        assert [copy.finish() for copy in copies] == [0] * 4
    store.set_aside.take_in()
    games = sorted(match.moves for match in stored_matches(store))
    assert games == [(first, first + 1, first + 9, first + 10, first + 18) for first in range(4)]


def test_two_copies_that_find_the_same_unfinished_game(store):
    catsgame("--plain", *TWO_PLAYERS, input="5\n")
    with WarmTerminal() as one, WarmTerminal() as two:
        for copy in (one, two):
            copy.wait_for("Welcome back")
        for copy, key in ((one, "1"), (two, "9")):
            copy.press(key)
            copy.wait_for("O played")
    assert sorted(match.moves for match in stored_matches(store)) == [(4, 0), (4, 8)]


@pytest.mark.parametrize(
    ("typed", "others"), [("u\nu\n", [(0,)]), ("t\nn\n", []), ("2\nu\nu\n", [(0, 4)])]
)
def test_a_second_copy_leaves_a_running_copys_game_alone(store, typed, others):
    with WarmTerminal(*TWO_PLAYERS) as first:
        first.press("159")
        first.wait_for("X played the bottom right")
        catsgame("--plain", input=typed)
    assert [match.moves for match in stored_matches(store)] == [(0, 4, 8), *others]
    assert others or store.history.interrupted()


@contextmanager
def full_disk(terminal):
    """The process may write no file beyond its first few bytes."""
    process = psutil.Process(terminal.process.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    yield
    process.rlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_with_a_full_disk_play_goes_on_under_a_notice_and_is_saved_later(store):
    with WarmTerminal(*TWO_PLAYERS) as terminal:
        terminal.wait_for("X's move")
        with full_disk(terminal):
            terminal.press("14253")
            terminal.wait_for("X wins")
            terminal.wait_until(lambda text: "not being saved" in text and "full" in text)
        terminal.wait_until(lambda text: "not being saved" not in text)
    assert store.totals().two_player == (1, 0, 0)
