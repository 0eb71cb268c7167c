from random import Random
from string import ascii_letters

import pytest

from engine import GameError, parse_board
from engine.games import PRESETS
from tests.support import position_of, random_game
from tui.game.aim import Aim, Move

LETTERED = [board.name for board in PRESETS if board.name != "3x3k3"]


def fed(aim, keys):
    """What each key that the aim takes comes to."""
    assert all(map(aim.takes, keys[:1]))
    return [aim.feed(key) for key in keys]


@pytest.mark.parametrize("name", LETTERED)
def test_a_letter_and_digits_give_that_cell_or_a_refusal_that_names_them(name):
    rng, board, results = Random(name), parse_board(name), set()
    for position in (each for seed in range(2) for each in random_game(name, seed)[1]):
        aim = Aim(position)
        for _ in range(3):
            letter = rng.choice("abcdefghijklmnoABCDEFGHIJKLMNO" if rng.random() < 0.5 else "abcd")
            typed = letter + rng.choice([str(rng.randint(0, 4)), str(rng.randint(0, 120)), "05"])
            for key in typed:
                assert (aim.takes(key), aim.feed(key)) == (True, None)
            legal = {board.coordinate(cell): cell for cell in position.legal_moves}
            results.add(is_legal := typed.lower() in legal)
            if is_legal:
                assert aim.cell == aim.feed("enter").cell == legal[typed.lower()]
            else:
                with pytest.raises(GameError, match=rf"\b{typed.lower()}\b"):
                    aim.feed("enter")
            assert aim.typed is None
    assert results == {True, False}


def test_the_cursor_follows_the_name_and_goes_back_if_that_names_no_cell():
    aim, seen = Aim(parse_board("15x15").start), []
    for key in ("o", "1", "2", "0", "backspace", "left", "a", "1", "escape"):
        aim.feed(key)
        seen.append(aim.position.board.coordinate(aim.cell))
    assert seen == ["h8", "o1", "o12", "h8", "o12", "n12", "n12", "a1", "n12"]


def test_a_letter_that_is_no_column_is_left_to_the_screen_and_a_letter_after_digits_starts_again():
    aim = Aim(parse_board("9x9").start)
    assert [key for key in ascii_letters if not aim.takes(key)] == [*"pqrstuvwxyzPQRSTUVWXYZ"]
    assert fed(aim, [*"a1b1", "enter"])[-1] == Move(1, is_named=True)


def test_digits_play_at_once_and_on_3x3_letters_are_left_to_the_screen():
    assert fed(Aim(parse_board("ultimate").start), "51") == [None, Move(30)]
    aim = Aim(position_of("b2", "3x3"))
    assert (fed(aim, "1"), aim.takes("n")) == ([Move(0)], False)
    assert fed(aim, [*"/top right", "enter"])[-1].cell == 2
