"""Where a player stands: the contest at hand, the totals beside it, and what to try next."""

from typing import NamedTuple

from engine.opponents.ladder import Rung, next_rung, rungs
from engine.opponents.rating import Rating
from engine.rules.game import Rules, Side, other
from engine.rules.match import Match
from engine.rules.notation import parse_board
from storage.totals import Score, Totals
from tui.game.options import PRESETS


class Contest(NamedTuple):
    """These two, on this board."""

    sides: tuple[Side, Side]
    """In the order of the score, which stays the same when two people change sides."""
    score: Score
    overall: Score
    """The first one's games of this kind, on every board."""


class Suggestion(NamedTuple):
    """The game that one key starts."""

    opponent: str
    board: Rules
    is_easier: bool = False


class Reward(NamedTuple):
    """What the game that has just ended did for the player's standing."""

    has_climbed: bool = False
    """It is the first to climb its rung."""
    rating: Rating | None = None
    """The new one, if the game was rated."""
    gain: int = 0
    easier: str | None = None
    """The level to try after a loss to an opponent who is out of reach."""


def contest_of(match: Match, player: str, totals: Totals) -> Contest:
    board = match.board.name
    if side := match.person:
        [name] = match.people
        score = totals.against(name, match.opponent.name, board)
        return Contest((side, other(side)), score, totals.of(name).against_computer)
    side = "o" if match.o.name == player != match.x.name else "x"
    first, second = match.seat(side).name, match.seat(other(side)).name
    score = totals.between(first, second, board)
    return Contest((side, other(side)), score, totals.between(first, second))


def ladder_of(player: str, board: Rules, totals: Totals) -> list[Rung]:
    return rungs(board, totals.played(player, board.name))


def next_challenge(player: str, board: Rules, totals: Totals) -> Suggestion | None:
    """The next rung on this board or, once its ladder is done, on another."""
    for each in (board, *map(parse_board, PRESETS)):
        if rung := next_rung(ladder_of(player, each, totals)):
            return Suggestion(rung.opponent, each)
    return None
