"""Negamax with alpha-beta pruning. Each technique that it calls has a file of its own."""

from engine.search.budget import Budget
from engine.search.in_a_row.horizon import lines_in_reach
from engine.search.in_a_row.node import Geometry, Node
from engine.search.in_a_row.ordering import move_order_of
from engine.search.in_a_row.pairing import can_block_and_pair_off, can_pair_off
from engine.search.in_a_row.threats import read_threats
from engine.search.table import Table


class AlphaBeta:
    def __init__(self, geometry: Geometry, table: Table, budget: Budget) -> None:
        self.table = table
        self.budget = budget
        self.order = move_order_of(geometry)

    def negamax(self, node: Node, alpha: int, beta: int) -> int:
        """The node's score, if that lies strictly between alpha and beta.

        A result of alpha or less is an upper bound. One of beta or more is a lower bound.
        """
        self.budget.count_node()
        lower, upper, cells = read_threats(node)
        if lower < upper:
            key = node.key()
            lower, upper = self.table.narrow(key, lower, upper)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper

        my_lines, their_lines = lines_in_reach(node, alpha, beta)
        if alpha >= 0 and can_pair_off(node.geometry, my_lines, node.empty):
            best = alpha  # I need a win, and they can stop every line of mine.
        elif beta <= 0 and can_block_and_pair_off(node.geometry, their_lines, node.empty):
            best = beta  # I need only hold out, and I can stop every line of theirs.
        else:
            best = max(alpha, lower)
            for cell in self.order.best_first(cells, my_lines, their_lines):
                best = max(best, -self.negamax(node.play(cell), -beta, -best))
                if best >= beta:
                    break  # They have a better choice earlier on, and will not let me get here.

        self.table.store(key, best if best > alpha else lower, best if best < beta else upper)
        return best
