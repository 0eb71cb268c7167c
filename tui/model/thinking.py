"""The searches that play waits for. They touch no session, so they may run on any thread."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.analysis.reasons import UNJUDGED, merit
from engine.opponents.choice import Choice
from engine.opponents.duel import Chooser
from engine.opponents.roster import COMPUTERS
from engine.rules.match import Match
from engine.search.budget import Budget
from engine.search.solver import solver_for


class Hint(NamedTuple):
    cell: int
    reason: str
    proven: bool


def find_reply(match: Match, budget: Budget, guests: Mapping[str, Chooser] = {}) -> Choice:
    """The computer's candidates. A guest raises a PlayerError if it fails."""
    name = match.opponent.name
    return (guests[name] if name in guests else COMPUTERS[name].choose)(match.position, budget)


def find_hint(match: Match, budget: Budget) -> Hint:
    cells, proven, analysis, _ = solver_for(match.board).advise(match.position, budget)
    reason = merit(analysis, cells[0])
    return Hint(cells[0], "looks best" if reason == UNJUDGED else reason, proven)
