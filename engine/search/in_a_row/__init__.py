"""The search's view of k in a row. Each technique has a file of its own."""

from engine.rules.game import members
from engine.search.game import DECIDED, GameSearch, Guess
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.ordering import best_first
from engine.search.in_a_row.pairing import can_block_and_pair_off, can_pair_off
from engine.search.in_a_row.threats import read_threats, winning_cells

MOST_LINES_IN_REACH = 80
"""The most lines with which a proof counts as in reach.

They are the empty board's lines or the two sides' open lines together, whichever are fewer. 7x7k5
has 60 lines, and 9x9k5 has 140.
"""
MY_LINES, THEIR_LINES = (200, 100, 50), (400, 100, 50)
"""The worth of an open line that needs one, two and three marks, in a guess on 3×3."""
CARELESS = 500
"""The penalty for failing to block, in a guess on 3×3."""


def _moves_to_try(node: Node, cells: int, alpha: int, beta: int) -> list[int] | None:
    my_lines, their_lines = _lines_in_reach(node, alpha, beta)
    if alpha >= 0 and can_pair_off(node.geometry, my_lines, node.empty):
        return []  # I need a win, and they can stop every line of mine.
    if beta <= 0 and can_block_and_pair_off(node.geometry, their_lines, node.empty, cells):
        return None  # I need only hold out, and I can stop every line of theirs.
    return best_first(node.geometry, cells, my_lines, their_lines)


def _lines_in_reach(node: Node, alpha: int, beta: int) -> tuple[int, int]:
    """Return my lines and theirs, without those that need more marks than there is time for.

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


def _is_in_reach(node: Node) -> bool:
    open_lines = node.my_lines.bit_count() + node.their_lines.bit_count()
    return min(node.geometry.plane_size, open_lines) <= MOST_LINES_IN_REACH


def _guesses(node: Node) -> list[Guess]:
    """Rank the moves by the open lines that each leaves, best first."""
    if wins := winning_cells(node, node.my_lines):
        return [(node.marks_left()[0] * DECIDED, cell) for cell in members(wins)]
    one_plane, size = node.geometry.one_plane, node.geometry.plane_size
    blocks = winning_cells(node, node.their_lines)

    def worth(lines: int, weights: tuple[int, ...]) -> int:
        return sum(w * (lines >> size * n & one_plane).bit_count() for n, w in enumerate(weights))

    def guess(cell: int) -> int:
        after = node.play(cell)
        lead = worth(after.their_lines, MY_LINES) - worth(after.my_lines, THEIR_LINES)
        return lead - CARELESS if blocks and not blocks >> cell & 1 else lead

    return sorted(((guess(cell), cell) for cell in members(node.empty)), reverse=True)


IN_A_ROW = GameSearch(
    Node.of, read_threats, _moves_to_try, _is_in_reach, _guesses, lambda node, _: _guesses(node)
)
"""The search for 3×3. Other boards add the tables of patterns: see `evaluation.py`."""
