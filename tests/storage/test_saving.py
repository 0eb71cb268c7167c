"""Whatever is stored comes back whole, by each of the ways into the database."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from engine import parse_board
from engine.rules.in_a_row import STANDARD
from engine.rules.match import Match, Seat
from storage.attempts import Attempt
from storage.players import Setting
from storage.rows import new_online_id
from storage.saving import Draft
from tests.storage.test_transfer import exported, import_text
from tests.support import (
    CAT,
    O_WINS,
    X_WINS,
    judge_backlog,
    match_of,
    run_sql,
    save,
    stored_matches,
)

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
ANN, BOB, FAR = Seat("player", "Ann"), Seat("player", "Bob"), Seat("guest", "Far")
UNFINISHED = match_of("a1 b2 c3 c1", names=("Ann", ""))
LATER_STATES = [
    UNFINISHED.with_help(),
    UNFINISHED.resign(),
    replace(UNFINISHED.with_help(), forfeited=True),
    replace(UNFINISHED.with_help(), copied=2),
]
EVERY_KIND = [
    *LATER_STATES,
    match_of(O_WINS, "level3", "human", names=("", "Bob")),
    match_of("a1 b2 c3 b1 b3 a3 c1").play(5),
    Match.start(STANDARD, BOB, ANN, [4]).resign("o"),
    Match.start(STANDARD, FAR, ANN, [4, 0]),
    Match.start(STANDARD, ANN, FAR, [4]),
    replace(match_of("h8 a1 c3 d4", "level5", "human", "15x15"), opening=3),
]


def drafts_of(matches):
    return [Draft(f"g{n}", NOON + timedelta(minutes=n), each) for n, each in enumerate(matches)]


def test_every_kind_of_game_survives_the_database_the_set_aside_file_and_the_csv(
    store, other_store
):
    store.set_aside.keep(drafts_of(EVERY_KIND))
    assert (store.set_aside.take_in(), store.set_aside.files()) == ([], [])
    import_text(other_store, exported(store))
    assert stored_matches(store) == stored_matches(other_store) == EVERY_KIND
    assert store.totals() == other_store.totals()
    assert (len(store.history.interrupted()), other_store.history.interrupted()) == (6, [])


@pytest.mark.parametrize("later", LATER_STATES)
def test_a_game_that_went_on_elsewhere_brings_all_that_happened_to_it(store, other_store, later):
    store.save(drafts_of([UNFINISHED.rewound(1)]))
    other_store.save(drafts_of([later]))
    import_text(store, exported(other_store))
    assert (stored_matches(store), exported(store)) == ([later], exported(other_store))
    assert bool(store.history.interrupted()) == (not later.result)


def test_a_move_that_only_begins_with_the_same_signs_is_another_game(store, other_store):
    store.save(drafts_of([match_of("a1", board="15x15")]))
    other_store.save(drafts_of([match_of("a12 b2", board="15x15")]))
    import_text(store, exported(other_store))
    assert store.history.count() == 2


def test_attempts_settings_and_a_left_game_survive_being_set_aside(store):
    attempts = [
        Attempt(NOON, date(2026, 2, 28), "daily", "k", True, False, "Ann"),
        Attempt(NOON, date(2026, 3, 1), "lesson", "l", False, False, "Bob", shown=True),
    ]
    left = Draft("g", NOON, UNFINISHED, left=True)
    store.set_aside.keep([*attempts, Setting("opponent", "level2", "Bob"), left])
    store.set_aside.take_in()
    assert (store.attempts.of(None), store.attempts.of("Bob")) == (attempts, attempts[1:])
    assert [store.settings.load().of(name).get("opponent") for name in ("Bob", "")] == [
        "level2",
        None,
    ]
    assert (store.history.count(), store.history.interrupted()) == (1, [])


def test_an_attempt_is_one_row_from_its_first_slip_to_its_end(store):
    slip = Attempt(NOON, NOON.date(), "mine", "k", False, False, "Ann")
    solved, other = slip._replace(solved=True), slip._replace(key="l")
    store.save([slip, other, solved, other._replace(shown=True), solved._replace(first_try=True)])
    assert store.attempts.of("Ann") == [
        solved,
        other._replace(shown=True),
        solved._replace(first_try=True),
    ]


def score_of(store, name):
    totals = store.totals().of(name)
    return sum(map(sum, (totals.against_computer, *totals.by_rival().values())))


@pytest.mark.parametrize("name", ["Ann", "Bob", None])
def test_a_reset_covers_either_seat_of_a_game_that_was_played_during_an_undone_one(store, name):
    between_them = match_of(X_WINS, o="human", names=("Ann", "Bob"))
    save(store, between_them)
    store.resets.add()
    save(store, between_them)
    assert [score_of(store, each) for each in ("Ann", "Bob")] == [1, 1]
    store.resets.undo()
    store.resets.add(name)
    assert [score_of(store, each) for each in ("Ann", "Bob")] == [
        0 if name in (each, None) else 2 for each in ("Ann", "Bob")
    ]


def test_the_last_reset_is_the_latest_that_covers_the_player_and_the_board(store):
    other = parse_board("4x4")
    save(store, match_of(X_WINS, names=("Ann", "")), match_of(X_WINS, names=("Bob", "")))
    store.resets.add("Ann", STANDARD)
    scopes = [("Ann", STANDARD), ("Ann", other), ("Ann", None), ("Bob", STANDARD), (None, STANDARD)]
    found = [store.statistics.last_reset(*scope) for scope in scopes]
    assert [each and each[1:] for each in found] == [("Ann", True), None, None, None, None]
    store.resets.add()
    assert {store.statistics.last_reset(*scope)[1:] for scope in scopes} == {(None, False)}


def test_help_that_another_copy_has_noted_is_not_written_over(store):
    [draft] = store.save(drafts_of([UNFINISHED])).values()
    assert [each.id for each in store.history.at_stake(STANDARD)] == [draft.id]
    store.history.mark_as_helped(replace(draft.game, match=replace(UNFINISHED, forfeited=True)))
    store.save([replace(draft, match=UNFINISHED.play(6))])
    [match] = stored_matches(store)
    assert (match.assisted, match.rated, store.history.at_stake(STANDARD)) == (True, "lost", [])


@pytest.mark.parametrize("ending", ["resigned", "left", "reviewed"])
def test_a_game_from_before_a_reset_counts_if_it_ends_after_it_in_any_way(store, ending):
    [draft] = store.save(drafts_of([UNFINISHED])).values()
    save(store, X_WINS)
    store.resets.add()
    ended = UNFINISHED.resign() if ending == "resigned" else replace(UNFINISHED, forfeited=True)
    if ending == "reviewed":
        store.history.mark_as_helped(replace(draft.game, match=ended))
    else:
        store.save([replace(draft, match=ended)])
    assert [each.outcome for each in store.totals().of("Ann").rated(STANDARD)] == ["lost"]


def test_only_an_unfinished_game_against_the_computer_on_that_board_is_at_stake(store):
    save(store, X_WINS, match_of("a1", o="human"), match_of("a1", board="4x4"), UNFINISHED)
    assert [each.match for each in store.history.at_stake(STANDARD)] == [UNFINISHED]
    store.history.mark_as_helped(store.history.page(3, 1)[0])
    assert not stored_matches(store)[0].assisted


def test_leaving_a_game_that_was_deleted_elsewhere_does_not_bring_it_back(store):
    [draft] = store.save(drafts_of([UNFINISHED])).values()
    store.history.remove(draft.game)
    store.save([replace(draft, left=True)])
    assert stored_matches(store) == []
    store.save([replace(draft, match=UNFINISHED.play(6))])
    assert stored_matches(store) == [UNFINISHED.play(6)]


def test_online_games_are_found_by_both_names_and_are_never_set_back(store):
    far = Draft(new_online_id(), NOON, Match.start(STANDARD, FAR, ANN, [4, 0]).resign("x"))
    store.save([far, *drafts_of([far.match]), replace(far, match=far.match.rewound(2))])
    store.save([replace(far, match=far.match.rewound(1))])
    pairs = [("Ann", "far"), ("Ann", "Ann"), ("Bob", "Far"), ("Ann", "Far", new_online_id())]
    found = [[game.match for game in store.history.online_with(*pair)] for pair in pairs]
    assert found == [[far.match], [], [], []]
    assert store.totals().of("Ann").by_rival() == {
        ("Far", "online"): (1, 0, 0),
        ("Far", "gone"): (1, 0, 0),
    }


def test_a_whole_id_is_found_although_it_begins_another(store):
    store.save([Draft(name, NOON, UNFINISHED) for name in ("g1", "g12")])
    assert [len(store.history.find(text)) for text in ("g1", "g", "g12", "1")] == [1, 2, 1, 0]


def test_streaks_and_accuracy_go_by_the_order_in_which_games_ended(store):
    save(store, *[X_WINS] * 2, CAT, *[X_WINS] * 3, O_WINS, match_of(X_WINS, o="human"))
    judge_backlog(store)
    assert store.statistics.streaks("", STANDARD) == (0, 3)
    assert store.statistics.accuracy("", STANDARD)[0].value == 100
    run_sql(store.path, "UPDATE games SET ended = 1000 - number")
    assert store.statistics.streaks("", STANDARD) == (2, 3)
    assert store.statistics.accuracy("", STANDARD)[0].value == 34


def test_the_accuracy_is_of_the_last_ten_games_and_its_graph_never_shrinks(store):
    save(store, *[O_WINS] * 2, *[CAT] * 7)
    graphs = []
    for _ in range(12):
        save(store, CAT)
        judge_backlog(store)
        graphs.append([point.value for point in store.statistics.accuracy("", STANDARD)])
    assert [*map(len, graphs)] == [10] * 10 + [11, 12]
    assert graphs[-1][:4] == [86, 93, 100, 100]


def test_each_mistake_belongs_to_whoever_made_it_and_the_latest_comes_first(store):
    lost_by_o = match_of("b2 b1 a1 c3 a3 a2 c1", o="human", names=("Ann", "Bob"))
    as_o = match_of(X_WINS, "casual", "human", names=("", "Bob"))
    save(store, lost_by_o, lost_by_o, as_o)
    judge_backlog(store)
    patterns = store.mistakes.patterns("Bob", STANDARD)
    assert ([each.times for each in patterns], store.mistakes.makers()) == ([1, 2], ["Bob"])
    assert [ply for _, ply in store.mistakes.places("Bob", patterns[1].shape)] == [1, 1]
    assert store.mistakes.patterns("Bob", parse_board("4x4")) == []
    assert [game.slips for game in store.history.everything()] == [1, None, None]
    store.history.remove(store.history.page(0, 1)[0])
    assert len(store.mistakes.patterns("Bob")) == 1
