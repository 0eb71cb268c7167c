"""The static evaluation of k in a row: a move is scored by the open lines that it leaves."""

from engine.rules.game import members
from engine.search.game import DECIDED, EVEN_TO_WON, Guess
from engine.search.in_a_row.node import Geometry, Node
from engine.search.in_a_row.ordering import scales_of
from engine.search.in_a_row.threats import forks_of, read_threats, winning_cells

# These weights are fitted by benchmarks/tune.py. Each tuple is for the lines that need 2, 3, 4,
# and 5 or more marks before the move.
MINE = (136, 60, 16, 12)
THEIRS = (147, 72, 24, 12)
BUILDING = (109, 59, 36, 10)
BLOCKING = (135, 78, 29, 15)
CROSSINGS = (16, 5)
"""For each cell at which two of my nearly finished lines cross, and two of theirs."""
TAKING_A_CROSSING = (26, 22)
TEMPO = 92
"""What it is worth to them that they move next."""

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
        moves = [(guess + EVEN_TO_WON // 2 * (blocks >> cell & 1), cell) for guess, cell in moves]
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
    scales = scales_of(geometry)
    standing = _worth(geometry, mine, MINE) - _worth(geometry, theirs, THEIRS) - TEMPO
    gains = scales.of_lines(mine, BUILDING) + scales.of_lines(theirs, BLOCKING)
    if crossings := _crossings(node, mine):
        standing += CROSSINGS[0] * crossings.bit_count()
        gains += TAKING_A_CROSSING[0] * scales.of_cells(crossings)
    if crossings := _crossings(node, theirs):
        standing -= CROSSINGS[1] * crossings.bit_count()
        gains += TAKING_A_CROSSING[1] * scales.of_cells(crossings)
    return [(standing + gain, cell) for gain, cell in scales.heaviest(gains, cells, width)]


def _worth(geometry: Geometry, lines: int, weights: tuple[int, ...]) -> int:
    one_plane, plane_size = geometry.one_plane, geometry.plane_size
    two, three, four, more = weights
    lines >>= plane_size
    return (
        two * (lines & one_plane).bit_count()
        + three * (lines >> plane_size & one_plane).bit_count()
        + four * (lines >> 2 * plane_size & one_plane).bit_count()
        + more * (lines >> 3 * plane_size).bit_count()
    )


def _crossings(node: Node, lines: int) -> int:
    """The empty cells on two lines that run in different directions and need two or three marks."""
    geometry = node.geometry
    near = (lines >> geometry.plane_size | lines >> 2 * geometry.plane_size) & geometry.one_plane
    once = twice = 0
    for direction in geometry.directions:
        cells = geometry.cells_on(near & direction)
        twice |= once & cells
        once |= cells
    return twice & node.empty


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
