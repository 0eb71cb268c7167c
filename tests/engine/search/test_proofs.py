from random import Random

import pytest

from engine import Board, Position, Solver, parse_board, parse_layout
from engine.rules.game import other
from engine.rules.in_a_row import STANDARD
from engine.search.alphabeta import AlphaBeta, Table
from engine.search.budget import Budget
from engine.search.in_a_row import IN_A_ROW
from engine.search.in_a_row.node import Node
from tests import reference
from tests.support import random_game


def quiet_position(board, empty, rng):
    """A random late position in which nobody has yet had a win in one."""
    while True:
        position = Position(board)
        while position.empty.bit_count() > empty:
            cells = position.legal_moves
            options = map(position.play, rng.sample(cells, len(cells)))
            position = next((each for each in options if not each.threats(each.turn)), None)
            if position is None or position.result:
                break
        else:
            return position


def assert_matches_minimax(solver, position):
    board = position.board
    size, analysis = (board.cols, board.rows, board.k), solver.analyse(position)
    assert analysis.moves == reference.move_values(position.layout, size), position.layout
    assert analysis.value == reference.value(position.layout, size)
    assert analysis.best_moves == reference.best_moves(position.layout, size)


def test_every_3x3_move_equals_minimax_in_any_order():
    layouts, solver = reference.every_layout(), Solver(STANDARD)
    for layout in Random(1).sample(layouts, len(layouts)):
        assert_matches_minimax(solver, parse_layout(layout))


def test_the_quicker_questions_agree_with_minimax_too():
    solver = Solver(STANDARD)
    for layout in reference.open_layouts()[::3]:
        position, best = parse_layout(layout), reference.best_moves(layout)
        assert solver.advise(position).analysis.best_moves == best
        quick = solver.ask(position, "value and a best move").analysis
        assert quick.value == solver.value(position) == reference.value(layout)
        assert quick.best_moves
        assert set(quick.best_moves) <= set(best)


@pytest.mark.parametrize("capacity", [100_000, 8])
@pytest.mark.parametrize(
    "name", ["4x4k4", "5x4k4", "4x5k4", "6x3k4", "3x6k4", "5x5k4", "7x4k5", "4x6k5"]
)
def test_late_positions_of_larger_boards_equal_minimax(name, capacity):
    board, rng = parse_board(name), Random(name)
    solver = Solver(board, Table(capacity))
    for _ in range(4):
        position = quiet_position(board, 8, rng)
        assert_matches_minimax(solver, position)
        assert len(solver.table) <= capacity


def test_a_position_deep_enough_for_the_quick_questions_equals_minimax():
    board = parse_board("4x6k4")
    assert_matches_minimax(Solver(board), quiet_position(board, 10, Random("4x6k4")))


def positions_of_4x3k3(count):
    """From the third mark on, since the reference is slow on emptier boards."""
    games = (random_game("4x3k3", seed)[1][3:-1] for seed in range(count))
    return [position for positions in games for position in positions]


def test_positions_of_4x3k3_equal_minimax():
    solver = Solver(Board(4, 3, 3))
    for position in positions_of_4x3k3(15):
        assert_matches_minimax(solver, position)


def test_an_overflowing_cache_changes_no_answer():
    board = Board(5, 4, 4)
    position, small, large = (
        Position(board).play(0).play(1),
        Solver(board, Table(16)),
        Solver(board),
    )
    assert small.analyse(position).moves == large.analyse(position).moves
    assert len(small.table) <= 16 < len(large.table)


@pytest.mark.parametrize(
    ("name", "final_state"),
    [("3x3", "d"), ("4x3k3", "x"), ("4x4k3", "x"), ("4x4k4", "d"), ("5x4k4", "d"),
     ("5x5k4", "d"), ("6x5k4", "x"), ("5x6k4", "x"), ("6x6k5", "d")],
)  # fmt: skip
def test_published_results(name, final_state):
    board = parse_board(name)
    assert Solver(board).value(Position(board)).final_state == final_state


def test_4x4k3_is_won_in_five():
    assert Solver(Board(4, 4, 3)).value(Position(Board(4, 4, 3))) == ("x", 5)


@pytest.mark.parametrize(
    ("layout", "best"),
    [("xxoox_o__", [7, 8]), ("x___o___x", [1, 3, 5, 7]), ("__o____x_", [8]), ("__oxx____", [5])],
)
def test_cases_that_other_games_get_wrong(layout, best):
    cold, warm = Solver(STANDARD), Solver(STANDARD)
    warm.value(Position(STANDARD))
    for solver in (cold, warm):
        assert solver.analyse(parse_layout(layout)).best_moves == best


def test_any_window_gives_a_true_bound_and_entries_never_cross():
    rng, table = Random(2), Table()
    for position in positions_of_4x3k3(15) * 6:
        layout = position.layout
        node, (final_state, distance) = Node.of(position), reference.value(layout, (4, 3, 3))
        marks_left = (layout.count("_") - distance) // 2 + 1
        score = {"d": 0, position.turn: marks_left}.get(final_state, -marks_left)
        alpha, beta = sorted(rng.sample(range(-7, 8), 2))
        found = AlphaBeta(IN_A_ROW, table, Budget()).negamax(node, alpha, beta)
        assert score <= found or found >= beta
        assert score >= found or found <= alpha
        lower, upper = table.narrow(node.key(), -99, 99)
        assert lower <= score <= upper


def nodes_searched(search_class, table):
    node, budget = Node.of(Position(STANDARD)), Budget()
    assert search_class(IN_A_ROW, table, budget).negamax(node, -9, 9) == 0
    return budget.nodes


def test_the_cache_and_the_pruning_each_reduce_the_nodes():
    class NoCache(Table):
        def store(self, key, lower, upper):
            pass

    class NoPruning(AlphaBeta):
        def negamax(self, node, alpha, beta):
            return super().negamax(node, -9, 9)

    both, neither = nodes_searched(AlphaBeta, Table()), nodes_searched(NoPruning, NoCache())
    assert both < nodes_searched(AlphaBeta, NoCache()) < neither
    assert both < nodes_searched(NoPruning, Table()) < neither


def test_mirror_images_share_a_cache_entry():
    corners = {Node.of(Position(STANDARD).play(corner)).key() for corner in (0, 2, 6, 8)}
    assert len(corners) == 1
    assert Node.of(Position(STANDARD).play(1)).key() not in corners


def test_a_stopped_search_claims_nothing_false_and_leaves_the_cache_sound():
    board = Board(5, 5, 4)
    position = Position(board).play(7)
    truth, solver = Solver(board).analyse(position), Solver(board)
    partial = [solver.analyse(position, Budget(nodes=limit)) for limit in (1, 40, 300, 700, 1500)]
    assert not any(analysis.proven for analysis in partial)
    for analysis in partial:
        assert set(analysis.best_moves) <= set(truth.best_moves)
        for cell, (lower, upper) in analysis.move_bounds.items():
            assert lower <= truth.move_bounds[cell].lower <= upper
    assert solver.analyse(position).moves == truth.moves


def test_with_no_time_at_all_it_still_takes_a_win_and_blocks():
    board, rng, seen = Board(9, 9, 5), Random(3), set()
    for _ in range(15):
        position = Position(board)
        while not position.result:
            mine, theirs = position.threats(position.turn), position.threats(other(position.turn))
            if mine or theirs:
                advice = Solver(board).advise(position, Budget(0))
                if mine or len(theirs) == 1:
                    assert set(advice.cells) == set(mine or theirs)
                seen.add(bool(mine))
            position = position.play(rng.choice(position.legal_moves))
    assert seen == {True, False}


def test_what_cannot_be_proven_in_time_is_called_unproven():
    board = Board(9, 9, 5)
    position = Position(board).play(40)
    advice = Solver(board).advise(position, Budget(nodes=500))
    assert (advice.proven, advice.analysis.value) == (False, (None, None))
    assert len(advice.cells) == 1
    assert advice.cells[0] in position.legal_moves


def test_a_solver_refuses_another_board():
    with pytest.raises(ValueError, match="4x4k4"):
        Solver(STANDARD).value(Position(Board(4, 4)))
