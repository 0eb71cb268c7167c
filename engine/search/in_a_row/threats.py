"""What can be seen without searching: wins in one, forced blocks, and forks for both sides."""

from engine.search.in_a_row.node import Node


def read_threats(node: Node) -> tuple[int, int, int]:
    """Return a lower and an upper bound on the score, and the cells that are worth trying.

    Every cell left out scores no more than the lower bound.
    """
    one_plane = node.geometry.one_plane
    my_marks, their_marks = node.marks_left()
    if node.my_lines & one_plane:
        return my_marks, my_marks, 0  # I win now.

    blocks = winning_cells(node, node.their_lines) if node.their_lines & one_plane else 0
    if blocks & blocks - 1:
        return -their_marks, -their_marks, 0  # I can block only one of two.

    cells = blocks or node.empty
    my_threats, my_forks, _ = forks_of(node, node.my_lines)
    if my_forks & cells:
        return my_marks - 1, my_marks - 1, 0  # They can block only one of two.

    if not blocks:
        # Against a fork, I must spoil it now, or keep them busy with a threat of my own.
        _, _, defences = forks_of(node, node.their_lines)
        cells = defences | my_threats

    # They cannot win with their next mark, nor I with either of my next two.
    lower = 1 - their_marks if their_marks > 1 else 0
    upper = my_marks - 2 if my_marks > 2 else 0
    return lower, upper if cells else lower, cells


def winning_cells(node: Node, lines: int) -> int:
    """Return the cells that complete one of these lines."""
    return node.geometry.cells_on(lines & node.geometry.one_plane) & node.empty


def forks_of(node: Node, lines: int) -> tuple[int, int, int]:
    """Return the cells that threaten, that fork, and that stop all forks, on these lines."""
    geometry, empty = node.geometry, node.empty
    need_two = lines >> geometry.plane_size & geometry.one_plane
    if not need_two:
        return 0, 0, empty
    threats = forks = 0
    gaps: list[int] = []
    while need_two:
        number = need_two.bit_length() - 1
        need_two ^= 1 << number
        gap = geometry.cells_of_bit[number] & empty
        if gap not in gaps:  # Two lines that lack the same two cells make one threat, not a fork.
            gaps.append(gap)
            forks |= threats & gap
            threats |= gap

    defences, unanswered = empty, forks
    while unanswered:
        fork = unanswered & -unanswered
        unanswered ^= fork
        prongs = [gap for gap in gaps if gap & fork]
        # Taking the far end of one prong helps only if no more than one other remains.
        defences &= prongs[0] | prongs[1] if len(prongs) == 2 else fork
    return threats, forks, defences
