"""A score is found by asking yes-or-no questions: "is it at least this?"

Each question is a search with the narrowest window, which cuts off far more than a wide one.
"""

from engine.search.game import SearchNode

LONGEST_QUICK_WIN = 5
"""In the winner's own moves."""


def quick_questions(node: SearchNode) -> list[int]:
    """Does either side win within a few moves? That is cheap to ask even on a vast board."""
    moves = min(LONGEST_QUICK_WIN, sum(node.marks_left()) // 6)
    return soonest_first(node)[: 2 * moves]


def own_quick_wins(node: SearchNode) -> list[int]:
    """Does the side to move win within a few moves? The soonest win is asked about first."""
    return soonest_first(node)[: 2 * LONGEST_QUICK_WIN : 2]


def all_questions(node: SearchNode) -> list[int]:
    """Quick wins, then who wins at all, then how soon. Together they settle the score."""
    return [*quick_questions(node), 1, 0, *soonest_first(node)]


def soonest_first(node: SearchNode) -> list[int]:
    """Do I win with my next mark? Do I outlast theirs? Do I win with the one after? And so on."""
    my_marks, their_marks = node.marks_left()
    return [
        threshold
        for spent in range(my_marks)
        for threshold in (my_marks - spent, spent + 1 - their_marks)
    ]
