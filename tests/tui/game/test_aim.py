from contextlib import suppress
from dataclasses import replace
from random import Random
from string import ascii_letters

import pytest

from engine import GameError, parse_board
from engine.games import PRESETS
from tests.support import match_of, position_of, random_game
from tui.game.aim import Aim, Move, read_cell
from tui.game.options import DIGITS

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


def aim_at(moves, board, digits="phone"):
    return Aim(position_of(moves, board), DIGITS[digits])


def cursor(aim):
    return aim.position.board.coordinate(aim.cell)


@pytest.mark.parametrize(("digits", "keys"), [("phone", "123456789"), ("numpad", "789456123")])
def test_each_digit_means_its_place_whether_it_is_pressed_typed_or_shown(digits, keys):
    classic, free, sent = (
        aim_at(*each, digits) for each in (("", "3x3"), ("", "ultimate"), ("f4", "ultimate"))
    )
    regions = free.position.board.regions
    assert classic.keys_of_cells() == dict(enumerate(keys))
    assert (free.keys_of_keypads(), free.keys_of_cells()) == (dict(enumerate(keys)), {})
    assert sent.keys_of_keypads() == {2: ""}
    assert sent.keys_of_cells() == dict(zip(regions[2], keys, strict=True))
    for place, key in enumerate(keys):
        assert classic.feed(key).cell == read_cell(classic.position, keys, key) == place
        assert sent.feed(key).cell == read_cell(sent.position, keys, key) == regions[2][place]
        pressed = fed(aim_at("", "ultimate", digits), key + keys[1])[-1].cell
        assert pressed == read_cell(free.position, keys, f"{key} {keys[1]}") == regions[place][1]


@pytest.mark.parametrize("keys", [("left", "down", "up", "right"), "hjkl", "HJKL"])
def test_each_step_goes_its_own_way_and_stops_at_the_edge(keys):
    for key, edge in zip(keys, ("a2", "b3", "b1", "c2"), strict=True):
        aim = aim_at("", "3x3")
        fed(aim, [key, key])
        assert (cursor(aim), aim.feed(" ")) == (edge, Move(aim.cell, is_at_cursor=True))


def test_the_cursor_starts_on_the_free_cell_that_is_nearest_to_the_middle():
    starts = [("", "6x4"), ("", "4x7"), ("b2", "3x3"), ("f4", "ultimate"), ("h2 e5", "ultimate")]
    assert [cursor(aim_at(*each)) for each in starts] == ["d3", "c4", "b1", "h2", "e4"]


def test_on_ultimate_the_cursor_keeps_to_the_small_board_that_was_picked_or_forced():
    aim = aim_at("f4", "ultimate")
    fed(aim, ["left", "left", "down", "down"])
    assert cursor(aim) == "g3"
    for key in ("escape", "backspace", "up"):
        aim = aim_at("", "ultimate")
        assert (aim.takes("escape"), aim.feed("9"), cursor(aim)) == (False, None, "h8")
        assert (aim.keys_of_keypads(), fed(aim, [key]), aim.chosen) == ({8: ""}, [None], None)
    aim.feed("9")
    aim.follow(position_of("a1", "ultimate"), aim.cell)
    assert (aim.chosen, aim.cell in aim.position.legal_moves) == (None, True)


@pytest.mark.parametrize(
    ("before", "after", "cell"),
    [
        (match_of("a1 b2"), match_of("a1 b2 c3"), "a3"),
        (match_of("a1 b2"), match_of("a1 b2 c3 c1"), "a3"),
        (match_of("a1 b2 c3 c1"), match_of("a1 b2 c3 c1").undo(), "c3"),
        (match_of("a1 b2"), match_of("a1 b2").undo(), "a1"),
        (match_of("a1 b2"), match_of("a1 b2 c3 c1 b1"), "b1"),
        (match_of("a1 b2"), match_of("c1 c2"), "c2"),
        (match_of("a1 b2"), match_of(""), "b2"),
        (None, match_of("c1 c2"), "c2"),
        (match_of("a1"), match_of("a1 b1", board="4x4"), "b1"),
        (None, replace(match_of("a1 c1", board="15x15"), opening=2), "h8"),
    ],
)
def test_where_the_cursor_goes_when_the_game_changes(before, after, cell):
    aim = aim_at("", "3x3")
    aim.point_at(6)
    aim.follow_match(before, after)
    assert cursor(aim) == cell


def test_only_a_free_cell_can_be_pointed_at():
    aim = aim_at("a1", "3x3")
    aim.point_at(0)
    assert cursor(aim) == "b2"


def test_typed_text_is_edited_dropped_and_kept_as_a_person_expects():
    aim, seen = aim_at("", "15x15"), []
    for key in ("H", "1", "backspace", "backspace", "c", "3", "escape", "/", "q", "-", "enter"):
        with suppress(GameError):
            fed(aim, [key])
        seen.append(aim.typed)
    assert seen == ["h", "h1", "h", None, "c", "c3", None, "", "q", "q-", None]
    aim.feed("c")
    assert (aim.takes("q"), aim.takes("backspace")) == (False, True)
    aim.follow(position_of("h8", "15x15"), None)
    aim.paste("12\n")
    assert (aim.typed, fed(aim, ["/", "enter"])) == ("c12", [None, None])


@pytest.mark.parametrize(
    ("moves", "board", "keys", "cause"),
    [
        ("", "15x15", ["8", "enter"], "letter before its number"),
        ("", "15x15", ["h", "enter"], "row's number too, like h3"),
        ("", "ultimate", ["/", "5", "enter"], "two digits"),
        ("e5", "ultimate", ["a", "1", "enter"], "a1 cannot be played: the move must be in the"),
        ("a1 a2 b1 b2 c1", "3x3", ["9"], "already over"),
    ],
)
def test_what_cannot_be_played_says_why(moves, board, keys, cause):
    with pytest.raises(GameError, match=cause):
        fed(aim_at(moves, board), keys)


def test_a_screen_can_keep_the_steps_and_the_digits_but_not_the_enter_after_a_name():
    aim = aim_at("", "ultimate")
    aim.takes_steps = aim.takes_digits = False
    assert [aim.takes(key) for key in ("left", "enter", " ", "5")] == [False, False, False, True]
    assert (aim.feed("5"), aim.chosen) == (None, None)
    assert (fed(aim, "e5"), aim.takes("enter")) == ([None, None], True)
