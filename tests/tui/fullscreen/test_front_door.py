"""Today, the menu, and choosing a game."""

import asyncio

import pytest

from tests.support import CAT, O_WINS, X_WINS, career_of, match_of, save, stored_matches
from tests.tui.fullscreen.driver import playing
from tui.game import actions


async def test_today_says_what_waits_until_the_first_move_and_each_row_can_be_clicked(store):
    save(store, match_of(X_WINS, o="level3"), O_WINS)
    async with playing(store) as player:
        await player.settle()
        assert player.sees(
            "d Daily puzzle", "p 1 mistake to practise", "c Next: beat Level 4", "Rating in 8 games"
        )
        for words, there in (("to practise", "From your own games"), ("Rating", "Results")):
            await player.click_on(words)
            assert player.sees(there)
            await player.press("escape")
        await player.click_on("Next: beat")
        await player.press("5")
        assert (player.sees("against Level 4", "Moves"), player.sees("Today")) == (True, False)


async def test_today_stops_its_work_when_another_screen_covers_it(store):
    async with playing(store) as player:
        await player.settle()
        endless = player.app.screen.run_worker(asyncio.Event().wait(), group="today")
        await player.press("s")
        assert endless.is_cancelled


async def test_the_menu_lists_what_can_be_done_now_and_runs_it_by_enter_or_by_its_key(store):
    def listed():
        return {each.title for each in actions.MENU_GROUPS["This game"] if player.sees(each.help)}

    async with playing(store, opponent="human") as player:
        await player.press("m")
        assert listed() == {"Hint"}
        assert player.sees("Play", "Learn", *(each.help for each in actions.ELSEWHERE))
        await player.press("escape 5 m")
        assert listed() == {"New game", "Undo", "Hint", "Resign"}
        await player.burst("down enter 1 m x y m")
        assert (player.moves, listed()) == ([0], {"New game", "Review"})


@pytest.mark.parametrize(
    "keys", ["m", "o", "o up enter", "v", "v o", "v f", "v s", "w", "f", "comma", "g", "s", "p a"]
)
async def test_nothing_is_cut_off_at_the_usual_size(store, keys):
    people = ("Dad", "Margarethe")
    resigned = match_of("e5", o="human", board="15x15k5", names=people).resign("x")
    save(store, *[match_of(X_WINS, o="level6", names=("Dad", ""))] * 12, resigned)
    async with playing(store, player="Dad") as player:
        await player.press(keys)
        assert "…" not in player.text, player.text
        assert keys != "g" or player.sees("15×15 Dad Margarethe Resigned")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_the_status_grows_to_hold_a_long_message(store, size):
    words = " ".join(["word"] * (size[0] // 2)) + " end."
    async with playing(store, size=size) as player:
        player.app.screen.action_remark(words)
        await player.settle()
        assert player.sees(words)


async def test_ultimate_against_an_easy_level_is_remembered_and_escape_changes_nothing(store):
    async with playing(store) as player:
        await player.press("o down")
        assert player.sees("Nine small boards in one", "The cell that you pick sends")
        await player.press("enter s down enter escape escape")
        assert player.sees("you are X against Perfect · Classic 3×3")
        await player.press("o down enter s down enter 1")
    async with playing(store) as player:
        assert player.sees("you are O against Level 1 · Ultimate")


async def test_a_custom_board_and_the_settings(store):
    async with playing(store) as player:
        await player.burst("o up enter up enter 4 3 4 2 comma down enter comma up up up enter")
    async with playing(store) as player:
        assert player.session.options[:5] == ("level2", "x", "4x3k4", "numpad", "light")
        assert player.app.theme == "light"


@pytest.mark.parametrize(("keys", "friend"), [("enter", "Friend"), ("down enter B o enter", "Bo")])
async def test_a_friend_needs_no_setting_up_and_starts_the_second_game(store, keys, friend):
    async with playing(store) as player:
        await player.burst(f"o enter f {keys} 1 4 2 5 3 n")
        assert player.sees(f"{friend}'s move", "O You 1")
    assert stored_matches(store) == [match_of(X_WINS, o="human", names=("", friend))]


async def test_resigning_asks_first_and_shows_in_the_history_and_the_review(store):
    async with playing(store) as player:
        await player.press("5 x enter")
        assert not player.session.match.result
        await player.press("x y")
        assert player.sees("You resigned. Perfect wins.", "Rating in 9 games")
        await player.press("r home")
        assert player.sees("You resigned.", "did not look lost yet")
        await player.press("escape g")
        assert player.sees("Perfect X Resigned")
    assert store.totals().against_computer == (0, 0, 1)


async def test_the_end_of_a_game_shows_how_the_rating_moved(store):
    save(store, *[match_of(CAT, o="level3")] * 12)
    async with playing(store, opponent="level3") as player:
        await player.press("5 x y")
        before, now = (each.points for each in career_of(store).ratings[-2:])
        assert player.sees(f"Your rating fell by {before - now}, to {now}")
        await player.press("s")
        assert player.sees("◂ Classic 3×3 ▸", f"Rating {now}", "█")


@pytest.mark.parametrize("keys", ["e", "g enter"])
async def test_what_would_give_the_best_move_away_asks_first(store, keys):
    async with playing(store) as player:
        await player.press(f"5 {keys}")
        assert player.sees("is help")
        await player.press("enter")
    assert not stored_matches(store)[0].assisted
