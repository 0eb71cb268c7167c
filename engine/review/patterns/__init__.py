"""What can be seen on the board, in each game's own terms. `reasons.py` adds what is proven.

A game's functions take a position and a move. Apart from `makes_a_fork`, they give a clause or
None. `tactic` names a block or a fork, `idea` says what a quieter move is for, and
`what_it_allows` names the reply that punishes a losing move.
"""

from typing import Any

from engine.review.patterns import in_a_row, ultimate
from engine.rules.game import Rules


def patterns_of(board: Rules) -> Any:
    return ultimate if board.regions else in_a_row
