"""One record for each kind of game, which has all that is particular to it but its rules.

A board's `family` names the file here that has its record. That file is loaded only when it is
needed, so 3×3 starts without the larger games.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from engine.games.kind import GameKind
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD, Board
from engine.rules.ultimate import ULTIMATE

MAIN_GAMES: tuple[Rules, ...] = (STANDARD, ULTIMATE, Board(15, 15))
OTHER_GAMES = (Board(4, 4), Board(5, 5, 4), Board(6, 5, 4), Board(7, 7), Board(9, 9), Board(20, 20))
PRESETS = (*MAIN_GAMES, *OTHER_GAMES)


@cache
def kind_of(board: Rules) -> GameKind:
    """Return the record of a board's game. A custom board borrows the most similar one."""
    kinds: Sequence[GameKind] = import_module(f"{__name__}.{board.family}").KINDS
    return min(
        kinds, key=lambda kind: (abs(kind.board.k - board.k), abs(kind.board.size - board.size))
    )
