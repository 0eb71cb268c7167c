"""The geometry of boards of any shape, against the plain reference."""

import pytest

from engine import GameError, parse_board, parse_layout
from engine.rules.game import canonical_form, members
from engine.rules.notation import cells_named_in, parse_moves
from tests import reference
from tests.support import position_of, random_game


@pytest.mark.parametrize("size", [(3, 3, 3), (5, 3, 3), (3, 5, 4), (6, 4, 4), (7, 3, 5), (5, 5, 4)])
def test_lines_symmetries_results_and_threats_are_those_of_the_reference(size):
    name = "{}x{}k{}".format(*size)
    board, lines = parse_board(name), {frozenset(line) for line in reference.lines(size)}
    assert sorted(map(members, board.lines)) == sorted(map(sorted, lines))
    assert len({*board.symmetries}) == 2 * len(board.rotations) == (8 if size[0] == size[1] else 4)
    for symmetry in board.symmetries:
        assert {frozenset(symmetry[cell] for cell in line) for line in lines} == lines
    for position in (each for seed in range(10) for each in random_game(name, seed)[1]):
        layout = position.layout
        assert (position.result, parse_layout(layout, board)) == (
            reference.result(layout, size),
            position,
        )
        for side in "" if position.result else "xo":
            ends = {c: reference.after(layout, c, side) for c in reference.empty_cells(layout)}
            wins = [cell for cell in ends if reference.result(ends[cell], size) == side]
            assert sorted(position.threats(side)) == wins


def test_the_limits_of_a_board():
    for name, k in {"3x20": 3, "20x20": 5, "4x6": 4, "3x20k20": 20, "20x3k3": 3}.items():
        assert parse_board(name).k == k
    for name in ("2x3", "3x2", "21x3", "3x21", "3x4k5", "3x3k2", "3x3k0"):
        with pytest.raises(GameError):
            parse_board(name)


def test_cells_are_named_from_the_top_left():
    board = parse_board("12x4")
    assert parse_moves(board, "a1, l1,a2 L4") == [0, 11, 12, 47]
    corners = [(0, 0), (11, 3), (12, 0), (0, 4), (-1, 1), (1, -1)]
    assert [board.cell_at(*each) for each in corners] == [0, 47, None, None, None, None]
    assert cells_named_in(parse_board("15x15"), "From a12 to b1, not 5x5k4.") == [1, 165]


def test_each_line_of_3x3_and_of_ultimate_has_its_own_name():
    classic, ultimate = parse_board("3x3"), parse_board("ultimate")
    for name, places in {
        "the top row": (0, 1, 2),
        "the middle row": (3, 4, 5),
        "the bottom row": (6, 7, 8),
        "the left column": (0, 3, 6),
        "the middle column": (1, 4, 7),
        "the right column": (2, 5, 8),
        "the diagonal from the top left": (0, 4, 8),
        "the diagonal from the top right": (2, 4, 6),
    }.items():
        assert classic.line_name(sum(1 << place for place in places)) == name
        cells = sum(1 << cell for place in places for cell in ultimate.regions[place])
        of_boards = "a diagonal" if "diagonal" in name else name
        assert ultimate.line_name(cells) == f"{of_boards} of boards"


def test_the_stored_name_of_a_position_never_changes_and_tells_who_may_move_where():
    assert canonical_form(position_of("c3 b3", "3x3")) == "3x3k3 1 2 1fc"
    one, another = (position_of(moves, "ultimate") for moves in ("d1 a1 b1 e1", "b1 e1 d1 a1"))
    assert canonical_form(one) != canonical_form(another)


def test_an_open_run_needs_room_at_both_ends():
    runs = ("d5 a1 e5 i9 f5", "d5 c5 e5 i9 f5", "d5 a1 e5 i9 g5", "d5 a1 e5")
    assert [position_of(each, "9x9k5").has_open_run("x") for each in runs] == [
        True,
        False,
        True,
        False,
    ]


def test_on_ultimate_threats_and_defences_are_those_that_play_shows():
    checked = 0
    for position in (
        each for seed in range(12) for each in random_game("ultimate", seed)[1][-9:-1]
    ):
        layout, rival = position.layout, "o" if position.turn == "x" else "x"
        anywhere = reference.ultimate_moves(layout, None)
        wins = [
            c
            for c in anywhere
            if reference.ultimate_result(reference.after(layout, c, rival)) == rival
        ]
        assert sorted(position.threats(rival)) == wins
        afters = {cell: position.play(cell) for cell in position.legal_moves}
        safe = [
            cell
            for cell, after in afters.items()
            if all(after.play(reply).result != rival for reply in after.legal_moves)
        ]
        assert position.defences == (safe if len(safe) < len(afters) else [])
        checked += bool(position.defences)
    assert checked


def test_a_line_of_more_than_k_marks_is_named_whole():
    position = position_of("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1", "9x9k5")
    assert position.winning_line_name("x") == "the line a1 to f1"
    crossing = position_of("b3 a1 d3 e1 c5 a5 c4 e5 c3", "5x5k3")
    assert crossing.winning_line_name("x") == "the line b3 to d3"
