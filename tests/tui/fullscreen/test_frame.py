"""The four places, and keys that keep their meaning."""

import asyncio

import pytest

from storage.saving import Draft
from tests.support import O_WINS, X_WINS, match_of, save
from tests.tui.fullscreen.driver import EXPLORE, GAMES, LEARN, PUZZLES, STATISTICS, playing
from tests.tui.fullscreen.test_play import NEVER
from tui.fullscreen.screens.page import BACKGROUND
from tui.fullscreen.widgets.bars import KeyBar


async def test_tab_and_a_click_go_round_the_places_and_each_keeps_its_state(store):
    save(store, X_WINS, O_WINS, match_of("e5", board="ultimate").resign("x"))
    async with playing(store, opponent="human") as player:
        await player.press("5 up tab w o n tab right tab down tab")
        assert (player.sees("X played the center"), player.app.screen.board.aim.cell) == (True, 1)
        for place, kept in (("Games", "1 of 1 game found"), ("Statistics", "◂ Ultimate ▸")):
            await player.click_on(place)
            assert player.sees(kept)
        await player.press("tab")
        assert player.sees("▸ Daily puzzle")
        await player.press("shift+tab shift+tab enter tab shift+tab")
        assert player.sees("Key moments")


async def test_the_computer_replies_while_another_place_is_in_view(store):
    async with playing(store) as player:
        await player.burst("1")
        await player.press(f"{STATISTICS} escape")
        assert (player.moves, player.sees("Perfect played the center")) == ([0, 4], True)


async def test_a_place_stops_its_work_when_it_is_left(store):
    async with playing(store) as player:
        await player.press(LEARN)
        endless = player.app.screen.run_worker(asyncio.Event().wait(), group=BACKGROUND)
        await player.press("tab")
        assert endless.is_cancelled


async def test_enter_plays_again_but_not_if_it_was_typed_before_the_result_or_doubled(store):
    async with playing(store) as player:
        await player.burst("1 = 2 = 4 enter")
        await player.settle()
        assert player.sees("Perfect wins")
        await player.press("enter")
        assert player.moves == []
    store.save([Draft.new(match_of("a1 a2 b1 b2", o="human"))])
    async with playing(store, pace=NEVER) as player:
        for key in ("up", "right", "enter", "enter"):
            await player.burst(key)
        assert player.sees("X wins")


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_every_screen_keeps_its_essentials_in_a_small_window(store, size):
    people = ("Dad", "Margarethe")
    resigned = match_of("e5", o="human", board="15x15k5", names=people).resign("x")
    save(store, resigned, match_of(O_WINS, names=("Dad", "")))
    async with playing(store, size=size, player="Dad") as player:
        for keys, essentials in {
            "s": ("Classic 3×3", "Ultimate", "Esc Back"),
            "escape escape": ("New game", "Settings"),
            "down enter": ("Dad", "Esc Back"),
            f"{GAMES} ": ("Dad lost to Casual", "Esc Back"),
            "delete": ("brought back", "No", "y Delete"),
            "n enter w": ("two threats at once", "Esc Back"),
            GAMES: ("In all", "z Reset", "Esc Back"),
            "z": ("You can undo it.", "y Reset"),
            "n tab": ("Daily puzzle", "Esc Back"),
            "up enter": ("for both sides", "Esc Back"),
            "question_mark": ("Rules", "Esc Back"),
        }.items():
            await player.press(keys)
            assert player.sees(*essentials), player.text
            bar = player.app.screen.query_one(KeyBar).render().plain
            assert len(bar.split("  ")) <= 6
            assert size[0] < 80 or "…" not in player.text.replace("size…", "").replace("good…", "")


@pytest.mark.parametrize("keys", ["", GAMES, PUZZLES, EXPLORE, "s"])
async def test_q_quits_at_once_from_anywhere_on_a_lettered_board(store, keys):
    async with playing(store, board_name="5x5k4") as player:
        await player.press(f"{keys} q")
    assert player.app.return_code == 0


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_the_status_grows_to_hold_a_long_message(store, size):
    words = " ".join(["word"] * (size[0] // 2)) + " end."
    async with playing(store, size=size) as player:
        player.app.screen.action_remark(words)
        await player.settle()
        assert player.sees(words)


@pytest.mark.parametrize(
    ("board", "size"), [("3x3", (80, 24)), ("ultimate", (80, 24)), ("15x15", (140, 42))]
)
async def test_a_board_is_as_large_in_the_review_as_in_play_and_its_preview_is_whole(
    store, board, size
):
    save(store, match := match_of("b2", board=board).resign("x"))
    async with playing(store, size, board_name=match.board.name) as player:
        in_play, _ = player.app.screen.board.placement()
        await player.press(GAMES)
        assert player.spot_of(0) < player.spot_of(match.board.size - 1)
        await player.press("enter")
        assert player.app.screen.board.placement()[0] == in_play
