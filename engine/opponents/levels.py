"""`level1` to `level6`: each sees a fixed number of moves ahead, and judges the rest with noise.

Within its depth a level misses nothing, since it asks the prover. So it loses as people do, to
what lies just past its sight. It has no clock, so it plays the same on every machine.
"""

from itertools import islice
from math import inf
from typing import Any, NamedTuple

from engine.opponents.player import Choice
from engine.rules.game import Rules, State, other
from engine.rules.in_a_row import Board, Position
from engine.search.budget import Budget, OutOfTimeError
from engine.search.game import DECIDED, GameSearch, Guess, SearchNode
from engine.search.goals import GoalProver
from engine.search.root import search_of

MOVES_WEIGHED, REPLIES_WEIGHED = 9, 5
"""How many of the best-looking moves are searched, at the first move and after it."""
DEPTH_THAT_STOPS_A_RUN = 3


class Level(NamedTuple):
    depth: int
    """How many moves ahead it looks, its own included."""
    noise: tuple[int, ...]
    """It may play any move that scores within this of the best. A closer one is likelier.

    There is a figure for each kind of board, since the same noise costs more on some.
    """
    description: str

    def choose(self, position: State, budget: Budget) -> Choice:
        prover = GoalProver(Budget())
        if within := prover.soonest_win(position, self.depth):
            return Choice.among(prover.forcing_moves(position, "win", within))
        game = search_of(position.board)
        node, noise = game.node_of(position), self.noise[_kind_of(position.board)]
        moves = game.guesses(node) or [(0, cell) for cell in position.legal_moves]
        scores = self._scores(game, node, self._safe(position, moves, prover), noise, budget)
        best = max(scores.values())
        weights = {cell: round(score - best) + noise for cell, score in scores.items()}
        return Choice({cell: weight for cell, weight in weights.items() if weight > 0})

    def _safe(self, position: State, moves: list[Guess], prover: GoalProver) -> list[Guess]:
        """The first few that hold out for as long as it can see or else for as long as any."""
        sight = self.depth - self.depth % 2
        if self.depth == DEPTH_THAT_STOPS_A_RUN and isinstance(position, Position):
            sight += 2 * position.has_open_run(other(position.turn))
        guess_for = {cell: guess for guess, cell in moves}
        for within in range(sight, 0, -2):
            holding = prover.forcing_moves(position, "hold", within, among=guess_for)
            if cells := list(islice(holding, MOVES_WEIGHED)):
                return [(guess_for[cell], cell) for cell in cells]
        blocks = position.defences if sight else []
        return ([move for move in moves if move[1] in blocks] or moves)[:MOVES_WEIGHED]

    def _scores(
        self,
        game: GameSearch[Any],
        node: SearchNode,
        moves: list[Guess],
        noise: int,
        budget: Budget,
    ) -> dict[int, float]:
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

        for guess, cell in moves:
            scores[cell] = score(node, (guess, cell), self.depth, best - noise, inf)
            best = max(best, scores[cell])
        return scores


def _kind_of(board: Rules) -> int:
    """3×3, ultimate, a board with four or fewer in a row, one with five or more, or a vast one."""
    if board.is_solved or not isinstance(board, Board):
        return 0 if board.is_solved else 1
    return 2 if board.k < 5 else 4 if board.is_vast else 3


LEVELS = {
    "level1": Level(1, (1900, 600, 1800, 1350, 1050), "Very easy. It often forgets to block."),
    "level2": Level(1, (950, 380, 570, 590, 440), "Easy. It does not look ahead."),
    "level3": Level(2, (3000, 400, 580, 580, 300), "It always blocks, but walks into traps."),
    "level4": Level(3, (520, 340, 900, 1300, 420), "It sets traps, and stops a simple row."),
    "level5": Level(4, (330, 300, 620, 720, 250), "Hard. It sees your traps coming."),
    "level6": Level(5, (150, 220, 400, 550, 100), "Very hard, but it can be beaten."),
}
