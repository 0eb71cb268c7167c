from sqlalchemy import event

from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget
from storage import history
from tests.support import (
    CAT,
    O_WINS,
    X_WINS,
    accuracy_of,
    judge_backlog,
    match_of,
    run_sql,
    save,
    stored_matches,
)
from tui.game.judging import judge_a_long_game, judge_the_latest_quick_games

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


def test_totals_count_finished_games_only(store):
    save(store, *MIXED)
    totals = store.totals()
    assert (totals.against_computer, totals.two_player) == ((4, 1, 1), (0, 0, 1))


def test_totals_follow_a_deletion(store):
    save(store, X_WINS, O_WINS)
    store.history.remove(store.history.page(0, 1)[0])
    assert store.totals().against_computer == (1, 0, 0)


def test_paging_neither_skips_nor_repeats_games_of_the_same_second(store, monkeypatch):
    monkeypatch.setattr(history, "BATCH", 50)
    save(store, *[CAT] * 101)
    run_sql(store.path, "UPDATE games SET started_at = started_at / 3600 * 3600")
    games = list(store.history.everything())
    assert len({game.id for game in games}) == len(games) == 101
    assert list(store.history.everything(newest_first=False)) == games[::-1]
    assert store.history.page(60, 3) == games[60:63]
    assert store.history.place_of(games[77]) == 77


def test_an_id_is_text_not_a_pattern(store):
    save(store, CAT)
    [game] = store.history.everything()
    assert store.history.find(game.id[:4]) == [game]
    assert store.history.find("%") == store.history.find("' OR 1=1 --") == []


def test_statistics_are_of_one_game(store):
    save(store, *MIXED)
    totals = store.totals()
    assert [board.name for board in totals.boards] == ["3x3k3", "4x4k3"]
    assert totals.on(STANDARD).by_computer() == {
        "casual": (2, 0, 0),
        "perfect": (0, 1, 1),
        "random": (1, 0, 0),
    }
    judge_the_latest_quick_games(store, None)
    assert [accuracy_of(store, "", board) for board in totals.boards] == [75, None]
    assert (totals.as_side("x"), totals.as_side("o")) == ((3, 1, 1), (1, 0, 0))


def test_larger_boards_are_judged_later_and_once(store):
    save(store, MIXED[-1])
    assert judge_a_long_game(store, None, Budget(0)) == 0
    assert [judge_backlog(store) for _ in range(2)] == [1, 0]


def test_resets_keep_the_games_and_undo_one_at_a_time(store):
    for moves in (X_WINS, O_WINS):
        save(store, moves)
        assert store.resets.add()
    assert not store.resets.add()
    save(store, CAT)
    scores = [store.totals().against_computer]
    while store.resets.undo():
        scores.append(store.totals().against_computer)
    assert scores == [(0, 1, 0), (0, 1, 1), (1, 1, 1)]
    assert len(stored_matches(store)) == 3


def test_a_game_played_during_an_undone_reset_is_left_out_by_the_next_reset(store):
    save(store, X_WINS)
    store.resets.add()
    save(store, CAT)
    store.resets.undo()
    store.resets.add()
    assert store.totals().against_computer == (0, 0, 0)


def test_erasing_leaves_no_trace(store):
    def as_sqlite_is_built_elsewhere(connection, _):
        connection.execute("PRAGMA secure_delete = OFF")

    event.listen(store.database._engine, "connect", as_sqlite_is_built_elsewhere)
    save(store, CAT)
    store.resets.add()
    assert store.eraser.erase_history() == 1
    assert not store.resets.undo()
    assert CAT.encode() not in store.path.read_bytes()
