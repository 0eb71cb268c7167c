"""On a lettered board, a cell's name and Enter play that cell, and do nothing else."""

from random import Random
from string import ascii_lowercase

import pytest
from textual import events

from tests.support import match_of, save, set_thinking_time
from tests.tui.fullscreen.driver import playing
from tests.tui.fullscreen.test_play import NEVER


def cells(match):
    return " ".join(map(match.board.coordinate, match.moves))


def typing(names):
    return " ".join(f"{' '.join(name)} enter" for name in names.split())


async def test_a_name_shows_its_cell_first_and_enter_plays_it(store):
    async with playing(store, opponent="human", board_name="15x15k15") as player:
        await player.press("a 1")
        assert player.sees("a1_ Press Enter to play it.", "1[·]·")
        await player.burst("enter " + typing("O15 e10"))
        assert cells(player.session.match) == "a1 o15 e10"


async def test_on_ultimate_a_name_shows_where_it_sends_the_other_side(store):
    async with playing(store, opponent="human", board_name="ultimate") as player:
        await player.press("5 5 d 4")
        assert player.sees("X goes here", "The top left cell sends X to the top left board.")


@pytest.mark.parametrize(("name", "is_over"), [("15x15k5", False), ("ultimate", True)])
async def test_no_columns_letter_and_digits_do_anything_but_play_that_cell(store, name, is_over):
    rng = Random(name)
    async with playing(store, opponent="level1", board_name=name) as player:
        session = player.session
        await player.press(typing("e5"))
        await player.press("escape down enter y" * is_over)
        game, options, page = session.game.id, session.options, player.app.screen
        for letter in ascii_lowercase[:15:2]:
            before, typed = session.match, f"{letter}{rng.choice([5, 10, 20])}"
            await player.burst(typing(typed))
            await player.settle()
            played = cells(session.match).split()[len(before.moves) :]
            assert played[:1] == [typed] or (not played and player.sees(typed)), player.text
            assert (session.game.id, session.options, player.app.screen) == (game, options, page)
            assert (session.match.assisted, session.match.forfeited) == (False, False)
        assert player.sees("resigned") == is_over


@pytest.mark.parametrize("key", ["t", "u"])
async def test_help_that_costs_the_rating_is_asked_about_once(store, key):
    async with playing(store) as player:
        await player.press(f"1 {key} enter")
        assert not player.session.match.assisted
        await player.press(f"{key} y")
        assert player.session.match.assisted
        await player.press("t")
        assert player.sees("Try ")


async def test_what_is_pasted_is_as_if_it_was_typed(store):
    async with playing(store, opponent="human", board_name="15x15k5") as player:
        player.app.post_message(events.Paste("H9\n"))
        await player.settle()
        assert (player.moves, player.sees("h9_")) == ([], True)
        await player.press("enter")
        assert cells(player.session.match) == "h9"


@pytest.mark.parametrize("opponent", ["level1", "perfect"])
async def test_cells_that_are_typed_while_the_computer_thinks_are_played(
    store, monkeypatch, opponent
):
    set_thinking_time(monkeypatch, 0.01)
    async with playing(store, pace=NEVER, opponent=opponent, board_name="9x9k5") as player:
        await player.burst(typing("a1 i9 c9"))
        assert cells(player.session.match).split()[::2] == ["a1", "i9", "c9"]


async def test_a_name_that_is_no_cell_is_refused_and_a_later_column_needs_a_slash(store):
    async with playing(store, opponent="human", board_name="20x20k5") as player:
        await player.press("a a enter")
        assert player.sees("'aa'")
        await player.press("slash q 2 0 enter")
        assert cells(player.session.match) == "q20"


async def test_in_the_review_a_name_is_typed_as_in_play(store):
    save(store, match_of("h8 a1 i8 a3 j8 a5 k8 a7 l8", board="15x15"))
    async with playing(store) as player:
        await player.press("tab enter home right h 1 0 enter")
        assert cells(player.app.screen.review.shown) == "h8 h10"
