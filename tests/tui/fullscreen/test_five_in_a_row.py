"""The board of 15×15."""

import pytest

from engine import parse_board
from engine.rules.notation import parse_cell
from tests.support import catsgame, json_lines
from tests.tui.fullscreen.driver import playing

BOARD = parse_board("15x15")
A_WIN = "k11 a1 l12 a2 m13 a3 n14 a4 o15"


def two_people(store, size=(80, 24)):
    return playing(store, size, opponent="human", board_name=BOARD.name)


@pytest.mark.parametrize(("size", "height"), [((80, 24), 1), ((120, 35), 2)])
async def test_all_of_it_is_seen_and_its_cells_are_square(store, size, height):
    async with two_people(store, size) as player:
        (left, top), (right, bottom) = (player.spot_of(cell) for cell in (16, BOARD.size - 1))
        assert (right - left, bottom - top) == (2 * 13 * height, 13 * height)
        await player.click_cell(BOARD.size - 1)
        assert player.sees("X played o15")


async def test_the_cursor_and_the_last_move_show_between_close_cells(store):
    async with two_people(store) as player:
        await player.press("g 8 enter h 8 enter left")
        assert " 8 · · · · · ·[X]O◂· · ·" in player.text


async def test_a_short_window_follows_the_cursor_and_a_narrow_one_has_the_board_alone(store):
    async with two_people(store, (80, 13)) as player:
        await player.press("o 1 5 enter")
        assert player.sees("15 · ·", "X]", "a b c d"), player.text
        await player.pilot.resize_terminal(40, 24)
        await player.settle()
        assert (player.sees("[X]"), player.sees("Draws")) == (True, False)


async def test_a_board_that_is_too_wide_says_what_it_needs(store):
    async with playing(store, (40, 24), board_name="20x20k5") as player:
        assert player.sees("that is 43 columns wide")


async def test_with_room_a_mark_is_a_tile_with_its_letter_and_a_gap(store):
    async with two_people(store, (140, 42)) as player:
        await player.press("g 8 enter h 8 enter i 8 enter a 1")
        assert " X   O  ▸X◂ " in player.text
        assert "▀▀▀ ▀▀▀ ▀▀▀ " in player.text


def test_plain_play_says_what_a_move_threatens_and_the_game_goes_through_the_csv(tmp_path):
    typed = A_WIN.replace(" ", "\n") + "\n"
    told = catsgame("--plain", "--board", "15x15", "--opponent", "human", input=typed).stdout
    [four] = [line for line in told.splitlines() if line.startswith("X played n14.")]
    assert "X has" not in told
    assert "It makes" in four
    sheet, other = tmp_path / "games.csv", tmp_path / "other.db"
    catsgame("export", sheet)
    catsgame("import", sheet, "--db", other)
    catsgame("export", again := tmp_path / "again.csv", "--db", other)
    assert again.read_text() == sheet.read_text()
    assert A_WIN in sheet.read_text()


def test_solve_and_puzzles_take_it():
    moves = "h8 a1 i8 a3 j8 a5"
    [solved] = json_lines("solve", "--board", "15x15", "--moves", moves, "--quick", "--json")
    assert solved["best_move"] in (parse_cell(BOARD, "g8"), parse_cell(BOARD, "k8"))
    rows = catsgame("puzzle", "--board", "15x15", "--seed", 1).stdout.splitlines()
    assert max(map(len, rows[:-2])) <= 80
    assert rows[-4].startswith("15 ")


async def test_the_top_of_a_ladder_that_can_be_beaten_is_not_called_perfect(store):
    async with playing(store, board_name="15x15k5", opponent="perfect") as player:
        assert player.sees("O Master")
        await player.press("s")
        assert (player.sees("Master"), player.sees("Perfect")) == (True, False)
