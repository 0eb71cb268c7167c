"""Every opponent, by name."""

from collections.abc import Callable
from typing import NamedTuple

from engine.errors import NotationError, RuleError, quoted
from engine.opponents import casual, classic, cunning, perfect, random_play
from engine.opponents.choice import Choice
from engine.rules.board import STANDARD, Board
from engine.rules.position import Position
from engine.rules.seat import HUMAN
from engine.search.budget import Budget


class Opponent(NamedTuple):
    choose: Callable[[Position, Budget], Choice]
    description: str
    standard_only: bool = False


COMPUTERS = {
    "random": Opponent(random_play.choose, "Plays any empty cell."),
    "casual": Opponent(casual.choose, "Usually blocks, but sees no forks."),
    "classic": Opponent(classic.choose, "Rules from 2004, with a flaw to find.", True),
    "perfect": Opponent(perfect.choose, "Always plays a best move."),
    "cunning": Opponent(cunning.choose, "Never loses, and sets traps.", True),
}
PLAYERS = (*COMPUTERS, HUMAN)


def plays_on(player: str, board: Board) -> bool:
    return player == HUMAN or board == STANDARD or not COMPUTERS[player].standard_only


def check_player(player: str, board: Board) -> None:
    """Asked when a game starts or goes on, and not of one that is only read."""
    if player not in PLAYERS:
        raise NotationError(f"{quoted(player)} is not a player; choose from {', '.join(PLAYERS)}")
    if not plays_on(player, board):
        raise RuleError(f"{player} plays only on 3x3, not on {board.name}")
