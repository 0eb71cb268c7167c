import pytest

from engine import Solver
from engine.rules.ultimate import ULTIMATE
from engine.search.alphabeta import Table
from engine.search.budget import Budget
from engine.search.ultimate.node import Node
from tests import reference
from tests.support import position_of, random_game


def endings(count, most_cells):
    for seed in range(count):
        for position in random_game("ultimate", seed)[1][:-1]:
            if len(reference.ultimate_moves(position.layout, None)) <= most_cells:
                yield position
                break


@pytest.mark.parametrize("capacity", [100_000, 8])
def test_every_move_of_an_ending_equals_minimax(capacity):
    solver, seen = Solver(ULTIMATE, Table(capacity)), set()
    for position in endings(30, 9):
        analysis = solver.analyse(position)
        assert analysis.moves == reference.ultimate_move_values(position.layout, position.forced)
        assert analysis.proven
        advice = solver.advise(position, Budget(nodes=100_000))
        assert advice.proven
        assert set(advice.cells) <= set(analysis.best_moves)
        seen.add(analysis.value)
    assert {final_state for final_state, _ in seen} == {"x", "o", "d"}
    assert max(moves or 0 for _, moves in seen) >= 5


def test_a_proof_that_is_cut_short_claims_nothing_false():
    for position in endings(12, 12):
        truth = Solver(ULTIMATE).analyse(position).move_bounds
        for cell, bounds in (
            Solver(ULTIMATE).analyse(position, Budget(nodes=64)).move_bounds.items()
        ):
            assert bounds.lower <= truth[cell].lower <= bounds.upper


def test_the_same_marks_with_another_board_to_play_in_are_another_position():
    # The same four marks, in two orders. The last move sends X to different boards.
    one, another = (position_of(moves, "ultimate") for moves in ("d1 a1 b1 e1", "b1 e1 d1 a1"))
    assert (one.x, one.o) == (another.x, another.o)
    assert Node.of(one).key() != Node.of(another).key()
