"""What can be seen on the board, in each game's own terms. `reasons.py` adds what is proven."""

from typing import Any, Protocol

from engine.review.patterns import in_a_row, ultimate
from engine.rules.game import Rules


class Patterns(Protocol):
    """Each function takes a position of its own game, and a move."""

    def makes_a_fork(self, before: Any, cell: int) -> bool: ...

    def tactic(self, before: Any, cell: int) -> str | None:
        """A clause that names a block or a fork."""

    def idea(self, before: Any, cell: int) -> str | None:
        """A clause that says what a quieter move is for."""

    def what_it_allows(self, before: Any, cell: int) -> str | None:
        """A clause that names the reply which punishes a losing move."""


def patterns_of(board: Rules) -> Patterns:
    if board.regions:
        return ultimate
    return in_a_row
