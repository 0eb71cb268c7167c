"""What can be seen on the board, in each game's own terms. `reasons.py` adds what is proven."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.analysis.patterns import in_a_row, ultimate
from engine.rules.board import Board
from engine.rules.game import Rules
from engine.rules.ultimate import Ultimate


class Patterns(NamedTuple):
    """Each takes a position and a move, and gives a clause or None."""

    tactic: Callable[[Any, int], str | None]
    """A block or a fork. It is named even where the outcome is known."""
    idea: Callable[[Any, int], str | None]
    """What a quieter move is for, such as a threat."""
    what_it_allows: Callable[[Any, int], str | None]
    """The reply that punishes the move. It is named only if the move is proven to lose."""


_PATTERNS: dict[type[Rules], Patterns] = {
    Board: Patterns(in_a_row.tactic, in_a_row.idea, in_a_row.what_it_allows),
    Ultimate: Patterns(ultimate.tactic, ultimate.idea, ultimate.what_it_allows),
}


def patterns_of(board: Rules) -> Patterns:
    return _PATTERNS[type(board)]
