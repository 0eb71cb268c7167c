"""Where a player stands: the contest at hand, the totals beside it, and what to try next."""

from typing import NamedTuple

from engine.opponents.ladder import Rung, rungs
from engine.rules.game import Rules, Side, other
from engine.rules.match import Match
from storage.totals import Score, Totals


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
    is_easier: bool = False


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
