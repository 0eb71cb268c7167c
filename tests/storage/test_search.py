"""Finding games, by a typed line and by the flags of `history`."""

import json
import os
from datetime import UTC, datetime

import pytest

from engine import GameError
from storage.saving import Draft
from storage.search import Finder
from tests.support import CAT, O_WINS, X_WINS, assert_refused, catsgame, match_of

ULTIMATE = match_of("e5 d4", o="level3", board="ultimate")
GAMES = {
    "a": ("2025-12-03", match_of(X_WINS, o="level3")),
    "b": ("2026-03-03", match_of(O_WINS, o="level5")),
    "c": ("2026-12-01", ULTIMATE.resign("x")),
    "d": ("2026-12-25", ULTIMATE),
    "e": ("2026-11-30", match_of(CAT, o="perfect", names=("Mary Ann", ""))),
    "f": ("2026-11-30", match_of(O_WINS, o="human", names=("Zoë", "Bob"))),
    "g": ("2026-11-30", match_of(X_WINS, o="human", names=("Bob", "100%_"))),
    "h": ("2026-11-30", match_of("h8 h9", o="perfect", board="15x15").resign("x")),
}


@pytest.fixture
def found(store):
    store.save(
        Draft(name, datetime.fromisoformat(f"{day}T12:00").astimezone(UTC), match)
        for name, (day, match) in GAMES.items()
    )
    finder = Finder(store.database)

    def find(line):
        only = finder.typed(line)
        ids = "".join(sorted(game.id for game in store.history.page(0, 9, only)))
        assert store.history.count(only) == len(ids)
        return ids

    return find


def test_words_combine_in_any_order_and_may_be_cut_short(found):
    for line, wanted in {
        "": "abcdefgh",
        "ultimate lost dec": "c",
        " DEC,  lo ult": "c",
        "level 3 dec": "acd",
        "3 dec": "a",
        "dec 25, 2026": "d",
        "dec 03": "a",
        "dec 2025": "a",
        "2026-12": "cd",
        "2026-03-03": "b",
        "lev": "abcd",
        "3×3 won": "a",
        "five in a row": "h",
        "master 15x15": "h",
        "mar": "b",
        "mary ann drawn": "e",
        "unfinished": "d",
        "friend": "fg",
        "bob won": "fg",
        "zoe\u0308 lost": "f",
        "bob won as o": "f",
        "won x": "a",
        "zoë bob won": "",
        "100%_": "g",
        "9x9": "",
    }.items():
        assert found(line) == wanted, line


def test_no_beginning_of_a_right_search_is_refused(found):
    for line in ("ultimate lost december 2026", "2026-12-25 level 3", "zoë 3x3k3 yesterday"):
        for end in range(len(line)):
            assert set(found(line[:end])) <= set(GAMES)


@pytest.mark.parametrize("word", ["31 feb", "2026-13-01", "16x16", "%", "'or'1'='1", "[b]", "\\"])
def test_a_word_that_means_nothing_is_named(found, word):
    with pytest.raises(GameError) as refusal:
        found(f"lost {word}")
    assert repr(word) in str(refusal.value)


def listed(*flags, **environment):
    done = catsgame("history", "--json", *flags, env=os.environ | environment)
    return "".join(sorted(json.loads(line)["id"] for line in done.stdout.splitlines()))


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        ("--board ultimate --result lost --opponent level3", "c"),
        ("--since 2026-12-01 --until 2026-12-25", "cd"),
        ("--result lost --player zoë", "f"),
        ("--player bob --opponent Zoë --result won", "f"),
        ("--result lost --limit 1", "c"),
        ("--player= --result won", "a"),
    ],
)
def test_the_flags_combine(found, flags, wanted):
    assert listed(*flags.split()) == wanted


def test_a_day_is_the_local_one(store):
    store.save([Draft("a", datetime(2026, 3, 1, 20, tzinfo=UTC), match_of(CAT))])
    assert [listed("--since", "2026-03-02", TZ=zone) for zone in ("UTC", "JST-9")] == ["", "a"]


@pytest.mark.parametrize(
    ("flag", "value"), [("--since", "2026-02-30"), ("--board", "ult"), ("--player", "Nobody")]
)
def test_a_wrong_flag_is_named(found, flag, value):
    assert_refused(catsgame("history", flag, value), repr(value))
