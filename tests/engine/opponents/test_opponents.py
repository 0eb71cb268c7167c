from fractions import Fraction
from functools import cache
from random import Random

import pytest

from engine import Board, Position, parse_layout
from engine.checking.audit import audit
from engine.errors import GameError
from engine.opponents.roster import COMPUTERS, check_player
from engine.search.budget import Budget
from tests import reference
from tests.support import match_of

EMPTY = "_" * 9


@cache
def odds(name, layout):
    weights = COMPUTERS[name].choose(parse_layout(layout), Budget()).weights
    return {cell: Fraction(weight, sum(weights.values())) for cell, weight in weights.items()}


@cache
def audited(name):
    return audit(COMPUTERS[name])


def chance_of(winner, name, side, challenger):
    """Worked out on strings, apart from the engine's audit."""

    @cache
    def chance(layout):
        if ended := reference.result(layout):
            return Fraction(ended == winner)
        onward = {c: chance(reference.after(layout, c)) for c in reference.empty_cells(layout)}
        if reference.turn(layout) == side:
            return sum(share * onward[cell] for cell, share in odds(name, layout).items())
        return challenger(list(onward.values()))

    return chance(EMPTY)


def mean(chances):
    return sum(chances) / len(chances)


@pytest.mark.parametrize("side", "xo")
@pytest.mark.parametrize("name", ["perfect", "cunning"])
def test_it_loses_no_game_whatever_either_side_chooses(name, side):
    assert chance_of("o" if side == "x" else "x", name, side, max) == 0


def test_perfect_chooses_among_all_the_best_moves_and_cunning_among_some():
    for layout in reference.open_layouts():
        best = reference.best_moves(layout)
        is_lost = reference.value(layout)[0] not in ("d", reference.turn(layout))
        chosen = sorted(odds("perfect", layout))
        assert set(chosen) <= set(best) if is_lost else chosen == best
        assert set(odds("cunning", layout)) <= set(best)


def test_perfect_opens_in_a_corner_an_edge_or_the_center_equally_often():
    for kind in ((0, 2, 6, 8), (1, 3, 5, 7), (4,)):
        assert {odds("perfect", EMPTY)[cell] for cell in kind} == {Fraction(1, 3 * len(kind))}


@pytest.mark.parametrize("side", "xo")
def test_no_strategy_that_never_loses_beats_a_random_player_more_often_than_cunning(side):
    @cache
    def ceiling(layout):
        if ended := reference.result(layout):
            return Fraction(ended == side)
        onward = [reference.after(layout, cell) for cell in reference.empty_cells(layout)]
        if reference.turn(layout) != side:
            return mean([ceiling(each) for each in onward])
        return max(ceiling(each) for each in onward if reference.value(each)[0] in (side, "d"))

    assert chance_of(side, "cunning", side, mean) == ceiling(EMPTY)
    assert audited("classic")[side].ceiling == ceiling(EMPTY)


def test_casual_always_takes_a_win_and_usually_blocks():
    assert odds("casual", "xx_oo____") == {2: 1}
    assert odds("casual", "xx__o____")[2] == Fraction(4, 5)
    assert len(odds("casual", "x___o___x")) == 6  # It does not see that a corner loses.


def test_casual_stays_near_the_marks_on_a_larger_board():
    choice = COMPUTERS["casual"].choose(Position(Board(9, 9)).play(8), Budget())
    assert sorted(choice.weights) == [7, 16, 17]


@pytest.mark.parametrize(
    ("layout", "cells"),
    [
        (EMPTY, [0, 2, 6, 8]),
        ("__x______", [4]),
        ("_x_______", [0, 2, 6, 8]),
        ("____x____", [0, 2, 6, 8]),
        ("xx_oo____", [2]),
        ("xx__o____", [2]),
        ("x___o___x", [1, 3, 5, 7]),
        ("xo_______", [3, 5]),
        ("ox___x___", [4]),
        ("_x_xo____", [0, 2, 6, 8]),
    ],
)
def test_classic_follows_its_rules(layout, cells):
    assert odds("classic", layout) == dict.fromkeys(cells, Fraction(1, len(cells)))


def test_a_seed_repeats_the_draws():
    choice = COMPUTERS["random"].choose(parse_layout(EMPTY), Budget())
    one, two = ([choice.draw(rng) for _ in range(200)] for rng in (Random(7), Random(7)))
    assert one == two
    assert set(one) == set(range(9))


@pytest.mark.parametrize("side", "xo")
@pytest.mark.parametrize("name", ["casual", "classic"])
def test_the_audit_is_exact(name, side):
    report, rival = audited(name)[side], "o" if side == "x" else "x"
    assert report.loss_chance == chance_of(rival, name, side, max)
    assert report.win_chance == chance_of(side, name, side, mean)
    assert bool(report.losing_line) == bool(report.fatal_moves) == bool(report.loss_chance)


@pytest.mark.parametrize("side", "xo")
@pytest.mark.parametrize("name", ["casual", "classic"])
def test_the_losing_line_is_a_shortest_game_that_the_player_can_really_lose(name, side):
    def onward(layout):
        mine = reference.turn(layout) == side
        return odds(name, layout) if mine else reference.empty_cells(layout)

    @cache
    def shortest(layout):
        if ended := reference.result(layout):
            return 99 if ended in (side, "d") else 0
        return 1 + min(shortest(reference.after(layout, cell)) for cell in onward(layout))

    report, layout = audited(name)[side], EMPTY
    for cell in report.losing_line:
        assert cell in onward(layout)
        layout = reference.after(layout, cell)
    assert (shortest(layout), len(report.losing_line)) == (0, shortest(EMPTY))
    fatal = report.turning_point
    assert reference.value(fatal.position.layout)[0] in (side, "d")
    assert reference.value(fatal.position.play(fatal.cell).layout)[0] not in (side, "d")


def test_classic_always_loses_to_a_side_or_the_center_and_its_rules_are_named():
    report = audited("classic")["o"]
    assert [cell for cell, chance in report.loss_chance_after.items() if chance == 1] == [
        1,
        3,
        4,
        5,
        7,
    ]
    assert all(slip.rule for slip in report.fatal_moves)


@pytest.mark.parametrize("name", ["classic", "bob"])
def test_an_opponent_that_cannot_play_still_has_games_that_can_be_read(name):
    assert match_of("a1", o=name, board="4x4").opponent == ("computer", name)
    with pytest.raises(GameError, match=name):
        check_player(name, Board(4, 4))
