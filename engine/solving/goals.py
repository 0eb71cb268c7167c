"""Exact answers to "can I win, or can I hold out, within so many moves?"

Moves are counted for both sides, this one included. Each answer is one question to the prover. If
the budget does not reach, an OutOfTimeError is raised.
"""

from collections.abc import Iterable, Iterator

from engine.games import kind_of
from engine.games.kind import Goal
from engine.rules.game import State
from engine.search.alphabeta import Table
from engine.search.analysis import Bounds
from engine.search.budget import Budget, OutOfTimeError
from engine.search.root import Root
from engine.solving.solver import most_stubborn


class GoalProver:
    """A prover with a table of its own, so that a node limit reaches equally far in every run."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._table = Table()

    def can_force(self, position: State, goal: Goal, within: int) -> bool:
        root, needed = self._root_and_score(position, goal, within)
        root.ask_position(lambda _: [needed])
        return _reaches(root.bounds, needed)

    def move_forces(self, position: State, cell: int, goal: Goal, within: int) -> bool:
        root, needed = self._root_and_score(position, goal, within)
        return _move_reaches(root, cell, needed)

    def forcing_moves(
        self, position: State, goal: Goal, within: int, among: Iterable[int] = ()
    ) -> Iterator[int]:
        """Yield the moves that reach the goal: most promising first, or in the order of `among`."""
        root, needed = self._root_and_score(position, goal, within)
        return (cell for cell in among or root.moves if _move_reaches(root, cell, needed))

    def soonest_win(self, position: State, most: int) -> int | None:
        return next((n for n in range(1, most + 1, 2) if self.can_force(position, "win", n)), None)

    def longest_defence(self, position: State, lost_within: int) -> int:
        """Return the longest-lasting move for a side that loses within `lost_within` moves."""
        for within in range(lost_within - lost_within % 2 - 2, 0, -2):
            if self.can_force(position, "hold", within):
                holding = list(self.forcing_moves(position, "hold", within))
                return most_stubborn(position, holding)[0]
        return most_stubborn(position, position.legal_moves)[0]

    def winning_line(self, position: State, within: int) -> list[int]:
        """Return the moves to the end of the game, against the longest defence.

        The side to move must have a win within `within` moves.
        """
        line: list[int] = []
        while not position.result:
            if len(line) % 2:
                line.append(self.longest_defence(position, within - 1))
            else:
                within = self.soonest_win(position, within) or within
                line.append(next(self.forcing_moves(position, "win", within)))
            position = position.play(line[-1])
        return line

    def _root_and_score(self, position: State, goal: Goal, within: int) -> tuple[Root, int]:
        root = Root(position, kind_of(position.board).search, self._table, self.budget)
        return root, score_needed(position, goal, within)


def score_needed(position: State, goal: Goal, within: int) -> int:
    """Return the least score that reaches the goal."""
    empty = position.board.size - position.ply
    if goal == "win":
        return max(1, (empty + 1) // 2 - (within - 1) // 2)
    return min(0, within // 2 - empty // 2)


def _move_reaches(root: Root, cell: int, needed: int) -> bool:
    root.ask_move(cell, lambda _: [1 - needed])
    return _reaches(root.moves[cell], needed)


def _reaches(bounds: Bounds, needed: int) -> bool:
    if bounds.lower < needed <= bounds.upper:
        raise OutOfTimeError
    return bounds.lower >= needed
