import pytest

from engine.search.budget import Budget
from storage import history, resets
from storage.grading import grade_waiting_games
from storage.history import Filter
from storage.statistics import Tally, load_statistics
from storage.totals import load_totals
from tests.support import CAT, O_WINS, X_WINS, match_of, run_sql, store, stored_matches

MIXED = [
    match_of(X_WINS),
    match_of(X_WINS, assisted=True),
    match_of(CAT, o="perfect"),
    match_of(O_WINS, o="perfect"),
    match_of(O_WINS, "random", "human"),
    match_of(O_WINS, o="human"),
    match_of("a1 b2"),
    match_of("b2 a1 c2 a2 d2", board="4x4k3"),
]


def test_totals_count_finished_games_only(database):
    store(database, *MIXED)
    totals = load_totals(database)
    assert (totals.against_computer, totals.two_player) == ((4, 1, 1), (0, 0, 1))


def test_totals_follow_a_deletion(database):
    store(database, X_WINS, O_WINS)
    history.remove(database, history.page(database, 0, 1)[0])
    assert load_totals(database).against_computer == (1, 0, 0)


@pytest.mark.parametrize(
    ("only", "wanted"),
    [
        (Filter("won"), [7, 4, 1, 0]),
        (Filter("lost"), [3]),
        (Filter("cat", "perfect"), [2]),
        (Filter("unfinished"), [6]),
        (Filter(opponent="human"), [5]),
        (Filter("won", "perfect"), []),
    ],
)
def test_filters(database, only, wanted):
    store(database, *MIXED)
    assert [game.match for game in history.page(database, 0, 9, only)] == [MIXED[n] for n in wanted]
    assert history.count(database, only) == len(wanted)


def test_paging_neither_skips_nor_repeats_games_of_the_same_second(database):
    store(database, *[CAT] * (2 * history.BATCH + 1))
    run_sql(database.path, "UPDATE games SET started_at = started_at / 3600 * 3600")
    games = list(history.every_game(database))
    assert len({game.id for game in games}) == len(games) == 2 * history.BATCH + 1
    assert list(history.every_game(database, newest_first=False)) == games[::-1]
    assert history.page(database, 600, 3) == games[600:603]
    assert history.place_of(database, games[777]) == 777


def test_an_id_is_text_not_a_pattern(database):
    store(database, CAT)
    [game] = history.every_game(database)
    assert history.find(database, game.id[:4]) == [game]
    assert history.find(database, "%") == history.find(database, "' OR 1=1 --") == []


def test_statistics(database):
    store(database, *MIXED)
    stats = load_statistics(database)
    assert stats.overall == Tally(wins=4, cats=1, losses=1, assisted_wins=1)
    assert stats.by_opponent == {
        "casual": Tally(3, 0, 0, 1),
        "perfect": Tally(0, 1, 1),
        "random": Tally(1),
    }
    assert stats.by_side == {"x": Tally(3, 1, 1, 1), "o": Tally(1)}
    assert stats.by_board == {"3x3k3": Tally(3, 1, 1, 1), "4x4k3": Tally(1)}
    assert stats.by_opening == {
        "3x3k3": {0: Tally(2, 1, 1, 1), 4: Tally(1)},
        "4x4k3": {5: Tally(1)},
    }
    assert (stats.form, stats.current_streak) == ("WWCLWW", ("W", 2))
    assert (stats.best_winning_streak, stats.best_unbeaten_streak) == (2, 3)
    assert (stats.judged, stats.kept, stats.ungraded) == (17, 15, 1)


def test_form_goes_by_when_games_were_played_not_stored(database):
    store(database, X_WINS, CAT, O_WINS)
    run_sql(database.path, "UPDATE games SET started_at = 1000 - number")
    assert load_statistics(database).form == "LCW"


def test_larger_boards_are_graded_later_and_once(database):
    store(database, MIXED[-1])
    assert grade_waiting_games(database, Budget(0)) == 0
    assert [grade_waiting_games(database, Budget()) for _ in range(2)] == [1, 0]
    stats = load_statistics(database)
    assert (stats.judged, stats.kept, stats.ungraded) == (3, 3, 0)


def test_resets_keep_the_games_and_undo_one_at_a_time(database):
    for moves in (X_WINS, O_WINS):
        store(database, moves)
        assert resets.reset(database)
    assert not resets.reset(database)
    store(database, CAT)
    scores = [load_totals(database).against_computer]
    while resets.undo_reset(database):
        scores.append(load_totals(database).against_computer)
    assert scores == [(0, 1, 0), (0, 1, 1), (1, 1, 1)]
    assert len(stored_matches(database)) == 3


def test_erasing_leaves_no_trace(database):
    store(database, CAT)
    resets.reset(database)
    assert resets.erase_history(database) == 1
    assert not resets.undo_reset(database)
    assert CAT.encode() not in database.path.read_bytes()
