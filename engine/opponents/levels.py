"""`level1` to `level6`: each sees a fixed number of moves ahead, and judges the rest with noise.

Within its depth a level misses nothing, since it asks the prover. So it loses as people do, to
what lies just past its sight. It has no clock, so it plays the same on every machine.
"""

from math import inf
from typing import NamedTuple

from engine.opponents.player import Choice
from engine.rules.game import State, other
from engine.rules.in_a_row import STANDARD, Position
from engine.search.budget import Budget, OutOfTimeError
from engine.search.game import DECIDED, Guess, SearchNode
from engine.search.goals import GoalProver
from engine.search.root import search_of

MOVES_WEIGHED, REPLIES_WEIGHED = 9, 5
"""How many of the best-looking moves are searched, at the first move and after it."""
DEPTH_THAT_STOPS_A_RUN = 3


class Level(NamedTuple):
    depth: int
    """How many moves ahead it looks, its own included."""
    noise: tuple[int, int, int]
    """It may play any move that scores within this of the best. A closer one is likelier.

    The evaluation has one range on 3×3, one on larger boards and one on ultimate.
    """
    description: str

    def choose(self, position: State, budget: Budget) -> Choice:
        prover = GoalProver(Budget())
        if within := prover.soonest_win(position, self.depth):
            return Choice.among(prover.forcing_moves(position, "win", within))
        cells = self._safe_moves(position, prover)
        noise = self.noise[0 if position.board == STANDARD else 2 if position.board.regions else 1]
        scores = self._scores(position, cells, noise, budget)
        best = max(scores.values())
        weights = {cell: round(score - best) + noise for cell, score in scores.items()}
        return Choice({cell: weight for cell, weight in weights.items() if weight > 0})

    def _safe_moves(self, position: State, prover: GoalProver) -> list[int]:
        """Those that hold out for as long as it can see or, failing that, as long as any."""
        sight = self.depth - self.depth % 2
        if self.depth == DEPTH_THAT_STOPS_A_RUN and isinstance(position, Position):
            sight += 2 * position.has_open_run(other(position.turn))
        for within in range(sight, 0, -2):
            if cells := list(prover.forcing_moves(position, "hold", within)):
                return cells
        return (position.defences if sight else []) or position.legal_moves

    def _scores(
        self, position: State, cells: list[int], noise: int, budget: Budget
    ) -> dict[int, float]:
        game = search_of(position.board)
        node = game.node_of(position)
        moves = [move for move in game.guesses(node) if move[1] in cells]
        scores: dict[int, float] = {}
        best = -inf

        def score(node: SearchNode, move: Guess, depth: int, alpha: float, beta: float) -> float:
            """Plain alpha-beta, for the side that makes the move."""
            guess, cell = move
            if depth == 1 or guess >= DECIDED:
                return guess
            if budget.stopped:
                raise OutOfTimeError
            after = node.play(cell)
            replies = game.guesses(after)[:REPLIES_WEIGHED]
            for reply in replies:
                beta = min(beta, -score(after, reply, depth - 1, -beta, -alpha))
                if beta <= alpha:
                    break
            return beta if replies else 0

        for guess, cell in moves[:MOVES_WEIGHED] or [(0, cell) for cell in cells]:
            scores[cell] = score(node, (guess, cell), self.depth, best - noise, inf)
            best = max(best, scores[cell])
        return scores


LEVELS = {
    "level1": Level(1, (1500, 600, 600), "Very easy. It often forgets to block."),
    "level2": Level(1, (700, 285, 380), "Easy. It does not look ahead."),
    "level3": Level(2, (3000, 205, 400), "It always blocks, but walks into traps."),
    "level4": Level(3, (600, 500, 340), "It sets traps, and stops a simple row."),
    "level5": Level(4, (500, 235, 300), "Hard. It sees your traps coming."),
    "level6": Level(5, (100, 130, 220), "Very hard, but it can be beaten."),
}
