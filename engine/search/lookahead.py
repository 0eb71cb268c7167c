"""A depth-limited search for positions too large to prove. Its results are estimates.

It looks only at the most promising moves, and judges a leaf by the weight of the open lines.
Its numbers never reach the transposition table, which holds nothing but proofs.
"""

from engine.search.budget import Budget, OutOfTimeError
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.ordering import move_order_of
from engine.search.in_a_row.threats import read_threats

WIDTH_AT_ROOT, WIDTH = 14, 7
DEEPEST = 8
NODE_LIMIT = 9_000
"""Counting nodes rather than seconds gives the same answer on every machine that keeps up."""
CERTAIN = 10_000
"""One point of a proven score, on the scale of line weights."""
UNBOUNDED = 100 * CERTAIN


def rank_moves(node: Node, cells: list[int], budget: Budget) -> list[int]:
    """`cells`, given in order of promise, with the one that looks best first."""
    last_node = budget.nodes + NODE_LIMIT
    order = move_order_of(node.geometry)

    def estimate(node: Node, depth: int, alpha: int, beta: int) -> int:
        budget.count_node()
        if budget.nodes > last_node:
            raise OutOfTimeError
        lower, upper, worth_trying = read_threats(node)
        if lower == upper:
            return lower * CERTAIN
        if worth_trying & worth_trying - 1:  # A forced move costs no depth.
            if not depth:
                return order.promise(node.my_lines) - order.promise(node.their_lines)
            depth -= 1
        for cell in order.best_first(worth_trying, node.my_lines, node.their_lines)[:WIDTH]:
            alpha = max(alpha, -estimate(node.play(cell), depth, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    ranked = cells
    try:
        for depth in range(1, DEEPEST, 2):  # Both sides get the same number of moves.
            best, alpha = ranked[0], -UNBOUNDED
            for cell in ranked[:WIDTH_AT_ROOT]:
                score = -estimate(node.play(cell), depth, -UNBOUNDED, -alpha)
                if score > alpha:
                    best, alpha = cell, score
            ranked = [best, *(cell for cell in ranked if cell != best)]
    except OutOfTimeError:
        pass  # The last depth that was finished stands.
    return ranked
