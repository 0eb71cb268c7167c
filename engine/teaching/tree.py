"""The graph of every state that can follow a 3×3 position."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from engine.rules.game import canonical_form
from engine.rules.in_a_row import STANDARD, Position

Merging = Literal["full", "rotation", "none"]
"""Which positions count as one: turned or mirrored copies, turned copies only, or none."""
SYMMETRIES = {
    "full": STANDARD.symmetries,
    "rotation": STANDARD.rotations,
    "none": STANDARD.rotations[:1],
}


def distinct_moves(position: Position, merging: Merging = "full") -> list[list[int]]:
    """Return the legal moves, in groups that lead to the same position up to symmetry."""
    groups: dict[str, list[int]] = {}
    for cell in position.legal_moves:
        groups.setdefault(canonical_form(position.play(cell), SYMMETRIES[merging]), []).append(cell)
    return list(groups.values())


TURNS = (
    *("none", "turn right", "half turn", "turn left"),
    *(
        "flip left-right",
        "flip on the rising diagonal",
        "flip top-bottom",
        "flip on the falling diagonal",
    ),
)
"""What each of the standard board's symmetries does, in their order."""


class Edge(NamedTuple):
    cell: int
    child: Position
    turn: str
    """The rotation or flip that turns the board after the move into the child as it is drawn."""


@dataclass(frozen=True)
class Tree:
    merging: Merging
    levels: list[list[Position]]
    """The positions at each depth, from the root on. The first one found stands for its images."""
    moves: dict[Position, list[Edge]]
    """The edges from each position. There are none from a finished game, or at the depth limit."""

    @cached_property
    def children(self) -> dict[Position, list[Position]]:
        return {position: [edge.child for edge in edges] for position, edges in self.moves.items()}

    @property
    def root(self) -> Position:
        return self.levels[0][0]

    @property
    def edges(self) -> int:
        return sum(map(len, self.children.values()))

    @property
    def games(self) -> int:
        """The number of paths from the root to a finished board."""
        paths: dict[Position, int] = {}
        for level in reversed(self.levels):
            for position in level:
                below = sum(paths[child] for child in self.children[position])
                paths[position] = 1 if position.result else below
        return paths[self.root]


def grow_tree(root: Position, merging: Merging = "full", depth: int | None = None) -> Tree:
    """Build the tree of every position within `depth` moves of `root`, or to the end if None."""
    levels = [[root]]
    moves: dict[Position, list[Edge]] = {root: []}
    while depth is None or len(levels) <= depth:
        found: dict[str, Position] = {}
        for position in levels[-1]:
            for cells in distinct_moves(position, merging):
                reached = position.play(cells[0])
                child = found.setdefault(canonical_form(reached, SYMMETRIES[merging]), reached)
                moves[position].append(_edge(position, cells, child))
        if not found:
            break
        levels.append(list(found.values()))
        moves.update((position, []) for position in levels[-1])
    return Tree(merging, levels, moves)


def _edge(position: Position, cells: list[int], child: Position) -> Edge:
    """Return the edge to `child`, by the one of these equivalent moves with the simplest turn."""
    return next(
        Edge(cell, child, turn)
        for turn, symmetry in zip(TURNS, position.board.symmetries, strict=True)
        for cell in cells
        if canonical_form(position.play(cell), (symmetry,))
        == canonical_form(child, SYMMETRIES["none"])
    )
