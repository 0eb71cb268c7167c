"""The history, review, statistics and tree screens."""

import re

import pytest

from storage.saving import Draft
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
from tui.fullscreen.widgets.board import BoardView
from tui.game import reviewing, scorekeeper, session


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


async def test_one_key_reviews_the_game_that_just_ended(store):
    save(store, CAT)
    async with playing(store, opponent="human") as player:
        await player.press("1 5 9 3 7 4 8 r")
        assert player.sees(
            "Move 4, by O. This lost the game.", "two threats at once", "played", "loses in 2"
        )
        assert player.sees("lets X play the bottom left", "then X")
        await player.press("left")
        assert player.sees("Move 3, by X")
        await player.press("m w")
        assert player.sees("X wins like this: O top right, X bottom left,")
        await player.press("escape right")
        assert player.sees("Move 4, by O. This lost the game.", "wins in 2")
        await player.press("home")
        assert player.sees(
            "X wins with the bottom row", "X made 0 mistakes, and O made 1.", "turned at move 4"
        )
        await player.press("right_square_bracket")
        assert player.sees("It is a draw", "No mistake was found")
        await player.press("right_square_bracket")
        assert player.sees("no older game")


async def test_m_visits_each_mistake_and_only_one_lost_the_game(store):
    save(store, match_of("a1 b1 c1 a2 b2 a3 c3", o="human"))
    async with playing(store) as player:
        await player.press("g enter")
        for words in (
            "2, by O. The top middle lets X play the",
            "3, by X. The top right misses",
            "4, by O. This lost the game",
            "2, by O",
        ):
            await player.press("m")
            assert player.sees(f"Move {words}")


async def test_stepping_jumping_and_autoplay(store):
    save(store, O_WINS)
    async with playing(store) as player:
        await player.press("g enter")
        review, plies = player.app.screen.review, []
        for key in ("left", "right", "end", "right", "home", "a"):
            await player.press(key)
            plies.append(review.ply)
        assert plies == [0, 1, 6, 6, 0, 6]
        await player.click_on("X bottom right")
        assert review.ply == 3


async def test_trying_other_moves_then_returning(store):
    save(store, O_WINS)
    async with playing(store) as player:
        await player.press("g enter end left left 7")
        assert player.sees("Trying", "blocks the rising diagonal and makes a fork")
        await player.click_cell(3)
        await player.press("escape")
        assert player.app.screen.review.shown.moves == (0, 4, 8, 2)
    assert stored_matches(store) == [match_of(O_WINS)]


@pytest.mark.parametrize("keys", ["end", "m m"])
async def test_retry_goes_on_from_before_the_mistake_as_a_new_assisted_game(store, keys):
    save(store, O_WINS)
    async with playing(store) as player:
        await player.press(f"g enter {keys} r")
        assert player.sees("Playing on from here", "against Casual", "with help", "Your move")
    assert stored_matches(store) == [match_of(O_WINS), match_of("a1 b2 c3 c1", assisted=True)]


async def test_a_larger_board_is_reviewed_and_graded(store):
    save(store, MIXED[-1])
    async with playing(store) as player:
        await player.press("g enter end")
        assert player.sees("d2 finishes the line b2 to d2")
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


async def test_exploring_tries_both_sides_moves_and_shows_how_each_ends(store):
    async with playing(store, opponent="level1") as player:
        await player.press("e")
        assert (player.sees("Try moves for both sides"), player.text.count("draw")) == (True, 10)
        await player.press("5 2")
        assert (player.sees("O top middle mistake"), player.text.count("wins in 3")) == (True, 6)
        await player.press("left 1")
        assert (player.sees("O top left best"), player.sees("top middle")) == (True, False)
        assert stored_matches(store) == []
        await player.press("r")
        assert (player.moves, player.sees("against Level 1", "with help")) == ([4, 0], True)


async def test_any_game_can_be_explored_and_the_one_in_play_counts_as_help(store, monkeypatch):
    monkeypatch.setattr(reviewing, "SECONDS_A_POSITION", 0.01)
    async with playing(store, opponent="human") as player:
        await player.press("1 e")
        assert (player.sees("1 X top left"), player.session.match.assisted) == (True, True)
        await player.press("right_square_bracket e 5 enter d 4 enter")
        assert player.sees("Ultimate", "1 X e5", "2 O d4", "d4 should lead to X")


async def test_a_move_that_would_have_drawn_is_not_red_and_a_winning_fork_is_called_so(store):
    save(store, match_of("b2 a1 b1 b3 c1 a3 c2 c3", o="human"))
    async with playing(store) as player:
        await player.press("g enter m")
        picture = player.app.screen.query_one(BoardView).picture
        draws = [cell for cell, label in picture.labels.items() if label.text == "draw"]
        assert draws
        assert not any(picture.shaded >> cell & 1 for cell in draws)
        assert player.sees("6 O bottom left winning")


@pytest.mark.parametrize("size", [(40, 12), (60, 16), (250, 70)])
async def test_every_screen_keeps_its_essentials_at_any_size(store, size):
    save(store, O_WINS)
    async with playing(store, size=size) as player:
        for keys, essentials in {
            "o": ("Classic 3×3", "Ultimate", "Esc Back"),
            "escape g": ("Casual", "Lost", "Esc Back"),
            "d": ("brought back", "No", "y Delete"),
            "n enter m": ("two threats at once", "was better", "Esc Back"),
            "escape escape s": ("Rating", "r Reset", "Esc Back"),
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


async def test_a_larger_boards_review_marks_few_cells_and_lands_on_the_loss(store, monkeypatch):
    monkeypatch.setattr(reviewing, "SECONDS_A_POSITION", 0.02)
    store.save([Draft.new(match_of("e5 a1 f5 a9 g5 i1 d5 c5", o="human", board="9x9k5"))])
    async with playing(store) as player:
        await player.press("h 5 enter r enter")
        picture = player.app.screen.query_one(BoardView).picture
        assert player.sees("Move 6, by O", "which makes an open four")
        assert (len(picture.labels) <= 8, "not sure" in player.text) == (True, False)
        assert not re.search(r"\b[WL]\d", player.text)
