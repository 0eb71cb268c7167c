"""Limited by nodes, so each of these plays out the same on every machine."""

from collections import Counter
from math import inf
from random import Random

import pytest

from engine import Solver, parse_board, parse_layout
from engine.games import kind_of
from engine.opponents import perfect
from engine.opponents.player import Choice, duel, random_opening
from engine.opponents.roster import Computer
from engine.rules.notation import parse_moves, replay
from engine.search.budget import Budget
from engine.search.chances import outlook_of
from engine.search.estimate import Estimate
from engine.solving.solver import Advice, solver_for
from tests.support import position_of


def estimated(position, budget):
    """With no proof at all."""
    root = Solver(position.board).root(position, budget)
    estimate = Estimate(root)
    estimate.consider(root.moves_worth_estimating())
    estimate.deepen()
    analysis = root.analysis()
    outlook = outlook_of(analysis.bounds, estimate.score) * (1 if position.turn == "x" else -1)
    return Advice([estimate.ranking[0][1]], False, analysis, outlook)


def by_estimate(position, budget):
    return Choice.among(estimated(position, budget).cells)


def blind(position, budget):
    """The same search and tactics, with every guess short of the end taken for even."""
    game = kind_of(position.board).search

    def moves_of(node, enough):
        return [
            (guess if abs(guess) > 10_000 else 0, cell)
            for guess, cell in game.candidates(node, inf)
        ]

    root, cells = Solver(position.board).root(position, budget), position.legal_moves
    if wins := [cell for cell in cells if position.play(cell).result == position.turn]:
        return Choice.among(wins)
    root.game = game._replace(candidates=moves_of)
    estimate = Estimate(root)
    estimate.consider([(0, cell) for cell in cells])
    estimate.deepen()
    return Choice.among([estimate.ranking[0][1]])


@pytest.mark.parametrize(("name", "games"), [("ultimate", 4), ("9x9k5", 2)])
def test_it_beats_the_same_search_without_its_guesses(name, games):
    board, results = parse_board(name), Counter()
    for number in range(games):
        players = [Computer("", each, seconds=inf, nodes=300) for each in (by_estimate, blind)]
        players = players[:: -1 if number % 2 else 1]
        opening = random_opening(board, 2, Random(number // 2))
        result = duel(board, *players, Random(1), Budget(), opening).result
        results["cat" if result == "d" else result == "xo"[number % 2]] += 1
    assert (results[True] >= 0.75 * games, results[False]) == (True, 0), results


@pytest.mark.parametrize(
    ("name", "moves", "cells"),
    [
        ("9x9k5", "d5 a1 e5 i1 f5", "c5 g5"),  # An open three must be met.
        ("9x9k5", "e5 a1 f5 a9 d4 i1 d3 i9", "d5"),  # Two open threes at once.
        ("9x9k5", "", "e5 e4 d5 f5 e6"),
        ("15x15k5", "k12 a1 l12 o1 m12", "j12 n12"),
        ("15x15k5", "h8 a1 i8 a15 g7 o1 g6 o15", "g8"),
        ("ultimate", "d4 b2 e4 e2", "f4"),  # The center board is there to be won.
    ],
)
def test_it_finds_the_plain_move(name, moves, cells):
    position = position_of(moves, name)
    [cell] = estimated(position, Budget(nodes=1500)).cells
    assert position.board.coordinate(cell) in cells.split()


@pytest.mark.parametrize(
    ("name", "moves", "leader"),
    [
        ("9x9k5", "e5 a1 f4", "x"),
        ("9x9k5", "a1 e5 i9 f4 a9", "o"),
        ("ultimate", "d4 b2 e4 e2 f4", "x"),
    ],
)
def test_the_outlook_favours_the_side_that_is_ahead_and_is_never_certain(name, moves, leader):
    outlook = estimated(position_of(moves, name), Budget(nodes=300)).outlook
    assert 0.03 < (outlook if leader == "x" else -outlook) < 1


@pytest.mark.parametrize("name", ["9x9k5", "ultimate"])
def test_a_limit_in_nodes_repeats_exactly_and_nothing_passes_for_a_proof(name):
    position = position_of("e5 d4", name)
    budgets = [Budget(nodes=2000), Budget(nodes=2000)]
    one, two = (Solver(position.board).advise(position, budget) for budget in budgets)
    assert (one.cells, one.outlook, budgets[0].nodes) == (two.cells, two.outlook, budgets[1].nodes)
    assert 1800 < budgets[0].nodes < 2100
    assert (one.proven, one.analysis.value, one.analysis.best_moves) == (False, (None, None), [])


def test_when_it_is_lost_it_still_blocks():
    open_four = position_of("c5 a1 d5 i1 e5 a9 f5", "9x9k5")
    assert set(perfect.choose(open_four, Budget(nodes=1000)).weights) == {37, 42}
    assert set(perfect.choose(parse_layout("x_x_o_o_x"), Budget()).weights) == {1, 5}


def test_the_likeliest_move_blocks_an_open_three():
    position = position_of("d5 a1 e5 i1 f5", "9x9k5")
    assert estimated(position, Budget(nodes=500)).cells in ([38], [42])


@pytest.mark.parametrize(("moves", "name"), [("h8 i9 g9", "15x15"), ("e5 e6 e8 f6 g7", "ultimate")])
def test_perfect_varies_among_moves_that_are_about_as_good(moves, name):
    solver_for.cache_clear()
    board = parse_board(name)
    positions = replay(board, parse_moves(board, moves))[1:]
    assert max(len(perfect.choose(each, Budget(nodes=4000)).weights) for each in positions) > 1


def test_perfect_does_not_vary_into_a_move_that_is_clearly_worse():
    position = position_of("h8 a1 i8 o1 j8", "15x15")
    cells = perfect.choose(position, Budget(nodes=3000)).weights
    assert {*map(position.board.coordinate, cells)} <= {"g8", "k8"}
