import shutil
from datetime import UTC, date, datetime
from functools import partial

import pytest
from sqlalchemy import event

from engine import parse_board
from engine.rules.in_a_row import STANDARD
from storage.attempts import Attempt
from storage.players import Setting
from storage.search import Finder
from storage.store import Store
from storage.totals import Rival
from tests.storage.test_database import FORMATS, assert_holds_the_first_sample, files_in
from tests.storage.test_transfer import exported, import_text
from tests.support import (
    CAT,
    O_WINS,
    X_WINS,
    career_of,
    judge_backlog,
    match_of,
    run_sql,
    save,
    stored_matches,
)
from tui.game.judging import judge_the_latest_quick_games

HOUSEHOLD = [
    match_of(X_WINS),
    match_of(X_WINS, o="human"),
    match_of(X_WINS, names=("Ann", "")),
    match_of(X_WINS, "casual", "human", names=("", "Bob")),
    match_of(CAT, names=("Bob", "")),
    match_of(X_WINS, o="human", names=("Ann", "Bob")),
    match_of(O_WINS, o="human", names=("Bob", "Ann")),
    match_of(O_WINS, o="human", names=("Bob", "")),
]


def score_between(store, name, *rival):
    return store.totals().of(name).by_rival()[Rival(*rival)]


def scores(store):
    """Against the computer: everyone, the unnamed player, Ann and Bob."""
    names = (None, "", "Ann", "Bob")
    totals = [store.totals().of(name).against_computer for name in names]
    for name, score in zip(names[1:], totals[1:], strict=True):
        judge_the_latest_quick_games(store, name)
        assert bool(store.statistics.accuracy(name, STANDARD)) == any(score)
    return totals


def test_each_has_their_own_totals_and_two_keep_a_score_by_person(store):
    save(store, *HOUSEHOLD)
    assert scores(store) == [(2, 1, 1), (1, 0, 0), (1, 0, 0), (0, 1, 1)]
    between = partial(score_between, store)
    assert (between("Ann", "Bob"), between("Bob", "Ann")) == ((2, 0, 0), (0, 0, 2))
    assert between("", "Bob") == between("", "", "gone") == (1, 0, 0)
    assert not store.totals().on(parse_board("4x4k4")).of("Ann").by_rival()
    assert store.history.count(Finder(store.database).typed("bob")) == 5


def test_one_players_reset_leaves_the_others_and_each_is_undone_on_its_own(store):
    save(store, *HOUSEHOLD)
    before = scores(store)
    assert [store.resets.add(name) for name in ("Ann", "Ann", "Bob")] == [True, False, True]
    assert scores(store) == [(1, 0, 0), (1, 0, 0), (0, 0, 0), (0, 0, 0)]
    assert (store.resets.undo(), store.resets.undo("Ann")) == (False, True)
    assert scores(store)[2:] == [(1, 0, 0), (0, 0, 0)]
    assert (store.totals().of("Ann").two_player, score_between(store, "Ann", "Bob")) == (
        (1, 0, 1),
        (2, 0, 0),
    )
    assert score_between(store, "Bob", "Ann") == (0, 0, 0)
    store.resets.undo("Bob")
    assert scores(store) == before
    store.resets.add()
    assert scores(store) == [(0, 0, 0)] * 4


def test_erasing_one_players_games(store):
    save(store, *HOUSEHOLD)
    assert (store.eraser.erase_history("Ann"), store.history.count()) == (3, 5)


def test_the_unnamed_player_takes_their_games_to_a_name(store):
    save(store, *HOUSEHOLD)
    store.players.rename("", "Cy")
    assert stored_matches(store) == [match.renamed({"": "Cy"}) for match in HOUSEHOLD]
    assert [match.people for match in stored_matches(store)[:2]] == [("Cy",), ("Cy", "")]


def test_a_rename_takes_the_reset_along(store):
    save(store, *HOUSEHOLD)
    store.resets.add("Ann")
    store.players.rename("Ann", "ANN")
    assert (store.players.names(), bool(store.totals().of("ANN"))) == (["ANN", "Bob"], False)


@pytest.mark.parametrize("reset", ["Ann", "Bob"])
def test_two_players_are_merged_with_the_games_that_counted_for_either(store, reset):
    save(store, *HOUSEHOLD)
    store.resets.add(reset)
    *_, of_ann, of_bob = scores(store)
    store.players.rename("Ann", "BOB")
    assert (store.players.names(), scores(store)[2:]) == (["Bob"], [(0, 0, 0), max(of_ann, of_bob)])
    people = [match.people for match in stored_matches(store)]
    assert people[2:] == [*[("Bob",)] * 3, ("Ann", "Bob"), ("Bob", "Ann"), ("Bob", "")]


def test_a_merge_keeps_the_score_against_a_third_person_and_a_namesake_inherits_none(store):
    save(store, match_of(X_WINS, o="human", names=("Ann", "Cy")), match_of(CAT, names=("Bob", "")))
    store.resets.add("Bob")
    store.players.rename("Ann", "Bob")
    assert score_between(store, "Bob", "Cy") == (1, 0, 0)
    store.players.remove("Bob")
    store.players.add("Bob")
    assert not store.totals().of("Bob")
    assert store.totals().of("Cy").by_rival() == {("Bob", "gone"): (0, 0, 1)}


def test_a_removed_player_leaves_only_the_games_that_are_also_someone_elses(store):
    save(store, *HOUSEHOLD)
    store.players.remove("Ann")
    assert (store.players.names(), store.history.count()) == (["Bob"], 7)
    assert score_between(store, "Bob", "Ann", "gone") == (0, 0, 2)
    store.players.remove("Bob")
    assert [match.people for match in stored_matches(store)] == [("",), ("", ""), ("Bob", "")]


@pytest.mark.parametrize("name", ["bob", "Bob"])
def test_taking_the_name_of_a_removed_rival_keeps_the_win_over_them(store, other_store, name):
    save(store, match_of(O_WINS, o="human", names=("Bob", "Ann")))
    store.players.remove("Bob")
    store.players.rename("Ann", name)
    import_text(other_store, exported(store))
    for each in (store, other_store):
        assert each.totals().of(name).by_rival() == {("Bob", "gone"): (1, 0, 0)}


def test_a_new_player_with_the_name_of_a_merged_one_starts_with_nothing(store):
    save(store, match_of(X_WINS, o="human", names=("Ann", "Bob")))
    judge_backlog(store)
    assert store.mistakes.patterns("Bob")
    store.players.rename("Bob", "Ann")
    store.players.add("Bob")
    assert (store.mistakes.patterns("Bob"), store.totals().of("Bob").counts) == ([], {})


def test_a_merge_keeps_the_puzzles_lessons_and_mistakes_of_both(store):
    when = datetime(2026, 3, 1, tzinfo=UTC), date(2026, 3, 1)
    tried = [
        ("daily", "2026-03-01", "Ann"),
        ("lesson", "3x3k3 fork 1", "Bob"),
        ("fresh", "2", "Bob"),
    ]
    store.save(Attempt(*when, source, key, True, True, name) for source, key, name in tried)
    save(store, match_of(O_WINS, names=("Bob", "")))
    judge_backlog(store)
    bobs = store.mistakes.patterns("Bob")
    store.players.rename("Bob", "Ann")
    assert [each.key for each in store.attempts.of("Ann")] == [key for _, key, _ in tried]
    assert store.mistakes.patterns("Ann") == bobs != []


def test_a_removed_player_leaves_no_mistakes_or_attempts_even_from_a_game_that_stays(store):
    when = datetime(2026, 3, 1, tzinfo=UTC), date(2026, 3, 1)
    store.save([Attempt(*when, "fresh", "2", True, True, "Bob")])
    save(store, match_of(X_WINS, o="human", names=("Ann", "Bob")))
    judge_backlog(store)
    anns = store.mistakes.patterns("Ann")
    assert store.mistakes.patterns("Bob")
    store.players.remove("Bob")
    assert (store.mistakes.patterns(None), store.attempts.of(None)) == (anns, [])


def test_a_merge_keeps_the_options_of_the_player_who_stays(store):
    options = [("opponent", "level5", "Ann"), ("opponent", "level1", "Bob"), ("side", "o", "Bob")]
    store.save(Setting(*each) for each in options)
    store.players.rename("Bob", "Ann")
    assert store.settings.load().of("Ann") == {"opponent": "level5", "side": "o"}


def test_the_shared_options_of_the_second_format_go_to_whoever_played_last(store):
    shutil.copy(FORMATS / "0002.db", store.path)
    shared = {"player": "Ann", "opponent": "human", "rival": "Bob", "side": "o", "theme": "light"}
    rows = ", ".join(map(repr, shared.items()))
    run_sql(store.path, f"DELETE FROM settings; INSERT INTO settings VALUES {rows}")
    settings = store.settings.load()
    assert settings.of("Ann") == shared | {"side_with_rival": "o"}
    own = {"opponent": "casual", "board_name": "3x3k3", "side": "x"}
    assert settings.of("Bob") == {"player": "Ann", "theme": "light", **own}


def test_a_database_of_the_second_format_opens_whole(store):
    shutil.copy(FORMATS / "0002.db", store.path)
    assert stored_matches(store) == HOUSEHOLD
    assert scores(store) == [(1, 1, 1), (1, 0, 0), (0, 0, 0), (0, 1, 1)]


def test_a_read_only_file_of_the_first_format_is_read_and_left_alone(store, tmp_path):
    shutil.copy(FORMATS / "0001.db", store.path)
    unwritable, before = Store.at(store.path), files_in(tmp_path)
    event.listen(
        unwritable.database._engine,
        "connect",
        lambda link, _: link.execute("PRAGMA query_only = 1"),
    )
    assert (len(stored_matches(unwritable)), unwritable.totals().against_computer) == (5, (1, 1, 0))
    assert files_in(tmp_path) == before
    assert_holds_the_first_sample(store)


def test_a_database_of_the_fourth_format_opens_whole(store):
    shutil.copy(FORMATS / "0004.db", store.path)
    assert stored_matches(store) == [match_of("b2", names=("Ann", "")).resign()]
    assert [store.settings.load().of(name) for name in ("Ann", "")] == [{"opponent": "level3"}, {}]
    assert [attempt.shown for attempt in store.attempts.of("Ann")] == [True]


def test_the_mistakes_of_the_fourth_format_come_through_and_get_their_ideas(store):
    def bobs():
        return sorted((each.cause, each.times) for each in store.mistakes.patterns("Bob"))

    shutil.copy(FORMATS / "0004-household.db", store.path)
    assert bobs() == [("", 2), ("", 2)]
    judge_backlog(store)
    assert bobs() == [("allowed force-fork", 2), ("missed fork", 2)]


def test_the_household_of_the_fourth_format_counts_as_it_did(store):
    """Cy was removed, Bob has reset, and Far is a friend who was met online."""
    shutil.copy(FORMATS / "0004-household.db", store.path)
    assert (store.players.names(), store.history.count()) == (["Ann", "Bob", "Far"], 12)
    assert scores(store) == [(3, 0, 1), (1, 0, 0), (2, 0, 1), (0, 0, 0)]
    assert store.totals().of("Ann").by_rival() == {
        ("Bob", "here"): (2, 0, 0),
        ("Cy", "gone"): (1, 0, 0),
        ("Far", "online"): (1, 0, 0),
    }
    assert (career_of(store, "Ann").rating.points, store.mistakes.patterns("Ann") != []) == (
        868,
        True,
    )
    assert import_text(store, (FORMATS / "0004-household.csv").read_bytes()) == (0, 12)


def test_an_export_of_the_fourth_format_counts_as_it_did(store):
    assert import_text(store, (FORMATS / "0004-household.csv").read_bytes()) == (12, 0)
    assert scores(store) == [(3, 1, 2), (1, 0, 0), (2, 0, 1), (0, 1, 1)]
    assert career_of(store, "Ann").rating.points == 868


def test_a_database_of_the_fifth_format_opens_whole(store):
    shutil.copy(FORMATS / "0005.db", store.path)
    forfeited, online = stored_matches(store)
    assert (forfeited.people, forfeited.result, forfeited.rated) == (("Ann",), None, "lost")
    assert (online.people, online.players) == (("Ann", "Ann"), ("Ann",))
    assert store.settings.load().of("Ann") == {"player": "Ann", "opponent": "level3"}


def test_the_sixth_format_is_judged_again_and_keeps_its_mistakes_and_its_reset_of_one_board(store):
    shutil.copy(FORMATS / "0006.db", store.path)
    _, five, _ = store.history.everything()
    assert (store.judgements.load(five), store.statistics.accuracy("", STANDARD)) == (None, [])
    assert store.mistakes.patterns(None, five.match.board)
    assert judge_backlog(store) == 3
    assert store.judgements.load(five).turning_point == 5
    assert (store.totals().against_computer, store.resets.boards()) == ((1, 0, 1), [STANDARD])
