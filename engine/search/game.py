"""What a game brings to the search. It is looked up once for each question, not at each node."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from engine.search.budget import Budget

EVEN_TO_WON = 1000
"""The unit of an estimate: this far ahead, a side expects about seven points in eight."""
DECIDED = 100_000
"""One point of a proof's score on that scale. An estimate that reaches it has seen the end."""

Guess = tuple[float, int]
"""How a move looks at a glance to the side that makes it, and its cell."""
NO_MOVE = -1
"""In place of a cell, where the guess is for the position and no move needs searching."""


class SearchNode(Protocol):
    """A position as the side to move sees it, in a form that is quick to search."""

    def key(self) -> int: ...

    def play(self, cell: int) -> Self:
        """The other side's view after a move that does not win at once."""

    def marks_left(self) -> tuple[int, int]:
        """How many more marks I and they would make if every cell were filled."""


NodeOfGame = TypeVar("NodeOfGame", bound=SearchNode)


class GameSearch(NamedTuple, Generic[NodeOfGame]):
    node_of: Callable[[Any], NodeOfGame]
    read: Callable[[NodeOfGame], tuple[int, int, int]]
    """What is plain without any search: two bounds on the score, and the cells worth trying."""
    moves_to_try: Callable[[NodeOfGame, int, int, int], list[int] | None]
    """Those cells in order, for an alpha and a beta. None means that beta is plainly reached."""
    is_in_reach: Callable[[NodeOfGame], bool]
    """Whether a proof is likely enough to be worth most of the time."""
    guesses: Callable[[NodeOfGame], list[Guess]]
    """The moves, best first. It sees a win in one, and no other tactics."""
    candidates: Callable[[NodeOfGame, float], list[Guess]]
    """Those that are worth searching, with all the tactics that the game knows.

    If the position's guess reaches the given number, the moves need not be ranked.
    """
    margin: float = 150
    """How far one more move of depth is expected to change a guess."""
    width: int | None = None
    """How many of the root's moves are estimated, if not all."""
    wins_by_threats: Callable[[NodeOfGame, float, Budget], bool] | None = None
    """A narrow search that sees farther than the estimate, given how many threats it may make."""
