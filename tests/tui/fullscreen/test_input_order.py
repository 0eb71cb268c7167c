"""On the real process, keys act in the order typed, however they are cut into writes."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.games import kind_of
from tests.storage.test_games import MIXED
from tests.support import CAT, X_WINS, save, stored_matches
from tests.terminal import WarmTerminal

CTRL_D = "\x04"
ESC, ENTER, UP, DOWN, RIGHT, LEFT, PAGE_DOWN = (
    "\x1b", "\r", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[6~"
)  # fmt: skip
CTRL_C, REDRAW, CLEARED = "\x03", "\x0c", b"\x1b[2J"
TAB, SHIFT_TAB, SPACER = "\t", "\x1b[Z", "="
"""The last means nothing on a board, but like any such key it waits for the computer."""


def click(x, y):
    return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"


def hover(x, y):
    return f"\x1b[<35;{x};{y}M"


BACK_TO_THE_BOARD = click(12, 1) * 2 + SPACER
EVERY_SCREEN = [
    [click(25, 11), SPACER, hover(12, 5), " "],
    [click(38, 17), SPACER, click(24, 24), "y"],  # A cell, then Undo on the key bar.
    ["5", "s", ENTER, ENTER, "y", "1", "u", "y", "9"],
    [TAB, click(20, 6), click(20, 6), DOWN, "w", "p", "y"],
    [TAB, DOWN, CTRL_D, click(30, 14), ESC],
    [click(29, 1), click(4, 24), "y", ESC],
    ["s", click(40, 6), click(40, 6), "y"],
    [ESC, DOWN, ENTER, "y"],
    [SHIFT_TAB, ENTER, *"123456789", PAGE_DOWN, "w", ESC],
    [SHIFT_TAB, UP, ENTER, click(30, 8), ESC],
    ["t", "y", LEFT, " ", SPACER, "?", DOWN, ESC],
]
"""None presses Enter on a finished game, which by design does nothing if it was typed ahead."""


def contents(path):
    """Without the ids, times and owners, which differ from run to run."""
    queries = (
        "SELECT board, opponent, side, moves, assisted, resumable, season, player, rival, result "
        "FROM games ORDER BY number",
        "SELECT number FROM resets",
        "SELECT * FROM settings ORDER BY player, name",
        "SELECT player, source, key, solved, first_try FROM attempts ORDER BY number",
    )
    with closing(sqlite3.connect(path)) as connection:
        return [connection.execute(query).fetchall() for query in queries]


def type_in_writes(path, writes, opponent="human"):
    with WarmTerminal("--opponent", opponent, "--seed", "1", "--db", path) as terminal:
        terminal.wait_for("X's move", "Your move")
        for keys in writes:
            # The answer to Ctrl+L shows that the keys before it have acted, and the key bar
            # that the screen has been drawn since.
            terminal.output = b""
            terminal.press(keys + REDRAW)
            while not re.search(b"Back|Quit", terminal.output.partition(CLEARED)[2]):
                terminal.read()
        terminal.press(CTRL_C)
        assert terminal.finish() == 0
    return contents(path)


def test_keys_and_clicks_in_one_write_leave_the_same_database_as_one_by_one(store, tmp_path):
    keys = [key for phrase in EVERY_SCREEN for key in (*phrase, BACK_TO_THE_BOARD)]
    save(store, *[match for match in MIXED if match.result and kind_of(match.board).is_solved] * 2)
    before, twin = contents(store.path), shutil.copy(store.path, tmp_path / "twin.db")
    at_once = type_in_writes(store.path, ["".join(keys)], "casual")
    assert at_once == type_in_writes(twin, keys, "casual") != before


def test_ctrl_c_does_not_wait_for_what_was_typed_before_it(store):
    """Each hint takes a second and a half, so all of them would outlast the test's patience."""
    with WarmTerminal("--opponent", "human", "--board", "9x9") as terminal:
        terminal.wait_for("X's move")
        terminal.press("t " * 200 + ENTER + CTRL_C)
        assert terminal.finish() == 0
    assert stored_matches(store) == []


def test_a_yes_does_not_overtake_the_enter_on_no(store):
    save(store, X_WINS, CAT)
    type_in_writes(store.path, [TAB * 2, f"z{UP}{ENTER}{ENTER}y"])
    assert len(stored_matches(store)) == 2


def test_quit_waits_its_turn_and_what_follows_it_is_dropped(store):
    with WarmTerminal("--opponent", "human") as terminal:
        terminal.wait_for("X's move")
        terminal.press("14253qu5")
        assert terminal.finish() == 0
    assert [match.result for match in stored_matches(store)] == ["x"]


@pytest.mark.parametrize("writes", [[TAB, f"{ESC}5"], [f"{TAB}{ESC}5{ESC}{ESC}"]])
def test_escape_and_a_quick_key_are_two_keys(store, writes):
    type_in_writes(store.path, writes)
    assert [match.moves for match in stored_matches(store)] == [(4,)]


def test_what_is_no_key_plays_no_move(store):
    back_button = "\x1b[<128;25;11M\x1b[<128;25;11m"
    drag = "\x1b[<0;10;4M\x1b[<32;25;11M\x1b[<0;25;11m"
    answers = "\x1b[?62;1;4c\x1b]11;rgb:1414/1616/1f1f\a\x1bP>|tmux 3.3\x1b\\"
    paste_and_nonsense = "\x1b[200~1 2 3\x1b[201~\x1b[99999999u\x1b[1:2;5u\x1b[48;0;0;0;0t"
    type_in_writes(store.path, [f"{back_button}{drag}{answers}{paste_and_nonsense}9"])
    assert [match.moves for match in stored_matches(store)] == [(8,)]


@pytest.mark.parametrize(("keys", "moves"), [("/z9\r9", (8,)), ("/a1\r\x1b[C\r", (0, 1))])
def test_the_enter_after_a_cells_name_plays_nothing(store, keys, moves):
    type_in_writes(store.path, [keys])
    assert [match.moves for match in stored_matches(store)] == [moves]
