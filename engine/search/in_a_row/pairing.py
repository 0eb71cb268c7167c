"""Proof that one side cannot win, by pairing cells.

Suppose that every line of the attacker holds a pair of empty cells, and no two pairs share a cell.
The defender answers a mark in any pair by taking its partner, so no line is ever completed.
Pairs are chosen greedily: finding none proves nothing, and the search simply goes on.
"""

from functools import lru_cache
from itertools import combinations

from engine.rules.game import members
from engine.search.in_a_row.node import Geometry
from engine.search.in_a_row.ordering import scales_of

MOST_LINES = 120
"""The most lines for which a pairing is tried. More can rarely be paired, and trying is slow."""
URGENCY = (5, 4, 3, 3)
"""What a line weighs when it needs 2, 3, 4, and 5 or more marks. Found by counting nodes."""


def can_pair_off(geometry: Geometry, lines: int, empty: int) -> bool:
    """Return whether the defender can stop all these lines, with the attacker to move."""
    if lines.bit_count() > MOST_LINES:
        return False
    one_plane, plane_size = geometry.one_plane, geometry.plane_size
    while lines:
        if lines & one_plane:
            return False  # A line is down to one unpaired cell.
        tightest = geometry.cells_of_bit[(lines & -lines).bit_length() - 1]
        best_gain = -plane_size
        for pair, through_both, through_one in _pairs_among(geometry, tightest & empty):
            gain = 2 * (lines & through_both).bit_count() - (lines & through_one).bit_count()
            if gain > best_gain:
                best_gain, cells, stopped, crossed = gain, pair, through_both, through_one
        # A line that holds only one cell of the pair has one cell fewer for a pair of its own.
        crossed &= lines
        lines = lines & ~stopped ^ crossed | crossed >> plane_size
        empty ^= cells
    return True


def can_block_and_pair_off(geometry: Geometry, lines: int, empty: int, choices: int) -> bool:
    """Return whether the defender can stop all these lines, with the defender to move.

    The defender first takes the one of `choices` on which the lines weigh most.
    """
    if lines.bit_count() > MOST_LINES:
        return False
    scales = scales_of(geometry)
    blocks = scales.heaviest(scales.of_lines(lines, URGENCY), choices)
    if not blocks:
        return can_pair_off(geometry, lines, empty)
    return can_pair_off(geometry, lines & ~geometry.through[blocks[0]], empty ^ 1 << blocks[0])


@lru_cache(maxsize=16_384)
def _pairs_among(geometry: Geometry, cells: int) -> list[tuple[int, int, int]]:
    """List each pair of these cells, with the lines through both and the lines through just one."""
    through = geometry.through
    return [
        (1 << one | 1 << two, through[one] & through[two], through[one] ^ through[two])
        for one, two in combinations(members(cells), 2)
    ]
