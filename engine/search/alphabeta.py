"""The proving search for every game: negamax with alpha-beta pruning and a transposition table."""

from typing import Any

from engine.search.budget import Budget
from engine.search.game import GameSearch, SearchNode

CAPACITY = 500_000
"""The most positions kept for one board. `docs/performance.md` gives the memory that they take."""


class Table:
    """A lower and an upper bound for each position.

    A search that was cut off proves only a bound, so an entry is never taken for an exact score.
    Every entry is true whenever it is read. Forgetting one costs time and nothing else, which is
    why the table may overflow, and why threads may share it without a lock.
    """

    def __init__(self, capacity: int = CAPACITY) -> None:
        self._generation_size = capacity // 2
        self._young: dict[int, tuple[int, int]] = {}
        self._old: dict[int, tuple[int, int]] = {}

    def __len__(self) -> int:
        return len(self._young) + len(self._old)

    def narrow(self, key: int, lower: int, upper: int) -> tuple[int, int]:
        """Return the given bounds, tightened by whatever the table knows."""
        known = self._young.get(key) or self._old.get(key)
        if known is None:
            return lower, upper
        return max(lower, known[0]), min(upper, known[1])

    def store(self, key: int, lower: int, upper: int) -> None:
        if len(self._young) >= self._generation_size:
            self._old, self._young = self._young, {}
        self._young[key] = lower, upper


class AlphaBeta:
    def __init__(self, game: GameSearch[Any], table: Table, budget: Budget) -> None:
        self._read, self._moves_to_try = game.read, game.moves_to_try
        self._table, self._budget = table, budget

    def negamax(self, node: SearchNode, alpha: int, beta: int) -> int:
        """Return the node's score, if that lies strictly between alpha and beta.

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
