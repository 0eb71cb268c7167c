"""Which lines can still matter inside a search window."""

from engine.search.in_a_row.node import Node


def lines_in_reach(node: Node, alpha: int, beta: int) -> tuple[int, int]:
    """My lines and theirs, without those that need more marks than there is time for.

    A window above zero asks for a win by a certain move, and one below zero asks to outlast a
    certain move. Whatever happens after that move cannot change the answer.
    """
    my_marks, their_marks = node.marks_left()
    if alpha >= 0:
        my_marks -= alpha
        their_marks = my_marks - 1
    elif beta <= 0:
        my_marks = their_marks = their_marks + beta
    within = node.geometry.within
    return node.my_lines & within[my_marks], node.their_lines & within[their_marks]
