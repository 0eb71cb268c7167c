"""Finding games, by a typed line and by the flags of `history`."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from engine import GameError, parse_board
from engine.rules.match import Match, Seat
from storage.days import _recent_spans, spans_meant_by
from storage.history import Filter
from storage.saving import Draft
from storage.schema import games
from storage.search import Finder
from tests.support import (
    CAT,
    O_WINS,
    X_WINS,
    assert_refused,
    catsgame,
    json_lines,
    match_of,
    random_game,
    save,
)
from tui.game.progress import local_now
from tui.wording.narration import game_row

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
        "3×3 won": "ag",
        "five in a row": "h",
        "master 15x15": "h",
        "mar": "be",
        "lost": "bcfh",
        "lost to level 3": "c",
        "ult 3": "cd",
        "gomoku": "h",
        "tic-tac-toe": "abefg",
        "ultimate tic tac toe": "cd",
        "classic": "abefg",
        "zoe": "f",
        "lost to bob": "fg",
        "won against zoe": "f",
        "resigned": "ch",
        "mary ann drawn": "e",
        "unfinished": "d",
        "friend": "fg",
        "bob won": "fg",
        "zoe\u0308 lost": "f",
        "bob won as o": "f",
        "won x": "ag",
        "zoë bob won": "f",
        "100%_": "g",
        "9x9": "",
    }.items():
        assert found(line) == wanted, line


def test_no_beginning_of_a_right_search_is_refused(found):
    for line in ("ultimate lost december 2026", "2026-12-25 level 3", "zoë 3x3k3 yesterday"):
        for end in range(len(line)):
            assert set(found(line[:end])) <= set(GAMES)


@pytest.mark.parametrize("word", ["31 feb", "2026-13-01", "21x21", "%", "'or'1'='1", "[b]", "\\"])
def test_a_word_that_means_nothing_is_named(found, word):
    with pytest.raises(GameError) as refusal:
        found(f"lost {word}")
    assert repr(word) in str(refusal.value)


NAMES = [
    "",
    "Ann",
    "Anna",
    "Mary Ann",
    "Ann Lee",
    "José",
    "Jose",
    "May",
    "Won",
    "Level 3",
    "A,B",
    "田中",
]


def random_stored_game(number, rng):
    board = rng.choice(["3x3", "3x3", "ultimate", "5x5k4", "6x5k4", "15x15", "9x9", "12x4k3"])
    one, two = (Seat("player", name) for name in rng.sample(NAMES, 2))
    computer = Seat("computer", rng.choice(["level1", "level3", "perfect", "casual"]))
    seats = [one, rng.choice([computer, computer, two, Seat("guest", rng.choice(NAMES))])]
    moves = random_game(board, number)[0][: rng.choice([2, 9])]
    match = Match.start(parse_board(board), *rng.sample(seats, 2), moves, rng.random() < 0.2)
    if not match.result and rng.random() < 0.7:
        match = match.resign(match.person or rng.choice("xo"))
    age = timedelta(days=rng.choice([0, 1, rng.randrange(800)]))
    return Draft(f"g{number}", datetime.now(UTC) - age, match)


@pytest.mark.parametrize("player", ["", "Ann"])
def test_whatever_a_row_shows_finds_that_row(store, player):
    rng = Random(player)
    store.save([random_stored_game(number, rng) for number in range(15)])
    finder = Finder(store.database, player)
    for game in store.history.everything():
        row = game_row(game, player, local_now().date())
        for line in (" ".join(row), rng.choice(row), rng.choice(" ".join(row[:2]).split())):
            conditions = (*finder.typed(line).conditions, games.c.id == game.id)
            assert store.history.count(Filter(conditions)) == 1, (row, line)


def test_more_letters_never_lose_a_game_whose_row_still_shows_them(store):
    save(store, match_of("c3", o="level3", board="5x5k4", names=("Anna", "")))
    save(
        store,
        match_of(X_WINS, o="level3", names=("Mary Ann", "")),
        match_of(CAT, names=("Ann", "")),
    )
    finder = Finder(store.database)
    for line, least in (("5x5k4", 1), ("classic", 2), ("ann", 3), ("mary ann", 1)):
        counts = [store.history.count(finder.typed(line[:end])) for end in range(1, len(line) + 1)]
        assert min(counts) == counts[-1] == least, line


def test_a_result_against_a_friend_is_the_players_own(store):
    save(store, match_of(X_WINS, o="human", names=("Bob", "Ann")))
    lost = [store.history.count(Finder(store.database, n).typed("lost")) for n in ("Ann", "Bob")]
    assert lost == [1, 0]


def test_the_latest_week_month_and_year():
    spans = _recent_spans(date(2026, 1, 1))
    assert spans["this week"] == (date(2025, 12, 29), date(2026, 1, 1))
    assert spans["last week"] == (date(2025, 12, 22), date(2025, 12, 28))
    assert spans["last month"] == (date(2025, 12, 1), date(2025, 12, 31))
    assert [is_whole for _, is_whole in spans_meant_by("this week")] == [True]


def listed(*flags):
    return "".join(sorted(game["id"] for game in json_lines("history", "--json", *flags)))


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


def test_a_day_is_the_local_one(store, monkeypatch):
    store.save([Draft("a", datetime(2026, 3, 1, 20, tzinfo=UTC), match_of(CAT))])
    for zone, wanted in (("UTC", ""), ("JST-9", "a")):
        monkeypatch.setenv("TZ", zone)
        assert listed("--since", "2026-03-02") == wanted


@pytest.mark.parametrize(
    ("flag", "value"), [("--since", "2026-02-30"), ("--board", "ult"), ("--player", "Nobody")]
)
def test_a_wrong_flag_is_named(found, flag, value):
    assert_refused(catsgame("history", flag, value), repr(value))
