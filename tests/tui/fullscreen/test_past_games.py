"""The history and the statistics."""

import pytest

from tests.storage.test_games import MIXED
from tests.storage.test_transfer import CLEAN, import_text
from tests.support import (
    CAT,
    O_WINS,
    X_WINS,
    locked,
    match_of,
    run_sql,
    save,
    stored_matches,
)
from tests.tui.fullscreen.driver import playing
from tui.game import scorekeeper, session


async def test_history_lists_filters_and_previews(store):
    save(store, *MIXED)
    async with playing(store) as player:
        await player.press("g")
        assert player.sees("1 of 8 games", "Unfinished", "O won", "4×4", "* with help")
        await player.press("f")
        assert player.sees("1 of 4 games")
        await player.press("o")
        assert player.sees("f Won", "o Casual", "1 of 3 games")
        await player.press("f")
        assert player.sees("No games match")


async def test_history_pages_through_a_long_list(store):
    save(store, X_WINS, *[CAT] * 170)
    async with playing(store) as player:
        await player.press("g pagedown pagedown pagedown down")
        assert player.sees("56 of 171")
        await player.press("end")
        assert player.sees("171 of 171", "You win with the")
        await player.press("home")
        assert player.sees("1 of 171")


async def test_deleting_asks_first_and_enter_means_no(store):
    save(store, X_WINS, O_WINS)
    async with playing(store) as player:
        await player.press("g d")
        assert player.sees("Delete this game?", "cannot be brought back")
        await player.press("enter")
        assert store.history.count() == 2
        await player.press("d y escape")
        assert player.session.contest.overall == (1, 0, 0)
    assert stored_matches(store) == [match_of(X_WINS)]


async def test_a_larger_board_is_reviewed_and_graded(store):
    save(store, MIXED[-1])
    async with playing(store) as player:
        await player.press("g enter end")
        assert player.sees("You win with the line b2 to d2")
        await player.press("escape escape s left")
        await player.until(lambda: player.sees("Accuracy 100% of 3 moves"))


async def test_statistics_with_no_games(store):
    async with playing(store) as player:
        await player.press("s")
        assert player.sees("No games have been finished yet")
        assert "%" not in player.text


async def test_reset_asks_keeps_the_games_and_is_undone_in_a_later_run(store):
    save(store, X_WINS, CAT)
    async with playing(store) as player:
        await player.press("s r")
        assert player.sees("start again", "you can undo this")
        await player.press("enter")
        assert player.session.contest.overall == (1, 1, 0)
        await player.press("r down enter")
        assert player.sees("No games have been finished since the reset")
        assert (player.session.contest.overall, store.history.count()) == ((0, 0, 0), 2)
    async with playing(store) as player:
        await player.press("s u")
        assert player.session.contest.overall == store.totals().against_computer == (1, 1, 0)
        await player.press("e")
        assert player.sees("cannot be undone")
        await player.press("y")
    assert store.history.count() == 0


async def test_screens_explain_a_locked_database_and_markup_stays_text(
    tmp_path, store, monkeypatch
):
    monkeypatch.setattr(session, "BUSY_TIMEOUT_IN_PLAY", 0.001)
    for name in ("BUSY_TIMEOUT_IN_PLAY", "BUSY_TIMEOUT_FOR_A_CHANGE"):
        monkeypatch.setattr(scorekeeper, name, 0.001)
    store = type(store).at(tmp_path / "[" / "].db")
    store.path.parent.mkdir()
    import_text(store, CLEAN.replace("café", "[/]"))
    async with playing(store, size=(200, 24)) as player:
        await player.press("g d")
        with locked(store.path):
            await player.press("y")
            assert player.sees("Nothing was changed")
            await player.press("escape s")
            assert player.sees("[/].db", "is locked")
    assert store.history.count() == 2


@pytest.mark.parametrize("size", [(40, 12), (60, 16), (250, 70)])
async def test_every_screen_keeps_its_essentials_at_any_size(store, size):
    save(store, O_WINS)
    async with playing(store, size=size) as player:
        for keys, essentials in {
            "o": ("Classic 3×3", "Ultimate", "Esc Back"),
            "escape g": ("Casual", "Lost", "Esc Back"),
            "d": ("brought back", "No", "y Delete"),
            "n enter w": ("two threats at once", "would have won", "Esc Back"),
            "escape escape escape s": ("Rating", "r Reset", "Esc Back"),
            "r": ("undo this later.", "y Reset"),
            "n escape e": ("for both sides", "Esc Back"),
            "question_mark": ("Rules", "Esc Back"),
        }.items():
            await player.press(keys)
            assert player.sees(*essentials), player.text


async def test_a_game_that_cannot_be_read_is_listed_passed_over_and_can_be_deleted(store):
    save(store, X_WINS, CAT, O_WINS)
    run_sql(store.path, "UPDATE games SET moves = 'zz', resumable = 1 WHERE number = 2")
    async with playing(store, size=(120, 24)) as player:
        await player.until(lambda: player.sees("'zz' is not a cell"))
        await player.press("g enter right_square_bracket")
        assert player.sees("Won · you are X")
        await player.press("escape up")
        assert player.sees("A game that cannot be read", "2 of 3")
        await player.press("enter d y")
    assert stored_matches(store) == [match_of(X_WINS), match_of(O_WINS)]
