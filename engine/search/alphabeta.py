"""The proving search: negamax with alpha-beta pruning, for every game."""

from typing import Any

from engine.search.budget import Budget
from engine.search.game import GameSearch, SearchNode
from engine.search.table import Table


class AlphaBeta:
    def __init__(self, game: GameSearch[Any], table: Table, budget: Budget) -> None:
        self._read, self._moves_to_try = game.read, game.moves_to_try
        self._table, self._budget = table, budget

    def negamax(self, node: SearchNode, alpha: int, beta: int) -> int:
        """The node's score, if that lies strictly between alpha and beta.

        A result of alpha or less is an upper bound. One of beta or more is a lower bound.
        """
        self._budget.count_node()
        lower, upper, cells = self._read(node)
        if lower < upper:
            key = node.key()
            lower, upper = self._table.narrow(key, lower, upper)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper

        moves = self._moves_to_try(node, cells, alpha, beta)
        best = beta if moves is None else max(alpha, lower)
        for cell in moves or ():
            best = max(best, -self.negamax(node.play(cell), -beta, -best))
            if best >= beta:
                break  # They have a better choice earlier on, and will not let me get here.

        self._table.store(key, best if best > alpha else lower, best if best < beta else upper)
        return best
