from random import Random

import pytest

from engine import parse_board
from engine.rules.game import other
from engine.rules.in_a_row import DIRECTIONS
from engine.rules.notation import parse_cell
from engine.search.budget import Budget
from engine.search.in_a_row.evaluation import patterns_of
from engine.search.in_a_row.forcing import short_vcf
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.shapes import FOR_THE_SECOND, NUMBERS, SHAPES
from engine.solving.goals import GoalProver
from tests.support import installed, position_of, random_game


def code_by_the_rules(position, cell, side):
    """Looks at each line through the cell, with none of the search's shortcuts."""
    board, code = position.board, 0
    for right, down in DIRECTIONS if position.mark_at(cell) is None else ():
        track = [
            board.cell_at(cell % board.cols + n * right, cell // board.cols + n * down)
            for n in range(1 - board.k, board.k)
        ]
        lines = [track[start : start + board.k] for start in range(board.k)]
        marks = [[*map(position.mark_at, line)] for line in lines if None not in line]
        lacking = [each.count(None) for each in marks if other(side) not in each]
        fitting = [
            NUMBERS[name]
            for name, (lacks, times) in SHAPES.items()
            if lacking and lacks == min(5, *lacking) and times <= lacking.count(min(lacking))
        ]
        code += max(fitting, default=0)
    return code


@pytest.mark.parametrize("name", ["15x15k5", "12x4k4", "3x11k7", "4x4k3"])
def test_patterns_that_are_kept_move_by_move_are_those_of_the_rules(name):
    moves, positions = random_game(name, 3)
    node = Node.of(positions[0])
    for cell, position in zip(moves[:-1], positions[1:], strict=False):
        node = node.play(cell)
        if position.ply % 13 in (0, 3):
            kept, anew = patterns_of(node), patterns_of(Node.of(position))
            assert (kept.worth, kept.priorities()) == (anew.worth, anew.priorities())
            assert [divmod(each.code, FOR_THE_SECOND) for each in kept.cells] == [
                tuple(code_by_the_rules(position, each, side) for side in "ox")
                for each in range(position.board.size)
            ]


def test_a_position_is_worth_the_same_however_it_is_turned():
    moves, positions = random_game("15x15", 1)
    worths = set()
    for symmetry in positions[0].board.symmetries:
        turned = " ".join(positions[0].board.coordinate(symmetry[cell]) for cell in moves[:40])
        worths.add(patterns_of(Node.of(position_of(turned, "15x15"))).worth)
    assert len(worths) == 1


def test_the_tables_want_a_five_most_then_a_block_and_then_an_open_four():
    position = position_of("a1 a3 b1 b3 c1 c3 d1 d3 h8 o15 i8 o13 j8 m15", "15x15")
    priorities = patterns_of(Node.of(position)).priorities()
    in_order = [
        priorities[parse_cell(position.board, name)] for name in ("e1", "e3", "k8", "i9", "a12")
    ]
    assert in_order == sorted(set(in_order), reverse=True)


def test_every_run_of_fours_that_is_found_is_a_real_win():
    rng, lengths = Random(1), []
    for seed in range(60):
        position = rng.choice(random_game("9x9k5", seed)[1][20:-1] or [parse_board("9x9").start])
        if not position.threats(position.turn) and (n := len(short_vcf(Node.of(position)))):
            assert GoalProver(Budget()).can_force(position, "win", 2 * n + 1), position.layout
            lengths.append(n)
    assert max(lengths) > 1


@pytest.mark.parametrize(("board", "loads_them"), [("3x3", False), ("4x4", True)])
def test_3x3_never_loads_the_tables(board, loads_them, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = installed("--plain", "--board", board, "--opponent", "level4", input="b2\nt\n")
    assert ("in_a_row.tables" in done.stderr, "Try " in done.stdout) == (loads_them, True)
