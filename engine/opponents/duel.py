"""One game between two computer players."""

from collections.abc import Callable, Iterable
from random import Random

from engine.opponents.choice import Choice
from engine.rules.game import Result, Rules, State
from engine.rules.notation import replay
from engine.search.budget import Budget

Chooser = Callable[[State, Budget], Choice]


def random_opening(board: Rules, length: int, rng: Random) -> list[int]:
    """Some first moves, so that players who never vary still meet in different games."""
    position, moves = board.start, list[int]()
    while len(moves) < length and not position.result:
        moves.append(rng.choice(position.legal_moves))
        position = position.play(moves[-1])
    return moves


def duel(
    board: Rules,
    x: Chooser,
    o: Chooser,
    budget: Callable[[], Budget],
    rng: Random,
    opening: Iterable[int] = (),
) -> tuple[Result, list[int]]:
    """The result and the moves. Each move gets a new `budget`."""
    moves = list(opening)
    position = replay(board, moves)[-1]
    while not position.result and not position.is_dead:
        player = x if position.turn == "x" else o
        moves.append(player(position, budget()).draw(rng))
        position = position.play(moves[-1])
    return position.result or "d", moves
