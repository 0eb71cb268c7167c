"""One game between two players, with no screen."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from engine.errors import PlayerError
from engine.opponents.player import Player
from engine.rules.game import Result, Rules, other
from engine.rules.notation import replay
from engine.search.budget import Budget


class Duel(NamedTuple):
    result: Result
    moves: list[int]
    failure: str = ""
    """What the loser did instead of moving, if that decided the game."""


def random_opening(board: Rules, length: int, rng: Random) -> list[int]:
    """Some first moves, so that players who never vary still meet in different games."""
    position, moves = board.start, list[int]()
    while len(moves) < length and not position.result:
        moves.append(rng.choice(position.legal_moves))
        position = position.play(moves[-1])
    return moves


def duel(
    board: Rules, x: Player, o: Player, rng: Random, budget: Budget, opening: Iterable[int] = ()
) -> Duel:
    moves = list(opening)
    position = replay(board, moves)[-1]
    while True:
        x.observe(board, moves)
        o.observe(board, moves)
        if position.result or position.is_dead:
            return Duel(position.result or "d", moves)
        player = x if position.turn == "x" else o
        try:
            moves.append(player.choose(position, budget).draw(rng))
        except PlayerError as error:
            failure = f"on {position.layout}, {player.recover_from(error)}"
            return Duel(other(position.turn), moves, failure)
        position = position.play(moves[-1])
