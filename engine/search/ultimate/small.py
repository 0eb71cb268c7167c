"""What is known of one small board of ultimate, worked out once for each of its layouts.

Pairs are for X and for O, and a side is 0 or 1.
"""

from functools import cache
from math import fsum

from engine.rules.board import STANDARD
from engine.rules.game import members

FULL = STANDARD.all_cells
HAS_LINE = [any(marks & line == line for line in STANDARD.lines) for marks in range(FULL + 1)]
NEVER = 99

# The model behind the chances: at each step the board is either never played in again, or one
# side, by the toss of a coin, makes a move that is partly its best and partly any.
LEFT_ALONE = 0.05
SKILL = 0.5


class Small:
    __slots__ = ("chance", "is_closed", "marks", "moves", "needs", "sharpest")

    def __init__(self, x: int, o: int) -> None:
        self.marks = x, o
        self.is_closed = HAS_LINE[x] or HAS_LINE[o] or x | o == FULL
        self.needs = [_needs(x, o), _needs(o, x)]
        """The fewest marks with which each side could win it."""
        self.chance = [float(HAS_LINE[x]), float(HAS_LINE[o])]
        """That each side will win it."""
        self.moves: list[list[tuple[int, float, float, Small]]] = [[], []]
        """Each place, how it raises my chance and lowers theirs, and the board after it."""
        self.sharpest = [(0.0, 0.0), (0.0, 0.0)]
        """That rise and fall, for the move that changes the most."""
        if not self.is_closed:
            self._look_ahead(x, o)

    def _look_ahead(self, x: int, o: int) -> None:
        places = members(FULL ^ x ^ o)
        onward = [
            [small(x | 1 << place, o) for place in places],
            [small(x, o | 1 << place) for place in places],
        ]
        best = [
            max(onward[0], key=lambda after: after.chance[0] - after.chance[1]),
            max(onward[1], key=lambda after: after.chance[1] - after.chance[0]),
        ]
        every_move = onward[0] + onward[1]
        for side in (0, 1):
            skilled = (best[0].chance[side] + best[1].chance[side]) / 2
            careless = fsum([each.chance[side] for each in every_move]) / len(every_move)
            self.chance[side] = (1 - LEFT_ALONE) * (SKILL * skilled + (1 - SKILL) * careless)
        for side in (0, 1):
            self.sharpest[side] = self._change(side, best[side])
            self.moves[side] = [
                (place, *self._change(side, after), after)
                for place, after in zip(places, onward[side], strict=True)
            ]

    def _change(self, side: int, after: "Small") -> tuple[float, float]:
        rival = 1 - side
        return after.chance[side] - self.chance[side], self.chance[rival] - after.chance[rival]


def _needs(mine: int, theirs: int) -> int:
    if HAS_LINE[theirs]:
        return NEVER
    open_lines = [line for line in STANDARD.lines if not line & theirs]
    return min([(line & ~mine).bit_count() for line in open_lines], default=NEVER)


small = cache(Small)
