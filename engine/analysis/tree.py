"""The graph of every state that can follow a 3×3 position."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from engine.rules.game import members
from engine.rules.position import Position

Merging = Literal["full", "rotation", "none"]
"""Which positions count as one: turned or mirrored copies, turned copies only, or none."""


def shape(position: Position, merging: Merging = "full") -> tuple[int, int]:
    """A name that is the same for all positions that count as one."""
    board = position.board
    symmetries = {
        "full": board.symmetries,
        "rotation": board.rotations,
        "none": board.rotations[:1],
    }[merging]
    x_cells, o_cells = members(position.x), members(position.o)
    return min(
        (sum(1 << symmetry[cell] for cell in x_cells), sum(1 << symmetry[cell] for cell in o_cells))
        for symmetry in symmetries
    )


def distinct_moves(position: Position, merging: Merging = "full") -> list[list[int]]:
    """The legal moves, in groups that lead to the same shape."""
    groups: dict[tuple[int, int], list[int]] = {}
    for cell in position.legal_moves:
        groups.setdefault(shape(position.play(cell), merging), []).append(cell)
    return list(groups.values())


@cache
def games_from(position: Position) -> int:
    """How many different games can be played from here, with no symmetry merged."""
    return sum(games_from(position.play(cell)) for cell in position.legal_moves) or 1


@dataclass(frozen=True)
class Tree:
    merging: Merging
    levels: list[list[Position]]
    """The root, then the positions one move on, and so on. The first found stands for its shape."""
    children: dict[Position, list[Position]]
    """For every position. Empty at an end, and at the depth limit."""

    @property
    def root(self) -> Position:
        return self.levels[0][0]

    @property
    def edges(self) -> int:
        return sum(map(len, self.children.values()))

    @property
    def games(self) -> int:
        """The paths from the root to a finished board."""
        paths: dict[Position, int] = {}
        for level in reversed(self.levels):
            for position in level:
                below = sum(paths[child] for child in self.children[position])
                paths[position] = 1 if position.result else below
        return paths[self.root]


def grow_tree(root: Position, merging: Merging = "full", depth: int | None = None) -> Tree:
    """Every position within `depth` moves of `root`, or to every end."""
    levels = [[root]]
    children: dict[Position, list[Position]] = {root: []}
    while depth is None or len(levels) <= depth:
        found: dict[tuple[int, int], Position] = {}
        for position in levels[-1]:
            reached = (position.play(cells[0]) for cells in distinct_moves(position, merging))
            children[position] = [found.setdefault(shape(each, merging), each) for each in reached]
        if not found:
            break
        levels.append(list(found.values()))
        children.update((position, []) for position in levels[-1])
    return Tree(merging, levels, children)
