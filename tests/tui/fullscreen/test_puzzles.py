import pytest

from tests.support import O_WINS, locked, save
from tests.tui.fullscreen.driver import PUZZLES, playing


async def test_after_a_loss_the_first_puzzle_asks_for_the_better_move_without_giving_it_away(store):
    async with playing(store) as player:
        await player.press("1 2 4")
        assert player.sees("Press r to see why")
        await player.press(PUZZLES)
        assert player.sees("From your own games", "O is about to win. Find the move that stops it")
        puzzle = player.app.screen.solving.puzzle
        [right], name = puzzle.solutions, puzzle.board.the_cell(puzzle.solutions[0])
        assert not player.sees(name)
        await player.click_cell(min({*puzzle.position.legal_moves} - {right}))
        assert player.sees(f"loses: O plays {name}", "to try again")
        await player.click_cell(right)
        assert player.sees("Solved!", "blocks the diagonal")
        await player.press("shift+tab")
        await player.until(lambda: player.sees("allowed a winning move"))
        await player.press("v")
        assert player.sees("The block", "Here O plays the top right, which blocks the top row.")
    assert store.history.count() == 1


async def test_a_win_is_played_out_against_the_defence_and_can_be_typed_ahead(store):
    save(store, O_WINS)
    async with playing(store) as player:
        await player.press(PUZZLES)
        solving = player.app.screen.solving
        assert player.sees("From your own games", "You are X. Win in 2 moves.")
        await player.press(str(solving.task.puzzle.solutions[0] + 1))
        assert player.sees("Right! O played", "Now finish the win")
        [win] = solving.position.threats("x")
        await player.burst(f"{win + 1}")
        await player.settle()
        assert player.sees("Solved! The", "makes a fork: two threats at once.")
        await player.press("left left")
        assert (player.sees("makes a fork"), solving.position.ply) == (True, 5)
        await player.press("enter")
        assert player.sees("Difficulty 1 of 10")
    assert [attempt.first_try for attempt in store.attempts.of("")] == [True]


async def test_the_answer_counts_as_a_miss_and_giving_up_todays_puzzle_asks_first(store):
    async with playing(store) as player:
        await player.press(f"{PUZZLES} w")
        assert player.sees("The answer is")
        await player.press("escape down enter")
        assert player.sees("Daily: classic")
        await player.press("escape down enter")
        assert player.sees("Daily: difficulty")
        await player.press("w")
        assert player.sees("Give up today's puzzle?")
        await player.press("enter")
        assert player.app.screen.solving.stage != "shown"
        await player.press("w y")
        assert player.sees("The answer is")
    assert [(each.source, each.shown) for each in store.attempts.of("")] == [
        ("fresh", True),
        ("daily", True),
    ]


async def test_it_fits_the_smallest_window(store):
    async with playing(store, size=(40, 12)) as player:
        await player.press(PUZZLES)
        assert player.sees("Win in 2 moves", "w Show me", "Esc Back")


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_a_chosen_game_comes_with_its_rules_and_the_cursor_on_a_free_cell(store, size):
    async with playing(store, size=size, board_name="5x5k4") as player:
        await player.press(f"{PUZZLES} question_mark")
        assert player.sees("The first to get 4 marks", "diagonally")
        page = player.app.screen_stack[1]
        assert page.solving.position.board.name == "5x5k4"
        assert page.board.aim.cell in page.solving.position.legal_moves


async def test_after_a_loss_a_locked_database_keeps_no_puzzle_away(store):
    async with playing(store) as player:
        await player.press("1 2 4")
        with locked(store.path):
            await player.press(PUZZLES)
            assert player.sees("You are X")
