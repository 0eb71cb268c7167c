"""The missed wins and the losing moves of a game, each as a puzzle."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from engine.analysis.puzzles.puzzle import Puzzle
from engine.rules.game import State, other
from engine.rules.match import Match
from engine.search.budget import Budget, OutOfTimeError
from engine.search.goals import Goal, GoalProver
from engine.search.solver import Solver, solved

LONGEST = 9
"""Beyond 3×3, a win that takes more moves than this is not held against anyone."""
NODES_TO_SPOT, NODES_TO_SETTLE = 600, 8000

KINDS = {
    ("win", 1): "missing a win in one",
    ("win", 3): "missing a fork",
    ("win", None): "missing a longer win",
    ("hold", 2): "allowing a win in one",
    ("hold", 4): "allowing a fork",
    ("hold", None): "walking into a longer trap",
}


class Mistake(NamedTuple):
    puzzle: Puzzle
    kind: str


class _Finding(NamedTuple):
    goal: Goal
    length: int
    """Of the win that was missed, or of the loss that the move led to."""
    within: int
    solutions: list[int]


def mistakes_in(match: Match, budget: Budget) -> list[Mistake]:
    """Those of the people who played, in order. Stopping the budget raises an OutOfTimeError."""
    return list(_mistakes(match, budget))


def _mistakes(match: Match, budget: Budget) -> Iterator[Mistake]:
    prover = GoalProver(budget)
    for ply, (position, cell) in enumerate(zip(match.positions, match.moves, strict=False)):
        if not match.seat(position.turn).is_person:
            continue
        found = (
            _exactly(position, cell) if match.board.is_solved else _in_reach(prover, position, cell)
        )
        if budget.is_spent:
            raise OutOfTimeError
        if found:
            goal, length, within, solutions = found
            has_forks = length < 3 or not match.board.regions
            kind = KINDS.get((goal, length if has_forks else None), KINDS[goal, None])
            puzzle = Puzzle(match.board, match.moves[:ply], goal, within, tuple(sorted(solutions)))
            yield Mistake(puzzle, kind)


@cache
def _exactly(position: State, cell: int) -> _Finding | None:
    analysis, me = solved(position), position.turn
    best, played = analysis.value, analysis.moves[cell]
    if played.final_state == best.final_state:
        return None
    if best.final_state == me:
        return _Finding("win", best.moves_to_end or 0, best.moves_to_end or 0, analysis.best_moves)
    return _Finding("hold", played.moves_to_end or 0, best.moves_to_end or 0, analysis.best_moves)


def _in_reach(prover: GoalProver, position: State, cell: int) -> _Finding | None:
    after, budget = position.play(cell), prover.budget
    if after.result == position.turn:
        return None
    win, loss = (
        _soonest_win(prover, position),
        None if after.result else _soonest_win(prover, after),
    )
    with suppress(OutOfTimeError), budget.at_most(nodes=NODES_TO_SETTLE):
        if win and not prover.move_forces(position, cell, "win", win):
            solutions = list(prover.forcing_moves(position, "win", win))
            still_wins = not loss and _outcome(after, budget) == position.turn
            return None if still_wins else _Finding("win", win, win, solutions)
        if loss and not win:
            # One more move for each side, so that a solution does not just lose a little later.
            solutions = list(prover.forcing_moves(position, "hold", loss + 3))
            if solutions and _outcome(position, budget) != other(position.turn):
                return _Finding("hold", loss + 1, loss + 3, solutions)
    return None


def _soonest_win(prover: GoalProver, position: State) -> int | None:
    with suppress(OutOfTimeError), prover.budget.at_most(nodes=NODES_TO_SPOT):
        return prover.soonest_win(position, LONGEST)
    return None


def _outcome(position: State, budget: Budget) -> str | None:
    with budget.at_most(nodes=3 * NODES_TO_SPOT):
        return Solver(position.board).value(position, budget).final_state
