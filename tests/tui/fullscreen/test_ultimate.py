import re

import pytest

from engine.rules.ultimate import ULTIMATE
from tests.support import X_WINS, match_of, random_game, save, set_thinking_time, stored_matches
from tests.tui.fullscreen.driver import playing

TWO_PLAYERS = {"opponent": "human", "board_name": "ultimate"}


def whole_game(seed, **seats):
    moves = " ".join(map(ULTIMATE.coordinate, random_game("ultimate", seed)[0]))
    return match_of(moves, board="ultimate", **seats)


def cells(player):
    return " ".join(map(ULTIMATE.coordinate, player.moves))


async def test_the_cursor_stays_in_play_and_shows_where_its_move_sends_the_other_side(store):
    async with playing(store, **TWO_PLAYERS) as player:
        await player.press("5 1 right right right up up")
        assert player.sees("in the top left board", "sends X to the top right board", "X goes here")
        assert (player.text.count("┏"), "╌" in player.text) == (1, True)
        await player.press("enter")
        await player.click_cell(40)
        assert player.sees("must be in the top right board")
        await player.hover_over(24)
        assert player.sees("sends O to the bottom left board")
        await player.click_cell(24)
        assert cells(player) == "d4 c1 g3"


async def test_a_reply_a_hint_an_undo_and_a_second_run(store, monkeypatch):
    set_thinking_time(monkeypatch, 0.01)
    async with playing(store, board_name="ultimate") as player:
        await player.press("5 5 t y")
        assert player.sees("Try ", "★")
        await player.press("enter u")
        assert len(player.moves) == 2
    async with playing(store) as player:
        assert (player.sees("Welcome back", "Ultimate"), len(player.moves)) == (True, 2)
    assert stored_matches(store)[0].assisted


@pytest.mark.parametrize("size", [(40, 12), (120, 35)])
async def test_every_open_cell_can_be_clicked_at_any_size(store, size):
    async with playing(store, size=size, **TWO_PLAYERS) as player:
        await player.press("1 9")
        assert len({player.spot_of(cell) for cell in (0, 8, 40, 72, 80)}) == 5
        assert player.sees("in the bottom right board")


async def test_a_finished_game_is_listed_counted_and_reviewed(store):
    game = next(each for seed in range(99) if (each := whole_game(seed)).result == "x")
    save(store, game)
    save(store, X_WINS, X_WINS)
    async with playing(store, board_name="ultimate") as player:
        await player.press("tab tab")
        assert player.sees("◂ Ultimate ▸", "Casual 1 0 0")
        await player.press("left")
        assert player.sees("◂ Classic 3×3 ▸", "Casual 2 0 0")
        await player.press("shift+tab end enter end")
        assert player.sees("You win with the", "of boards")
        await player.burst("enter")
        await player.until(lambda: player.sees("Key moments", "The turning point"))


async def test_the_board_in_play_is_never_labelled_as_the_other_sides(store):
    async with playing(store, **TWO_PLAYERS) as player:
        await player.press("5 1 up left")
        assert player.sees("keeps X in this board")
        assert not player.sees("goes here")


async def test_the_letters_and_the_rows_numbers_can_always_be_read(store):
    async with playing(store, size=(120, 35), **TWO_PLAYERS) as player:
        await player.press("5 8")
        assert re.search(r"c +┗ +d +e +f +┛ +g", player.text)
        await player.pilot.resize_terminal(40, 12)
        await player.press("s enter enter y")
        assert player.sees("a b c d e f g h i", "1 ¹", "9 ┃", "is kept under Games.")
