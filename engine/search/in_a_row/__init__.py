"""The search's view of k in a row. Start reading at `alphabeta.py`."""

from engine.search.budget import Budget
from engine.search.game import GameSearch, Negamax
from engine.search.in_a_row.alphabeta import AlphaBeta
from engine.search.in_a_row.evaluation import candidates, guesses
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.ordering import move_order_of
from engine.search.in_a_row.threats import read_threats
from engine.search.table import Table

MOST_LINES_IN_REACH = 80
"""On the empty board, or open for the two sides together. 7x7k5 has 60, and 9x9k5 has 140."""


def _prover(node: Node, table: Table, budget: Budget) -> Negamax[Node]:
    return AlphaBeta(node.geometry, table, budget).negamax


def _plain_bounds(node: Node) -> tuple[int, int]:
    lower, upper, _ = read_threats(node)
    return lower, upper


def _proof_order(node: Node) -> list[int]:
    return move_order_of(node.geometry).best_first(node.empty, node.my_lines, node.their_lines)


def _is_in_reach(node: Node) -> bool:
    open_lines = node.my_lines.bit_count() + node.their_lines.bit_count()
    return min(node.geometry.plane_size, open_lines) <= MOST_LINES_IN_REACH


IN_A_ROW = GameSearch(
    Node.of, _prover, _plain_bounds, _proof_order, _is_in_reach, guesses, candidates
)
