"""The opponents `level1` to `level6`.

Each sees a fixed number of moves ahead, and judges the rest with noise. Within its depth a level
misses nothing, since it asks the prover. So it loses as people do, to what lies just past its
sight. It has no clock, so it plays the same on every machine.
"""

from itertools import islice
from math import inf
from typing import NamedTuple

from engine.games import kind_of
from engine.opponents.player import Choice
from engine.rules.game import State, other
from engine.search.alphabeta import Table
from engine.search.budget import Budget, OutOfTimeError
from engine.search.estimate import Estimate
from engine.search.game import DECIDED, Guess
from engine.search.root import Root
from engine.solving.goals import GoalProver

MOVES_WEIGHED, REPLIES_WEIGHED = 9, 5
"""How many of the best-looking moves are searched at the root, and at every later ply."""
DEPTH_THAT_STOPS_A_RUN = 3


class Level(NamedTuple):
    number: int
    depth: int
    """The number of moves that the level looks ahead, its own included."""
    description: str

    def choose(self, position: State, budget: Budget) -> Choice:
        prover = GoalProver(Budget())
        if within := prover.soonest_win(position, self.depth):
            return Choice.among(prover.forcing_moves(position, "win", within))
        kind = kind_of(position.board)
        game, noise = kind.search, kind.noise[self.number - 1]
        fixed_width = game._replace(
            candidates=lambda node, _: game.guesses(node)[:REPLIES_WEIGHED], is_selective=False
        )
        root = Root(position, fixed_width, Table(), Budget())
        moves = game.guesses(root.node) or [(0, cell) for cell in position.legal_moves]
        scores = self._scores(root, self._safe(position, moves, prover), noise, budget)
        best = max(scores.values())
        weights = {cell: round(score - best) + noise for cell, score in scores.items()}
        return Choice({cell: weight for cell, weight in weights.items() if weight > 0})

    def _safe(self, position: State, moves: list[Guess], prover: GoalProver) -> list[Guess]:
        """Return the first few moves that avoid a loss for as far as the level can see.

        If no move does, return those that hold out longest.
        """
        sight = self.depth - self.depth % 2
        if self.depth == DEPTH_THAT_STOPS_A_RUN:
            sight += 2 * position.has_open_run(other(position.turn))
        guess_for = {cell: guess for guess, cell in moves}
        for within in range(sight, 0, -2):
            holding = prover.forcing_moves(position, "hold", within, among=guess_for)
            if cells := list(islice(holding, MOVES_WEIGHED)):
                return [(guess_for[cell], cell) for cell in cells]
        blocks = position.defences if sight else []
        return ([move for move in moves if move[1] in blocks] or moves)[:MOVES_WEIGHED]

    def _scores(
        self, root: Root, moves: list[Guess], noise: int, budget: Budget
    ) -> dict[int, float]:
        """Score the moves by the estimate, at this level's depth."""
        estimate, scores = Estimate(root), dict[int, float]()
        for guess, cell in moves:
            if budget.stopped:
                raise OutOfTimeError
            floor = max(scores.values(), default=-inf) - noise
            if self.depth == 1 or guess >= DECIDED:
                scores[cell] = guess
            else:
                scores[cell] = -estimate.negamax(root.node.play(cell), self.depth - 2, -inf, -floor)
        return scores


LEVELS = {
    "level1": Level(1, 1, "Very easy. It often forgets to block."),
    "level2": Level(2, 1, "Easy. It does not look ahead."),
    "level3": Level(3, 2, "It always blocks, but walks into traps."),
    "level4": Level(4, 3, "It sets traps, and stops a simple row."),
    "level5": Level(5, 4, "Hard. It sees your traps coming."),
    "level6": Level(6, 5, "Very hard, but it can be beaten."),
}
