"""A puzzle, which is a position with a goal, and the ruling on a move that is tried in it."""

from contextlib import suppress
from typing import Literal, NamedTuple

from engine.coach.reasons import NO_REASON, point_of
from engine.games.kind import Goal
from engine.ideas.idea import Idea
from engine.rules.game import Rules, State, Symmetry
from engine.rules.notation import replay
from engine.search.budget import Budget, OutOfTimeError
from engine.solving.goals import GoalProver
from engine.solving.solver import Solver

NODES_FOR_A_LATER_WIN, NODES_FOR_A_REPLY = 6000, 600


class Puzzle(NamedTuple):
    board: Rules
    moves: tuple[int, ...]
    goal: Goal | Literal["idea"]
    """The puzzle's goal.

    "idea" asks only for a move with the `theme`, where no proof is in reach.
    """
    within: int
    """The number of moves allowed for the goal, counting both sides' and including this one."""
    solutions: tuple[int, ...]
    """All the moves that reach the goal: they force a win in time, or stop the other side's."""
    theme: Idea | None = None
    """The idea that the puzzle was chosen for. Every solution has it."""

    @property
    def position(self) -> State:
        return replay(self.board, self.moves)[-1]

    @property
    def idea(self) -> Idea | None:
        """The idea that the solution uses."""
        return self.theme or (point_of(self.position, self.solutions[0]) or NO_REASON).idea

    def turned(self, symmetry: Symmetry) -> "Puzzle":
        return self._replace(
            moves=tuple(symmetry[cell] for cell in self.moves),
            solutions=tuple(sorted(symmetry[cell] for cell in self.solutions)),
        )


class Ruling(NamedTuple):
    verdict: Literal["right", "later", "wrong"]
    """The verdict on the move. "later" means that it is proven to win, but not soon enough."""
    line: list[int]
    """The moves that follow: the best defence to a right move, or the refutation of a wrong one."""
    moves_to_end: int | None = None
    """The length of the win or loss that the move is proven to lead to, including the move."""


def rule_on(puzzle: Puzzle, cell: int, budget: Budget) -> Ruling:
    position, goal, within = puzzle.position, puzzle.goal, puzzle.within
    prover, after = GoalProver(budget), position.play(cell)
    if goal == "idea":
        if cell in puzzle.solutions:
            return Ruling("right", [])
        with budget.at_most(nodes=NODES_FOR_A_REPLY):
            return Ruling("wrong", Solver(position.board).advise(after, budget).cells[:1])
    if prover.move_forces(position, cell, goal, within):
        is_over = after.result or goal == "hold"
        return Ruling("right", [] if is_over else [prover.longest_defence(after, within - 1)])
    if goal == "hold":
        line = prover.winning_line(after, within - 1)
        return Ruling("wrong", line, len(line) + 1)
    if after.result:
        return Ruling("wrong", [])

    with budget.at_most(nodes=NODES_FOR_A_LATER_WIN):
        value = Solver(position.board).value(after, budget)
    length = value.moves_to_end and value.moves_to_end + 1
    if value.final_state == position.turn:
        return Ruling("later", [], length)
    with suppress(OutOfTimeError), budget.at_most(nodes=NODES_FOR_A_LATER_WIN):
        if value.final_state == after.turn and length:
            return Ruling("wrong", prover.winning_line(after, length - 1), length)
        # The reply that holds out best, so that it is not itself a mistake.
        for longer in (4, 2):
            for reply in prover.forcing_moves(after, "hold", within - 1 + longer):
                return Ruling("wrong", [reply])
    return Ruling("wrong", [next(prover.forcing_moves(after, "hold", within - 1))])


def solution_line(puzzle: Puzzle, budget: Budget) -> list[int]:
    """Return the whole winning line if the goal is to win, or else a single solution."""
    if puzzle.goal != "win":
        return [puzzle.solutions[0]]
    return GoalProver(budget).winning_line(puzzle.position, puzzle.within)
