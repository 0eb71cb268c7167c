"""`level1` to `level6`: the estimate's guesses, with short sight and a blunt judgement.

A level knows no tactics beyond what its search reaches, so it loses as people do, to what lies
just past its sight. It has no clock, so it plays the same on every machine.
"""

from math import inf
from typing import NamedTuple

from engine.opponents.choice import Choice
from engine.rules.game import State, winning_moves
from engine.search.budget import Budget
from engine.search.game import DECIDED, Guess, SearchNode
from engine.search.games import search_of

MOVES_NOTICED = 9
"""At each turn, the most eye-catching ones. The rest are looked at only if those all lose."""


class Level(NamedTuple):
    sight: int
    """How many moves ahead it looks, its own included."""
    blur: int
    """Moves that it judges to be this close to the best look good too, the closer the more so."""
    blur_on_3x3: int
    """With so few lines the judgement works differently, and level 6 must still be beatable."""
    description: str

    def choose(self, position: State, budget: Budget) -> Choice:
        if wins := winning_moves(position):
            return Choice.among(wins)
        blur = self.blur_on_3x3 if position.board.is_small else self.blur
        scores = self._scores(position, blur)
        best = max(scores.values())
        if best <= -DECIDED and (blocks := position.defences) and best == min(scores.values()):
            return Choice.among(blocks)  # It is lost whatever it does, but does not give up.
        weights = {cell: round(score - best) + blur for cell, score in scores.items()}
        return Choice({cell: weight for cell, weight in weights.items() if weight > 0})

    def _scores(self, position: State, blur: int) -> dict[int, float]:
        game = search_of(position.board)
        node = game.node_of(position)
        moves = game.guesses(node) or [(0, cell) for cell in position.legal_moves]
        scores: dict[int, float] = {}
        best = -inf

        def score(node: SearchNode, move: Guess, sight: int, alpha: float, beta: float) -> float:
            """Plain alpha-beta, for the side that makes the move."""
            guess, cell = move
            if sight == 1 or guess >= DECIDED:
                return guess
            after = node.play(cell)
            replies = game.guesses(after)[:MOVES_NOTICED]
            for reply in replies:
                beta = min(beta, -score(after, reply, sight - 1, -beta, -alpha))
                if beta <= alpha:
                    break
            return beta if replies else 0

        for rank, (guess, cell) in enumerate(moves):
            if rank >= MOVES_NOTICED and best > -DECIDED:
                break
            scores[cell] = score(node, (guess, cell), self.sight, best - blur, inf)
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
