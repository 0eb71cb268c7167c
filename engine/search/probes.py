"""Finding a score by asking yes-or-no questions: "is it at least this?"

Each question is a search with the narrowest window, which cuts off far more than a wide one.
"""

from engine.search.in_a_row.alphabeta import AlphaBeta
from engine.search.budget import OutOfTimeError
from engine.search.in_a_row.node import Node
from engine.search.score import Bounds
from engine.search.in_a_row.threats import read_threats

LONGEST_QUICK_WIN = 5
"""In the winner's own moves."""


def quick_questions(node: Node) -> list[int]:
    """Does either side win within a few moves? That is cheap to ask even on a vast board."""
    moves = min(LONGEST_QUICK_WIN, node.empty.bit_count() // 6)
    return _soonest_first(node)[: 2 * moves]


def all_questions(node: Node) -> list[int]:
    """Quick wins, then who wins at all, then how soon. Together they settle the score."""
    return [*quick_questions(node), 1, 0, *_soonest_first(node)]


def _soonest_first(node: Node) -> list[int]:
    """Do I win with my next mark? Do I outlast theirs? Do I win with the one after? And so on."""
    my_marks, their_marks = node.marks_left()
    return [
        threshold
        for spent in range(my_marks)
        for threshold in (my_marks - spent, spent + 1 - their_marks)
    ]


def plain_bounds(node: Node) -> Bounds:
    """What is known before any question is asked."""
    lower, upper, _ = read_threats(node)
    return Bounds(lower, upper)


def probe(search: AlphaBeta, node: Node, known: Bounds, thresholds: list[int]) -> Bounds:
    """Narrow `known` by each question that is still open, for as long as the budget lasts."""
    lower, upper = known
    try:
        for threshold in thresholds:
            if lower < threshold <= upper and not search.budget.is_spent:
                score = search.negamax(node, threshold - 1, threshold)
                lower, upper = (score, upper) if score >= threshold else (lower, score)
    except OutOfTimeError:
        pass
    return Bounds(lower, upper)
