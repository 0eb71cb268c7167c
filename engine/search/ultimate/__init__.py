"""The search's view of ultimate."""

from engine.search.game import DECIDED, GameSearch
from engine.search.ultimate.evaluation import guesses
from engine.search.ultimate.node import Node

MOST_CELLS_IN_REACH = 20
"""The most empty cells, in the small boards still open, with which a proof counts as in reach."""


def _read(node: Node) -> tuple[int, int, int]:
    """Bound the score by the marks that each side's nearest line of boards still lacks."""
    my_marks, their_marks = node.marks_left()
    mine, theirs = _fewest_marks(node, node.side), _fewest_marks(node, 1 - node.side)
    if mine == 1 and guesses(node)[0][0] >= DECIDED:
        return my_marks, my_marks, 0
    return -max(0, their_marks - theirs + 1), max(0, my_marks - mine + 1), 0


def _fewest_marks(node: Node, side: int) -> int:
    a, b, c, d, e, f, g, h, i = [board.needs[side] for board in node.boards]
    through_the_center = e + min(d + f, b + h, a + i, c + g)
    return min(through_the_center, a + b + c, g + h + i, a + d + g, c + f + i)


def _moves_to_try(node: Node, cells: int, alpha: int, beta: int) -> list[int]:
    return [cell for _, cell in guesses(node)]


def _is_in_reach(node: Node) -> bool:
    return sum(len(board.moves[0]) for board in node.boards) <= MOST_CELLS_IN_REACH


ULTIMATE_SEARCH = GameSearch(
    Node.of, _read, _moves_to_try, _is_in_reach, guesses, lambda node, _: guesses(node)
)
