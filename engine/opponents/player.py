"""The one protocol for whoever moves, other than a person, and a game between two of them.

The full screen, `--plain`, `match` and `audit` know a built-in opponent, a Python file and a
command only through it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Self

from engine.errors import CannotStartError, PlayerError
from engine.rules.game import Result, Rules, State, other
from engine.rules.notation import replay
from engine.search.budget import Budget


class Choice(NamedTuple):
    """The moves that a player might make."""

    weights: dict[int, int]
    """The weight of each candidate cell. A cell's chance is its share of the total weight."""
    rule: str | None = None
    """The rule that applied, if the player follows rules."""

    @classmethod
    def among(cls, cells: Iterable[int], rule: str | None = None) -> "Choice":
        return cls(dict.fromkeys(cells, 1), rule)

    def draw(self, rng: Random) -> int:
        cells = sorted(self.weights)
        return rng.choices(cells, [self.weights[cell] for cell in cells])[0]


class Player(ABC):
    """Anything that chooses moves, other than a person.

    A player keeps to its own time limit. The caller's budget can only end the wait sooner.
    """

    name: str

    @abstractmethod
    def choose(self, position: State, budget: Budget) -> Choice:
        """Wait for the player's move. The full screen calls this on a thread, so it may take long.

        Raises PlayerError if the player fails or has left, and may raise OutOfTimeError once the
        budget is spent.
        """

    def is_quick_on(self, board: Rules) -> bool:
        """Return whether the player moves so fast that a key press can wait for it unnoticed."""
        return False

    def close(self) -> None:  # noqa: B027
        """Leave the game, and let go of any process. A later `choose` starts afresh."""

    def recover_from(self, failure: PlayerError) -> str:
        """Close the player after a failure, and return the failure as a sentence.

        The next move starts afresh, since the program may have been fixed by then.
        """
        self.close()
        return str(failure) if isinstance(failure, CannotStartError) else f"{self.name} {failure}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Duel(NamedTuple):
    result: Result
    moves: list[int]
    failure: str = ""
    """What the loser did instead of moving, if that decided the game."""


def random_opening(board: Rules, length: int, rng: Random) -> list[int]:
    """Return random first moves, so that players who never vary still play different games."""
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
    while not (position.result or position.is_dead):
        player = x if position.turn == "x" else o
        try:
            moves.append(player.choose(position, budget).draw(rng))
        except PlayerError as error:
            failure = f"on {position.layout}, {player.recover_from(error)}"
            return Duel(other(position.turn), moves, failure)
        position = position.play(moves[-1])
    return Duel(position.result or "d", moves)
