"""On a lettered board, a cell's name plays that cell, and does nothing else."""

import pytest

from tests.support import match_of, save, set_thinking_time
from tests.tui.fullscreen.driver import playing
from tests.tui.fullscreen.test_play import NEVER


def cells(match):
    return " ".join(map(match.board.coordinate, match.moves))


async def test_every_letter_up_to_o_and_rows_of_two_digits(store):
    names = [
        f"{letter}{row}" for letter, row in zip("abcdefghijklmno", [*range(2, 16), 7], strict=True)
    ]
    async with playing(store, opponent="human", board_name="15x15k15") as player:
        await player.burst(" ".join("".join(names)) + " E 1")
        assert (cells(player.session.match), player.sees("e1_")) == (" ".join(names), True)
        await player.burst("enter a 1 6 enter")
        assert cells(player.session.match).endswith("o7 e1")
        assert player.sees("'a16' is not a cell")


async def test_a_cell_of_the_first_row_ends_at_the_next_letter_or_a_space(store):
    async with playing(store, opponent="human", board_name="15x15k5") as player:
        await player.burst("a 1 b 2 c 1 space d 1 e 1 0")
        assert cells(player.session.match) == "a1 b2 c1 d1 e10"


async def test_a_letter_alone_offers_its_command_and_the_cursor_keys_still_work(store):
    async with playing(store, opponent="human", board_name="9x9k5") as player:
        await player.press("h h enter g")
        assert player.sees("g_ Type the row, or Enter for Past games.")
        await player.press("escape 4 b enter c left")
        assert (cells(player.session.match), player.sees("c_")) == ("c5", False)
        await player.press("g enter")
        assert player.sees("Past games", "1 of 1 game")


@pytest.mark.parametrize("opponent", ["level1", "perfect"])
async def test_cells_that_are_typed_while_the_computer_thinks_are_played(
    store, monkeypatch, opponent
):
    set_thinking_time(monkeypatch, 0.01)
    async with playing(store, pace=NEVER, opponent=opponent, board_name="9x9k5") as player:
        await player.burst("a 1 i 9 c 9")
        assert cells(player.session.match).split()[::2] == ["a1", "i9", "c9"]


async def test_the_review_tries_a_typed_cell(store):
    save(store, match_of("b2 a1 c2 a2 d2", board="4x4k3"))
    async with playing(store) as player:
        await player.press("g enter a 4")
        assert cells(player.app.screen.review.shown) == "a4"
