import asyncio
import re
from itertools import product
from queue import SimpleQueue

import pytest

from engine import Board
from engine.errors import PlayerError
from engine.opponents.player import Choice, Player
from tests.support import (
    X_WINS,
    match_of,
    read_only,
    remember,
    save,
    set_thinking_time,
    stored_matches,
)
from tests.terminal import PATIENCE
from tests.tui.fullscreen.driver import EXPLORE, GAMES, LEARN, STATISTICS, playing
from tui.fullscreen.screens import play
from tui.fullscreen.widgets.board import BoardView, best_fit
from tui.game import actions, records

NEVER = 10_000
"""A pace at which the computer's pause outlasts any test."""


async def play_first_free_cells(player):
    while not player.session.match.result:
        await player.press(str(player.session.match.position.legal_moves[0] + 1))


@pytest.mark.first_run
async def test_whole_games_by_keys_with_totals_in_a_second_run(store):
    async with playing(store) as player:
        await play_first_free_cells(player)
        assert player.sees("Perfect wins with the", "A rating comes in 9 games")
        await player.press("enter T y")
        while not player.session.match.result:
            await player.press("t enter")
        assert player.sees("It is a draw", "with help", "not rated")
    async with playing(store, size=(60, 20)) as player:
        assert player.sees("You 0", "Draws 1", "Perfect 1")
        assert player.moves == []
    assert [match.assisted for match in stored_matches(store)] == [False, True]


async def test_arrows_hjkl_enter_space_and_the_mouse_all_play(store):
    async with playing(store, opponent="human") as player:
        await player.press("enter up left left space j ctrl+j l l k enter")
        await player.click_cell(8)
        assert player.moves == [4, 0, 3, 2, 8]
        await player.press("5")
        assert player.sees("The center is taken", "O's move")
        await player.click_on("Undo")
        assert player.moves == [4, 0, 3, 2]


async def test_on_a_number_pad_key_1_fills_the_cell_labelled_1(store):
    remember(store, digits="numpad")
    async with playing(store, opponent="human") as player:
        assert player.app.screen.query_one(BoardView).picture.labels[6].text == "1"
        await player.press("1")
        assert player.moves == [6]


async def test_as_o_the_computer_opens(store):
    async with playing(store, side="o") as player:
        await player.settle()
        assert len(player.moves) == 1
        assert player.sees("O You", "Perfect played", "Your move")
        await player.press("u")
        assert player.sees("nothing to undo")


async def test_a_burst_of_keys_moves_once_and_the_reply_waits_for_its_pause(store):
    async with playing(store, pace=NEVER) as player:
        await player.burst("1 2 3 4 5")
        assert player.moves == [0]
        assert player.sees("Perfect is thinking")


async def test_the_reply_is_marked_by_shape(store):
    async with playing(store, size=(40, 12), board_name="7x7k3") as player:
        await player.press("enter")
        assert player.sees("▸O◂", "[X]")


@pytest.mark.parametrize("key", ["s enter enter y", "u y", "q"])
async def test_new_game_undo_and_quit_stop_the_search_and_drop_its_reply(store, monkeypatch, key):
    budgets, loop = asyncio.Queue(), asyncio.get_running_loop()
    find_reply = play.find_reply

    def watched(player, match, budget):
        loop.call_soon_threadsafe(budgets.put_nowait, budget)
        try:
            return find_reply(player, match, budget)
        finally:
            loop.call_soon_threadsafe(budgets.put_nowait, budget)

    monkeypatch.setattr(play, "find_reply", watched)
    set_thinking_time(monkeypatch, NEVER)
    async with playing(store, board_name="9x9k5") as player:
        await player.burst("enter")
        await budgets.get()
        await player.burst(f"left {key}")
        if key != "q":
            await player.settle()
    assert (await budgets.get()).stopped
    assert player.moves == ([40] if key == "q" else [])


async def test_a_hint_without_a_proof_does_not_claim_one(store, monkeypatch):
    set_thinking_time(monkeypatch, 0.01)
    async with playing(store, board_name="9x9k5") as player:
        await player.press("enter t y")
        assert player.sees("Try ")
        assert not re.search(r"sure win|every other move|[XO] wins in", player.text)


async def test_hint_and_undo_mark_the_game_and_a_finished_one_stays(store):
    async with playing(store, opponent="human") as player:
        await player.press("1 4 2 t")
        assert player.sees("Try the top right: it blocks the top row", "with help")
        await player.press("s enter enter y 1 4 u 4 2 5 3 u")
        assert player.sees("You win with the top row", "cannot be undone")
    assert [(len(match.moves), match.assisted) for match in stored_matches(store)] == [
        (3, True),
        (5, True),
    ]


async def test_a_drag_from_one_cell_to_another_plays_nothing(store):
    async with playing(store, opponent="human") as player:
        await player.drag(player.spot_of(0), player.spot_of(4))
        assert player.moves == []


async def test_a_hint_that_comes_after_its_game_was_erased_is_dropped(store, monkeypatch):
    find_hint = play.find_hint

    def slow_hint(match, budget):
        loop.call_soon_threadsafe(records.erase_history, player.session)
        return find_hint(match, budget)

    loop = asyncio.get_running_loop()
    monkeypatch.setattr(play, "find_hint", slow_hint)
    async with playing(store, opponent="human") as player:
        await player.press("1 4 2 t")
        assert (player.moves, player.sees("Try the")) == ([], False)


@pytest.mark.parametrize("keys", ["5", f"{LEARN} escape"])
async def test_a_reset_from_elsewhere_shows_at_the_next_move_or_change_of_screen(store, keys):
    save(store, match_of(X_WINS, o="human"))
    async with playing(store, size=(60, 20), opponent="human") as player:
        assert player.sees("X 1")
        store.resets.add()
        await player.press(keys)
        await player.until(lambda: player.sees("X 0"))


async def test_keys_typed_ahead_reach_the_screen_that_they_open(store):
    async with playing(store) as player:
        await player.burst("s enter up up up up up enter tab pagedown tab down escape")
        await player.settle()
        assert player.sees("O Level 3", "Your move")


@pytest.mark.parametrize("key", ["s", "tab", "shift+tab"])
async def test_quitting_while_a_screen_opens(store, key):
    async with playing(store) as player:
        player.app.simulate_key(key)
        await player.until(lambda: not isinstance(player.app.screen, play.PlayScreen))
        player.app.exit()
    assert player.app.return_code == 0


async def test_an_interrupted_game_resumes_with_the_computers_move(store):
    async with playing(store, pace=NEVER) as player:
        await player.burst("1")
    async with playing(store) as player:
        await player.settle()
        assert player.moves == [0, 4]


async def test_help_shows_every_key_of_the_screen(store):
    async with playing(store) as player:
        await player.press("question_mark")
        assert player.sees("Rules", *(action.help for action in actions.AIM))
        assert player.sees("Ctrl+Z", "Take back your last move")
        await player.click_on("Choose the game")
        assert player.sees("Who starts")
        await player.press("question_mark")
        assert player.sees("Go to another column")


async def test_an_enter_after_a_name_and_a_click_plays(store):
    async with playing(store, opponent="human") as player:
        await player.press("slash a 1 enter")
        await player.click_cell(4)
        await player.hover_over(8)
        await player.press("enter")
        assert player.moves == [0, 4, 8]


class Friend(Player):
    """Stands in for a program that takes its time."""

    name = "friend.py"

    def __init__(self):
        self.moves = SimpleQueue()

    def choose(self, position, budget):
        if (cell := self.moves.get(timeout=PATIENCE)) is None:
            raise PlayerError("has left")
        return Choice.among([cell])


async def test_a_player_can_take_its_time_and_leave(store):
    friend = Friend()
    async with playing(store, opponent=friend.name, programs={friend.name: friend}) as player:
        await player.burst(f"5 {STATISTICS}")
        assert player.sees("No games have been finished yet")
        friend.moves.put(0)
        friend.moves.put(None)
        await player.press("escape 9")
        assert player.sees("friend.py has left")
    assert player.moves == [4, 0, 8]


async def test_the_notice_shows_while_games_are_not_saved_and_then_goes(store):
    async with playing(store, opponent="human") as player:
        with read_only(store.path):
            await player.press("5 1")
            assert player.sees("not being saved", "read-only", "O played the top left")
        await player.until(lambda: not player.sees("not being saved"))
    assert stored_matches(store)[0].moves == (4, 0)


async def test_resizing_in_mid_game_keeps_the_board_the_result_and_the_keys(store):
    async with playing(store, opponent="human") as player:
        await player.press("1 4 2 5 3")
        for size in [(40, 12), (250, 70), (41, 30), (120, 12), (75, 17), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.settle()
            view = player.app.screen.query_one(BoardView)
            assert view.placement()[0].height <= view.size.height
            assert player.sees("X wins with the top row", "Enter Play again", "? Help"), size
        for size in [(39, 24), (80, 11)]:
            await player.pilot.resize_terminal(*size)
            assert player.sees("at least 40×12")
            await player.press("enter")
            assert len(player.moves) == 5


@pytest.mark.parametrize("keys", ["s", GAMES, EXPLORE])
async def test_a_screen_that_was_covered_during_a_resize_follows_it(store, keys):
    async with playing(store, size=(30, 8)) as player:
        for size in [(80, 24), (40, 12)]:
            await player.pilot.resize_terminal(*size)
            await player.press(keys if size == (80, 24) else "escape " * len(keys.split("enter")))
        assert player.sees("You 0", "Perfect 0")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_every_board_fits(store, size):
    async with playing(store, size=size, opponent="human", board_name="9x9k5") as player:
        await player.press("enter")
        room = player.app.screen.query_one(BoardView).size
        assert player.sees(Board(9, 9).coordinate(40))
    for cols, rows, has_shades in product(range(3, 10), range(3, 10), (True, False)):
        fit = best_fit(Board(cols, rows), *room, has_shades)
        assert (fit.width <= room.width, fit.height <= room.height) == (True, True)


async def test_a_key_that_does_nothing_just_now_says_why_or_changes_nothing(store):
    async with playing(store, opponent="human") as player:
        await player.press("1 x r")
        assert (player.sees("The review opens when the game ends"), player.moves) == (True, [0])
        await player.press("4 2 5 3 9 T")
        assert (player.sees("Press r to see the best moves"), len(player.moves)) == (True, 5)
        await player.press("x")
        assert (player.moves, player.session.match.opponent.name) == ([], "level1")
