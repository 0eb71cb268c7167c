"""The one protocol for whoever moves, other than the person at this keyboard.

The full screen, `--plain`, `match` and `audit` know a built-in opponent, a Python file and a
command only through it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, Self

from engine.errors import CannotStartError, PlayerError
from engine.rules.game import Rules, State
from engine.search.budget import Budget


class Choice(NamedTuple):
    """The moves that a player might make."""

    weights: dict[int, int]
    """Each candidate cell. Its chance is its share of the weights."""
    rule: str | None = None
    """For a player that follows rules, the one that applied."""
    unproven: bool = False
    """A search ran out of time, so the move is an estimate."""

    @classmethod
    def among(cls, cells: Iterable[int], rule: str | None = None) -> "Choice":
        return cls(dict.fromkeys(cells, 1), rule)

    def draw(self, rng: Random) -> int:
        cells = sorted(self.weights)
        return rng.choices(cells, [self.weights[cell] for cell in cells])[0]


class Player(ABC):
    """A player keeps to its own time limit. The caller's budget can only end the wait sooner."""

    name: str

    @abstractmethod
    def choose(self, position: State, budget: Budget) -> Choice:
        """Wait for the player's move. The full screen calls this on a thread, so it may take long.

        Raises PlayerError if the player fails or has left, and may raise OutOfTimeError once the
        budget is spent.
        """

    def is_quick_on(self, board: Rules) -> bool:
        """Whether its moves come so soon that a key can wait for one without being felt."""
        return False

    def observe(self, board: Rules, moves: Sequence[int]) -> None:  # noqa: B027
        """Be told of all the moves so far, when a game starts and whenever they change."""

    def close(self) -> None:  # noqa: B027
        """Leave the game, and let go of any process. A later `choose` starts afresh."""

    def recover_from(self, failure: PlayerError) -> str:
        """Start afresh, since a program may have been mended. Returns the failure as a sentence."""
        self.close()
        return str(failure) if isinstance(failure, CannotStartError) else f"{self.name} {failure}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
