"""A place in the 3×3 game tree, and the continuation that is chosen there."""

from collections.abc import Sequence
from functools import reduce

from engine.analysis.tree import distinct_moves
from engine.rules.board import STANDARD
from engine.rules.position import Position


class TreeWalk:
    def __init__(self, moves: Sequence[int]) -> None:
        self.moves = list(moves)
        self.selected = 0

    @property
    def position(self) -> Position:
        return reduce(Position.play, self.moves, Position(STANDARD))

    @property
    def branches(self) -> list[list[int]]:
        """The moves from here, in groups of mirror images."""
        return distinct_moves(self.position)

    def choose(self, by: int) -> None:
        self.selected = (self.selected + by) % max(1, len(self.branches))

    def down(self, branch: int) -> None:
        if branch < len(self.branches):
            self.moves.append(self.branches[branch][0])
            self.selected = 0

    def up(self) -> None:
        if self.moves:
            came_by = self.moves.pop()
            self.selected = [came_by in cells for cells in self.branches].index(True)

    def top(self) -> None:
        self.moves, self.selected = [], 0
