"""The table of keys, with no screen."""

import re
from collections import defaultdict

import pytest

from engine.rules.game import COLUMN_LETTERS
from tests.support import ROOT
from tui.fullscreen.keys import keys_of
from tui.game import actions

TABLES = {name: table for name, table in vars(actions).items() if name[:3] in ("ON_", "IN_")}
LETTERS = [
    (key, action, table)
    for table, listed in {**TABLES, "everywhere": actions.EVERYWHERE}.items()
    for action in listed
    for key in action.keys.split(",")
    if len(key) == 1 and key.isalpha()
]
BACKWARDS = {"left", "up", "pageup", "home", "wheel_up", "shift+tab"}
FORWARDS = {"right", "down", "pagedown", "end", "wheel_down", "tab"}


def test_no_letter_has_two_meanings():
    meanings = defaultdict(set)
    for key, action, _ in LETTERS:
        meanings[key].add(action.name)
    assert len(meanings) > 10
    assert {key: names for key, names in meanings.items() if len(names) > 1} == {}


def test_no_letter_of_a_page_is_a_column_of_five_in_a_row():
    taken = [(key, table) for key, _, table in LETTERS if key in COLUMN_LETTERS[:15]]
    assert taken == [("n", "IN_A_MENU")]


def test_the_manual_has_every_letter_and_caps_lock_does_no_harm():
    manual = (ROOT / "docs" / "playing.md").read_text()
    assert {key for key, *_ in LETTERS if f"`{key}`" not in manual} == {"y", "n"}
    assert keys_of([actions.HINT, actions.BACK]) == ["t", "escape", "T"]


@pytest.mark.parametrize(
    "table", [*TABLES.values(), actions.EVERYWHERE, actions.CHOOSE, actions.SCROLL]
)
def test_every_key_that_has_a_direction_goes_that_way(table):
    for action in table:
        keys = {*action.keys.split(",")}
        if re.search(r"\(-1\)|\(0\)|_up$", action.name):
            assert keys <= BACKWARDS, action
        elif re.search(r"\(1\)|_down$|_end$", action.name):
            assert keys <= FORWARDS, action
