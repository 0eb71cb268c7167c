"""What can be seen on the board, in each game's own terms. `reasons.py` adds what is proven."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.analysis.patterns import in_a_row, ultimate
from engine.rules.board import Board
from engine.rules.game import Rules
from engine.rules.ultimate import Ultimate


class Patterns(NamedTuple):
    """Each takes a position and a move, and gives a clause or None."""

    blow: Callable[[Any, int], str | None]
    """What is so plain that it is said even where the outcome is known."""
    purpose: Callable[[Any, int], str | None]
    lapse: Callable[[Any, int], str | None]
    """What the move leaves open. It is said only of one that is proven to lose."""


_PATTERNS: dict[type[Rules], Patterns] = {
    Board: Patterns(in_a_row.blow, in_a_row.purpose, in_a_row.lapse),
    Ultimate: Patterns(ultimate.blow, ultimate.purpose, ultimate.lapse),
}


def patterns_of(board: Rules) -> Patterns:
    return _PATTERNS[type(board)]
