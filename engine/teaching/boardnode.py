"""The 3×3 game tree as linked objects, for programs written against the classic assignment."""

from functools import cached_property

from engine.rules.game import Result
from engine.rules.notation import parse_layout
from engine.solving.solver import solved


class BoardNode:
    """One position. Raises ValueError, naming the cause, for a layout that could not arise."""

    def __init__(self, layout: str) -> None:
        self._position = parse_layout(layout)
        self.layout = self._position.layout
        self.endState = self._position.result

    def __repr__(self) -> str:
        return f"BoardNode({self.layout!r})"

    @cached_property
    def children(self) -> list["BoardNode"]:
        """The nodes one move away."""
        return [BoardNode(self._position.play(cell).layout) for cell in self._position.legal_moves]

    @property
    def best_move(self) -> int:
        """The first of the best cells, or -1 on a finished board."""
        return min(solved(self._position).best_moves, default=-1)

    @property
    def moves_to_end(self) -> int | None:
        return solved(self._position).value.moves_to_end

    @property
    def final_state(self) -> Result | None:
        return solved(self._position).value.final_state
