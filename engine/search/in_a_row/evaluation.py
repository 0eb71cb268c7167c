"""The static evaluation of k in a row: a move is scored by the open lines that it leaves."""

from functools import lru_cache
from itertools import pairwise

from engine.rules.game import members
from engine.search.game import DECIDED, Guess
from engine.search.in_a_row.node import Geometry, Node
from engine.search.in_a_row.ordering import MoveOrder
from engine.search.in_a_row.threats import forks_of, read_threats, winning_cells

# What a line is worth when it needs 1, 2, 3, 4, and 5 or more marks, just after my move.
# Theirs are worth more, since they move next.
MINE = (14, 10, 5, 2, 1)
THEIRS = (40, 14, 6, 2, 1)
POINT = 12
"""One of those, on the scale of an estimate."""
WIDTH = 12
LONGEST_FORCING = 6
"""In the attacker's own moves."""


def guesses(node: Node) -> list[Guess]:
    if wins := winning_cells(node, node.my_lines):
        return [(node.marks_left()[0] * DECIDED, cell) for cell in members(wins)]
    if not node.empty:
        return []
    moves = _evaluated(node, node.empty, node.geometry.size)
    if blocks := winning_cells(node, node.their_lines):
        moves = [(guess + POINT * THEIRS[0] * (blocks >> cell & 1), cell) for guess, cell in moves]
        moves.sort(reverse=True)
    return moves


def candidates(node: Node) -> list[Guess]:
    """The moves worth searching, best first. If the game is decided, returns `[(score, -1)]`."""
    lower, upper, cells = read_threats(node)
    if lower == upper:
        return [(lower * DECIDED, -1)] if lower else []
    if not cells & cells - 1:
        return [(0, cells.bit_length() - 1)]
    if moves := _moves_to_force_a_win(node, LONGEST_FORCING):
        return [((node.marks_left()[0] - moves + 1) * DECIDED, -1)]
    return _evaluated(node, cells, WIDTH) if node.my_lines | node.their_lines else []


def _evaluated(node: Node, cells: int, width: int) -> list[Guess]:
    geometry, mine, theirs = node.geometry, node.my_lines, node.their_lines
    standing = _worth(geometry, mine, MINE) - _worth(geometry, theirs, THEIRS)
    gains = _gains_of(geometry).weigh(cells, mine, theirs)[:width]
    return [(POINT * (standing + gain), cell) for gain, cell in gains]


def _worth(geometry: Geometry, lines: int, weights: tuple[int, ...]) -> int:
    worth = 0
    for weight in weights[:-1]:
        worth += weight * (lines & geometry.one_plane).bit_count()
        lines >>= geometry.plane_size
    return worth + weights[-1] * lines.bit_count()


@lru_cache(maxsize=16)
def _gains_of(geometry: Geometry) -> MoveOrder:
    """A mark moves my lines up one step, and takes all the worth from theirs."""
    steps = tuple(better - worse for better, worse in pairwise(MINE))
    return MoveOrder(geometry, steps, THEIRS[1:])


def _moves_to_force_a_win(node: Node, most: int) -> int:
    """By threats to win at once, each of which leaves them one answer. 0 if none is found."""
    geometry = node.geometry
    blocks = winning_cells(node, node.their_lines)
    threats, forks, _ = forks_of(node, node.my_lines)
    cells = blocks or node.empty
    if not threats & cells or blocks & blocks - 1:
        return 0
    if forks & cells:
        return 2
    need_three = node.my_lines >> 2 * geometry.plane_size & geometry.one_plane
    for cell in members(threats & cells) if most > 2 else ():
        if need_three & geometry.crossing[cell]:  # Or no further threat would follow from it.
            after = node.play(cell)
            block = winning_cells(after, after.their_lines).bit_length() - 1
            if moves := _moves_to_force_a_win(after.play(block), most - 1):
                return moves + 1
    return 0
