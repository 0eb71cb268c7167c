"""The search's view of ultimate."""

from engine.search.budget import Budget
from engine.search.game import GameSearch, Negamax
from engine.search.table import Table
from engine.search.ultimate.evaluation import guesses
from engine.search.ultimate.node import Node
from engine.search.ultimate.proof import Prover, plain_bounds

MOST_CELLS_IN_REACH = 20
"""Empty ones, in the small boards that are still open."""


def _prover(node: Node, table: Table, budget: Budget) -> Negamax[Node]:
    return Prover(table, budget).negamax


def _proof_order(node: Node) -> list[int]:
    return [cell for _, cell in guesses(node)]


def _is_in_reach(node: Node) -> bool:
    return sum(len(board.moves[0]) for board in node.boards) <= MOST_CELLS_IN_REACH


ULTIMATE_SEARCH = GameSearch(
    Node.of, _prover, plain_bounds, _proof_order, _is_in_reach, guesses, guesses
)
