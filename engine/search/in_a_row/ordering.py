"""Move order: try first the cells through which the most promising lines run.

Order never changes a result, but alpha-beta cuts off soonest when the best move comes first.
"""

from functools import lru_cache

from engine.rules.game import members
from engine.search.in_a_row.node import Geometry

Weights = tuple[int, ...]

# What a line weighs when it needs 2, 3, 4, and 5 or more marks. Found by counting nodes.
BUILDING = (24, 6, 2, 1)
BLOCKING = (8, 4, 2, 1)


class MoveOrder:
    """Weighs lines by copying each into as many planes as it weighs, to be counted as bits."""

    def __init__(
        self, geometry: Geometry, building: Weights = BUILDING, blocking: Weights = BLOCKING
    ) -> None:
        self._geometry = geometry
        weights = blocking + building
        repeaters = [
            geometry.repeater(weight, start=sum(weights[:index]))
            for index, weight in enumerate(weights)
        ]
        self._blocking, self._building = repeaters[: len(blocking)], repeaters[len(blocking) :]
        every_plane = geometry.repeater(sum(weights))
        self._through = [lines * every_plane for lines in geometry.crossing]

    def _spread(self, lines: int, repeaters: list[int]) -> int:
        one_plane, plane_size = self._geometry.one_plane, self._geometry.plane_size
        spread = 0
        for repeater in repeaters:
            lines >>= plane_size
            spread |= (lines & one_plane) * repeater
        while lines := lines >> plane_size:
            spread |= (lines & one_plane) * repeaters[-1]
        return spread

    def best_first(self, cells: int, my_lines: int, their_lines: int) -> list[int]:
        """These cells, heaviest first, without the dead ones.

        A cell on no open line does nothing for either side, and an extra mark never hurts,
        so any live cell is at least as good.
        """
        if not cells & cells - 1:
            return [cells.bit_length() - 1]
        weighed = self.weigh(cells, my_lines, their_lines)
        return [cell for weight, cell in weighed if weight] or [weighed[0][1]]

    def weigh(self, cells: int, my_lines: int, their_lines: int) -> list[tuple[int, int]]:
        """Each cell after the weight of the lines through it, heaviest first."""
        spread = self._spread(my_lines, self._building) | self._spread(their_lines, self._blocking)
        through = self._through
        weighed = [((spread & through[cell]).bit_count(), cell) for cell in members(cells)]
        weighed.sort(reverse=True)
        return weighed


move_order_of = lru_cache(maxsize=16)(MoveOrder)
