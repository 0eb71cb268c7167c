"""Every opponent, by name."""

from collections.abc import Callable
from typing import NamedTuple

from engine.errors import NotationError, RuleError, quoted
from engine.opponents import casual, classic, cunning, perfect, random_play
from engine.opponents.choice import Choice
from engine.opponents.levels import LEVELS
from engine.rules.board import STANDARD
from engine.rules.game import Rules, State
from engine.rules.seat import HUMAN
from engine.search.budget import Budget

THINKING_SECONDS = 1.5
"""Leaves room to save and draw a reply within two seconds."""


class Opponent(NamedTuple):
    choose: Callable[[State, Budget], Choice]
    description: str
    standard_only: bool = False
    where_unsolved: str = ""
    """Stands in for a description that would be a boast on a board that is too large to solve."""

    def described_on(self, board: Rules) -> str:
        return (
            self.description
            if board.allows_perfect_play
            else self.where_unsolved or self.description
        )


COMPUTERS = {
    **{name: Opponent(level.choose, level.description) for name, level in LEVELS.items()},
    "random": Opponent(random_play.choose, "Plays any empty cell."),
    "casual": Opponent(casual.choose, "Usually blocks, but sees no forks."),
    "classic": Opponent(classic.choose, "Rules from 2004, with a flaw to find.", True),
    "perfect": Opponent(
        perfect.choose,
        "Always plays a best move.",
        where_unsolved="Strong, but can be beaten here.",
    ),
    "cunning": Opponent(cunning.choose, "Never loses, and sets traps.", True),
}
PLAYERS = (*COMPUTERS, HUMAN)


def is_program(player: str) -> bool:
    """Someone's Python file. This is only a label: nothing runs unless a flag gives a file."""
    return player.lower().endswith(".py")


def plays_on(player: str, board: Rules) -> bool:
    if player in COMPUTERS:
        return board == STANDARD or not COMPUTERS[player].standard_only
    return player == HUMAN or board == STANDARD


def check_player(player: str, board: Rules) -> None:
    """Asked when a game starts or goes on, and not of one that is only read."""
    if player not in PLAYERS and not is_program(player):
        raise NotationError(f"{quoted(player)} is not a player; choose from {', '.join(PLAYERS)}")
    if not plays_on(player, board):
        raise RuleError(f"{player} plays only on 3x3, not on {board.name}")
