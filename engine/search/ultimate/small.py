"""What is known of one small board of ultimate, worked out once for each of its layouts.

Pairs are for X and for O, and a side is 0 or 1.
"""

from functools import cache
from math import fsum
from operator import attrgetter

from engine.rules.game import members
from engine.rules.in_a_row import STANDARD

FULL = STANDARD.all_cells
HAS_LINE = [any(marks & line == line for line in STANDARD.lines) for marks in range(FULL + 1)]
NEVER = 99
LEAD = attrgetter("lead")

# The model behind the chances: at each step the board is either never played in again, or one
# side, by the toss of a coin, makes a move that is partly its best and partly any.
LEFT_ALONE = 0.05
SKILL = 0.5


class Small:
    __slots__ = ("after", "chance", "is_closed", "lead", "moves", "needs", "sharpest")

    def __init__(self, x: int, o: int) -> None:
        self.is_closed = HAS_LINE[x] or HAS_LINE[o] or x | o == FULL
        self.needs = [0 if HAS_LINE[x] else NEVER, 0 if HAS_LINE[o] else NEVER]
        """The fewest marks with which each side could win it. NEVER or more if it cannot."""
        self.chance = [float(HAS_LINE[x]), float(HAS_LINE[o])]
        """The probability that each side will win the board."""
        self.lead = self.chance[0] - self.chance[1]
        self.after: list[dict[int, Small]] = []
        """For each side, the board after each of its moves, by place."""
        self.moves: list[list[tuple[int, float, float]]] = [[], []]
        """Each side's moves: the place, the rise in its chance, and the fall in the other's."""
        self.sharpest = [(0.0, 0.0), (0.0, 0.0)]
        """For each side, the rise and the fall that its best move brings."""
        if not self.is_closed:
            self._look_ahead(x, o)

    def _look_ahead(self, x: int, o: int) -> None:
        places = members(FULL ^ x ^ o)
        after_x = [small(x | 1 << place, o) for place in places]
        after_o = [small(x, o | 1 << place) for place in places]
        best_x, best_o = max(after_x, key=LEAD), min(after_o, key=LEAD)
        every_move = after_x + after_o
        for side in (0, 1):
            skilled = (best_x.chance[side] + best_o.chance[side]) / 2
            careless = fsum([each.chance[side] for each in every_move]) / len(every_move)
            self.chance[side] = (1 - LEFT_ALONE) * (SKILL * skilled + (1 - SKILL) * careless)
        self.lead = self.chance[0] - self.chance[1]
        for side, rival, onward, best in ((0, 1, after_x, best_x), (1, 0, after_o, best_o)):
            mine, theirs = self.chance[side], self.chance[rival]
            self.needs[side] = 1 + min([after.needs[side] for after in onward])
            self.sharpest[side] = best.chance[side] - mine, theirs - best.chance[rival]
            self.after.append(dict(zip(places, onward, strict=True)))
            self.moves[side] = [
                (place, after.chance[side] - mine, theirs - after.chance[rival])
                for place, after in self.after[side].items()
            ]


small = cache(Small)
