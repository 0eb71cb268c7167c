"""The static evaluation of ultimate.

A side's prospects are the sum, over the eight lines, of the product of its chances in the three
small boards. That is linear in each board's chance, so with each board's *stake* in hand, a move
is judged by two multiplications and without being played.
"""

from engine.rules.ultimate import LINES, REGIONS
from engine.search.game import DECIDED, Guess
from engine.search.ultimate.node import ANYWHERE, Node

# These weights are fitted by benchmarks/tune.py.
SCALE = 1350.0
"""One certain line, on the scale of an estimate."""
REPLY = 0.6
"""How much counts of what they can gain in the board to which I send them."""
FREE_CHOICE = 0.1
FREE_REPLY = 0.4
"""What it is worth to them to choose their board, and how much their best gain then counts."""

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
        my_stake, their_stake, cells = my_stakes[board], their_stakes[board], REGIONS[board]
        for place, rise, fall, after in boards[board].moves[side]:
            if after.is_closed and my_stake >= 1 and not after.needs[side] and _wins(node, board):
                return [(node.marks_left()[0] * DECIDED, cells[place])]
            there = after if place == board else boards[place]
            if there.is_closed:
                if free_reply is None:
                    free_reply = _best_reply(node, my_stakes, their_stakes)
                reply = free_reply
            else:
                their_rise, my_fall = there.sharpest[rival]
                reply = REPLY * (their_stakes[place] * their_rise + my_stakes[place] * my_fall)
            gain = my_stake * rise + their_stake * fall
            moves.append((SCALE * (standing + gain - reply), cells[place]))
    moves.sort(reverse=True)
    return moves


def _prospects(chances: list[float]) -> tuple[float, tuple[float, ...]]:
    """The sum over the lines, and what each board's chance is multiplied by in it.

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
    for board, my_stake, their_stake in zip(node.boards, my_stakes, their_stakes, strict=True):
        rise, fall = board.sharpest[rival]
        if (gain := their_stake * rise + my_stake * fall) > best:
            best = gain
    return FREE_CHOICE + FREE_REPLY * best


def _wins(node: Node, board: int) -> bool:
    """Whether taking this small board completes a line."""
    return any(node.mine[one] == node.mine[two] == 1 for one, two in PARTNERS[board])
