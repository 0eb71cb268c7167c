"""Exact alpha-beta for the endings of ultimate."""

from engine.search.budget import Budget
from engine.search.game import DECIDED
from engine.search.table import Table
from engine.search.ultimate.evaluation import guesses
from engine.search.ultimate.node import Node


def plain_bounds(node: Node) -> tuple[int, int]:
    """Nobody wins sooner than with the marks that their nearest line still lacks."""
    my_marks, their_marks = node.marks_left()
    mine, theirs = _fewest_marks(node, node.side), _fewest_marks(node, 1 - node.side)
    return -max(0, their_marks - theirs + 1), max(0, my_marks - mine + 1)


def _fewest_marks(node: Node, side: int) -> int:
    a, b, c, d, e, f, g, h, i = [board.needs[side] for board in node.boards]
    through_the_center = e + min(d + f, b + h, a + i, c + g)
    return min(through_the_center, a + b + c, g + h + i, a + d + g, c + f + i)


class Prover:
    def __init__(self, table: Table, budget: Budget) -> None:
        self._table, self._budget = table, budget

    def negamax(self, node: Node, alpha: int, beta: int) -> int:
        """The node's score if that lies strictly between alpha and beta, and else a bound."""
        self._budget.count_node()
        key = node.key()
        lower, upper = self._table.narrow(key, *plain_bounds(node))
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper

        moves = guesses(node)
        if moves[0][0] >= DECIDED:
            return node.marks_left()[0]
        best = max(alpha, lower)
        for _, cell in moves:
            best = max(best, -self.negamax(node.play(cell), -beta, -best))
            if best >= beta:
                break
        self._table.store(key, best if best > alpha else lower, best if best < beta else upper)
        return best
