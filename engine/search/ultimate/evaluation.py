"""The static evaluation of ultimate.

A side's prospects are the sum, over the eight lines, of the product of its chances in the three
small boards. That is linear in each board's chance, so with each board's *stake* in hand, a move
is judged by two multiplications and without being played.
"""

from engine.rules.ultimate import LINES, REGIONS
from engine.search.game import DECIDED, Guess
from engine.search.ultimate.node import ANYWHERE, Node

# These weights are fitted by benchmarks/tune_ultimate.py.
SCALE = 1350.0
"""The worth of one certain line, on the scale of an estimate."""
REPLY = 0.6
"""The weight of what the opponent can gain in the board that a move sends them to."""
FREE_CHOICE = 0.1
FREE_REPLY = 0.4
"""The worth to the opponent of a free choice of board, and the weight of their best gain then."""

EVERY_BOARD = range(9)
PARTNERS = [
    [[each for each in line if each != board] for line in LINES if board in line]
    for board in EVERY_BOARD
]


def guesses(node: Node) -> list[Guess]:
    boards, side, rival = node.boards, node.side, 1 - node.side
    my_prospects, my_stakes = _prospects(node.mine)
    their_prospects, their_stakes = _prospects(node.theirs)
    if not my_prospects and not their_prospects:
        return []  # Nobody can win any more.
    standing, free_reply = my_prospects - their_prospects, None

    moves = []
    for board in EVERY_BOARD if node.forced == ANYWHERE else (node.forced,):
        here, cells = boards[board], REGIONS[board]
        my_stake, their_stake = my_stakes[board], their_stakes[board]
        if my_stake >= 1 and here.needs[side] == 1 and _completes_a_line(node, board):
            place = next(at for at, after in here.after[side].items() if not after.needs[side])
            return [(node.marks_left()[0] * DECIDED, cells[place])]
        for place, rise, fall in here.moves[side]:
            there = here.after[side][place] if place == board else boards[place]
            if there.is_closed:
                reply = free_reply = free_reply or _best_reply(node, my_stakes, their_stakes)
            else:
                their_rise, my_fall = there.sharpest[rival]
                reply = REPLY * (their_stakes[place] * their_rise + my_stakes[place] * my_fall)
            gain = my_stake * rise + their_stake * fall
            moves.append((SCALE * (standing + gain - reply), cells[place]))
    moves.sort(reverse=True)
    return moves


def _prospects(chances: list[float]) -> tuple[float, tuple[float, ...]]:
    """Return a side's prospects, and each board's stake: the factor of its chance in them.

    a b c
    d e f
    g h i
    """
    a, b, c, d, e, f, g, h, i = chances
    stakes = (
        b * c + d * g + e * i,
        a * c + e * h,
        a * b + f * i + e * g,
        e * f + a * g,
        d * f + b * h + a * i + c * g,
        d * e + c * i,
        h * i + a * d + e * c,
        g * i + b * e,
        g * h + c * f + a * e,
    )
    round_the_edge = a * (b * c + d * g) + i * (g * h + c * f)
    return e * stakes[4] + round_the_edge, stakes


def _best_reply(node: Node, my_stakes: tuple[float, ...], their_stakes: tuple[float, ...]) -> float:
    rival, best = 1 - node.side, 0.0
    for number, board in enumerate(node.boards):
        if not board.is_closed:
            rise, fall = board.sharpest[rival]
            if (gain := their_stakes[number] * rise + my_stakes[number] * fall) > best:
                best = gain
    return FREE_CHOICE + FREE_REPLY * best


def _completes_a_line(node: Node, board: int) -> bool:
    return any(node.mine[one] == node.mine[two] == 1 for one, two in PARTNERS[board])
