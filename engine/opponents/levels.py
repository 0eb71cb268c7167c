"""`level1` to `level6`: a shallow alpha-beta over the estimate's evaluation, with noise.

A level knows no tactics beyond what its search reaches, so it loses as people do, to what lies
just past its depth. It has no clock, so it plays the same on every machine.
"""

from math import inf
from typing import NamedTuple

from engine.opponents.player import Choice
from engine.rules.board import STANDARD
from engine.rules.game import State, winning_moves
from engine.search.budget import Budget, OutOfTimeError
from engine.search.game import DECIDED, Guess, SearchNode
from engine.search.root import search_of

MOVES_NOTICED = 9
"""How many of the best-looking moves are searched. The rest are tried only if those all lose."""


class Level(NamedTuple):
    depth: int
    """How many moves ahead it looks, its own included."""
    noise: int
    """It may play any move that scores within this of the best. A closer one is likelier."""
    noise_on_3x3: int
    """With so few lines the evaluation has another range, and level 6 must still be beatable."""
    description: str

    def choose(self, position: State, budget: Budget) -> Choice:
        if wins := winning_moves(position):
            return Choice.among(wins)
        noise = self.noise_on_3x3 if position.board == STANDARD else self.noise
        scores = self._scores(position, noise, budget)
        best = max(scores.values())
        if best <= -DECIDED and (blocks := position.defences) and best == min(scores.values()):
            return Choice.among(blocks)  # It is lost whatever it does, but does not give up.
        weights = {cell: round(score - best) + noise for cell, score in scores.items()}
        return Choice({cell: weight for cell, weight in weights.items() if weight > 0})

    def _scores(self, position: State, noise: int, budget: Budget) -> dict[int, float]:
        game = search_of(position.board)
        node = game.node_of(position)
        moves = game.guesses(node) or [(0, cell) for cell in position.legal_moves]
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
            replies = game.guesses(after)[:MOVES_NOTICED]
            for reply in replies:
                beta = min(beta, -score(after, reply, depth - 1, -beta, -alpha))
                if beta <= alpha:
                    break
            return beta if replies else 0

        for rank, (guess, cell) in enumerate(moves):
            if rank >= MOVES_NOTICED and best > -DECIDED:
                break
            scores[cell] = score(node, (guess, cell), self.depth, best - noise, inf)
            best = max(best, scores[cell])
        return scores


LEVELS = {
    "level1": Level(1, 650, 900, "Takes a win, but often misses yours."),
    "level2": Level(1, 350, 450, "Looks at the board, but not ahead."),
    "level3": Level(2, 400, 600, "Always blocks, but walks into forks."),
    "level4": Level(3, 395, 400, "Looks for forks of its own."),
    "level5": Level(4, 365, 320, "Sees most forks coming."),
    "level6": Level(5, 305, 200, "A real fight, but it can be trapped."),
}
