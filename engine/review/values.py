"""The judge's first pass, which settles what each position of a game is worth.

It walks back from the end. Each position gets a short search, and a long one only where the
result seems to change. So the turning point is found first.
"""

from collections.abc import Sequence

from engine.review.comments import HOPELESS, Assessment, large_drop
from engine.review.examiner import Examiner
from engine.rules.game import State
from engine.search.budget import Budget
from engine.search.chances import FORCED

NODES_FOR_A_GAME, SHORT, MEDIUM, LONG = 70_000, 2500, 7000, 22_000
"""Node limits: for all the short searches of a game together, and for one search of each length."""
BETTER_MOVES_TRIED = 4


class Values:
    def __init__(self, positions: Sequence[State], moves: Sequence[int], budget: Budget) -> None:
        self._positions, self._moves = positions, moves
        self._examiner = Examiner(positions[0].board, budget)
        self._short = min(SHORT, NODES_FOR_A_GAME // max(1, len(moves)))
        self._long = LONG
        """The node limit where a move seems to lose. It is lowered once a turning point is found.
        """
        self.known = {len(moves): self._examiner.assess(positions[-1], LONG)}
        """What is known of each position, with hindsight, by its ply."""

    def settle(self, ply: int, nodes: int | None = None) -> None:
        """Assess the position before a move. The one after it must be known."""
        position, played, examiner = self._positions[ply], self._moves[ply], self._examiner
        after = -self.known[ply + 1].outlook
        if after >= FORCED:
            found = Assessment(after, played, self.known[ply + 1].is_exact)
        elif after <= -FORCED:
            found = self._best_defence(position)
        else:
            found = examiner.assess(position, nodes or self._short)
        if found.outlook >= FORCED > after:
            self._check_that_the_win_is_gone(ply + 1)
        elif found.outlook - after >= large_drop(after) and after > -FORCED:
            found = found if found.best == played else examiner.assess(position, MEDIUM, played)

        following = self.known[ply + 1]
        after = -following.outlook
        if (found.best == played and not found.is_exact) or found.outlook < after:
            found = Assessment(after, played, following.is_exact and after > 0)
        if abs(found.outlook) >= FORCED:
            examiner.settle(position, found)
        self.known[ply] = found

    def work_out(self, ply: int) -> None:
        """Give a position its line of best play, unless it has one."""
        if not self.known[ply].line:
            self.known[ply] = self._examiner.work_out(self._positions[ply], self.known[ply])

    def _best_defence(self, position: State) -> Assessment:
        """Search for a move that avoids the loss, and search the reply to make sure of that."""
        for _ in range(BETTER_MOVES_TRIED):
            found = self._examiner.assess(position, self._long)
            if found.best is None or found.is_exact or abs(found.outlook) >= FORCED:
                break
            reply = self._examiner.assess(position.play(found.best), self._long // 2)
            if reply.outlook < FORCED:
                break
        else:
            return Assessment(-FORCED)
        if found.outlook > HOPELESS:
            self._long = MEDIUM
        return found

    def _check_that_the_win_is_gone(self, ply: int) -> None:
        """Search again after a move that seems to miss a win, which may have been missed later."""
        known = self.known[ply]
        if known.is_exact or known.outlook >= FORCED or ply == len(self._moves):
            return
        found = self._examiner.assess(self._positions[ply], MEDIUM)
        if found.outlook <= -FORCED:
            if ply + 1 < len(self._moves):
                self.settle(ply + 1, MEDIUM)
            self.known[ply] = found
