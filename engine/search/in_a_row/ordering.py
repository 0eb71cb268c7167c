"""Weighing every cell by the open lines through it, to try the most promising moves first.

All cells are added up at once, in one large int that has a *lane* of 16 bits for each.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from operator import getitem
from struct import Struct

from engine.rules.game import members
from engine.search.in_a_row.node import Geometry

LANE = 16
FEW_CELLS = 10
"""On a large board, up to this many cells are quicker to weigh one by one."""

# What a line weighs in a proof when it needs 2, 3, 4, and 5 or more marks. Found by counting nodes.
BUILDING = (24, 6, 2, 1)
BLOCKING = (8, 4, 2, 1)


class _Adder:
    """A lookup table that adds up the values that the bits of a set stand for, a byte at a time."""

    def __init__(self, values: Sequence[int]) -> None:
        self._tables = []
        for start in range(0, len(values), 8):
            table = [0]
            for value in values[start : start + 8]:
                table += [total + value for total in table]
            self._tables.append(table)

    def total(self, bit_set: int) -> int:
        as_bytes = bit_set.to_bytes(len(self._tables), "little")
        return sum(filter(None, map(getitem, self._tables, as_bytes)))


class Scales:
    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._of_cells = _Adder([1 << LANE * cell for cell in range(geometry.size)]).total
        lines = geometry.cells_of_bit[: geometry.plane_size]
        self._of_plane = _Adder([self._of_cells(line) for line in lines]).total
        self._lanes = Struct(f"<{geometry.size}H")

    def of_lines(self, lines: int, weights: Iterable[int]) -> int:
        """Return lanes that hold the weight of the lines through each cell.

        The first of `weights` is for lines that need two marks.
        """
        one_plane, plane_size, lanes = self._geometry.one_plane, self._geometry.plane_size, 0
        for weight in weights:
            lines >>= plane_size
            if plane := lines & one_plane:
                lanes += weight * self._of_plane(plane)
        while lines := lines >> plane_size:  # Longer lines all have the last weight.
            lanes += weight * self._of_plane(lines & one_plane)
        return lanes

    def heaviest(self, lanes: int, cells: int) -> list[int]:
        """Return the given cells that have any weight, heaviest first."""
        lanes &= self._of_cells(cells) * ((1 << LANE) - 1)
        weights = self._lanes.unpack(lanes.to_bytes(self._lanes.size, "little"))
        return sorted(compress(range(len(weights)), weights), key=weights.__getitem__)[::-1]


scales_of = lru_cache(maxsize=4)(Scales)


def best_first(geometry: Geometry, cells: int, my_lines: int, their_lines: int) -> list[int]:
    """Order the cells for a proof. The order changes no result, but brings cut-offs sooner.

    A cell on no open line is left out. It does nothing for either side, and an extra mark never
    hurts, so any other cell is at least as good.
    """
    if not cells & cells - 1:
        return members(cells)
    if cells.bit_count() <= FEW_CELLS < geometry.size // 8:
        return _counted_first(geometry, members(cells), my_lines, their_lines)
    scales = scales_of(geometry)
    lanes = scales.of_lines(my_lines, BUILDING) + scales.of_lines(their_lines, BLOCKING)
    return scales.heaviest(lanes, cells) or [cells.bit_length() - 1]


def _counted_first(geometry: Geometry, cells: list[int], mine: int, theirs: int) -> list[int]:
    planes = zip(
        geometry.planes_of(mine) + geometry.planes_of(theirs),
        BUILDING[:3] + BLOCKING[:3],
        strict=True,
    )
    weights = dict.fromkeys(cells, 0)
    for plane, weight in planes:
        if plane:
            for cell in cells:
                weights[cell] += weight * (plane & geometry.crossing[cell]).bit_count()
    return sorted(cells, key=weights.__getitem__, reverse=True)
