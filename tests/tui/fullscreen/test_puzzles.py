import pytest

from tests.support import O_WINS, save
from tests.tui.fullscreen.driver import playing


async def test_after_a_loss_one_key_asks_for_the_better_move_without_giving_it_away(store):
    async with playing(store) as player:
        await player.press("1 2 4")
        assert player.sees("p: find the better move")
        await player.press("p")
        assert player.sees("Find the better move", "Find a move that holds")
        assert not player.sees("lower-left")
        await player.press("9")
        assert player.sees("Lower-right loses in 2: O answers lower-left", "tries again")
        await player.press("7")
        assert player.sees("Solved! Lower-left holds")
        await player.press("escape s")
        assert player.sees("1 of 1, 0 at first try", "allowing a win in one (1)")
    assert store.history.count() == 1


async def test_a_win_is_played_out_against_the_defence_and_can_be_typed_ahead(store):
    save(store, O_WINS)
    async with playing(store) as player:
        await player.press("p")
        solving = player.app.screen.solving
        assert player.sees("From your own games", "Win in 3")
        await player.press(str(solving.task.puzzle.solutions[0] + 1))
        assert player.sees("Right. O answers", "Win at once")
        [win] = solving.position.threats("x")
        await player.burst(f"{win + 1} enter")
        await player.settle()
        assert player.sees("Grade 1 of 10")
    assert [attempt.first_try for attempt in store.attempts.of("")] == [True]


async def test_the_answer_counts_as_a_miss_and_todays_puzzle_is_one_key_away(store):
    async with playing(store) as player:
        await player.press("p a")
        assert player.sees("The answer:")
        await player.press("d")
        assert player.sees("Today's puzzle")
    assert [(each.source, each.solved) for each in store.attempts.of("")] == [("fresh", False)]


@pytest.mark.parametrize("size", [(40, 12), (200, 55)])
async def test_it_fits(store, size):
    async with playing(store, size=size) as player:
        await player.press("p")
        assert player.sees("Win in 3", "n Next", "Esc Back")
