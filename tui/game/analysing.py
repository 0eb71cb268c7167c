"""The live analysis of a line that the reader has tried. It improves as the search goes on."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.review.comments import Comment
from engine.review.judge import judge_move
from engine.rules.match import Match
from engine.search.budget import Budget
from engine.solving.solver import Advice, solver_for

SECONDS_TO_THINK = 10.0
TURNS_BEFORE_THE_COMMENT = 3
"""The turns of search before the last move is judged, which takes a second or two."""


class Opinion(NamedTuple):
    advice: Advice | None = None
    """The advice on the line's last position, or None if the game is over there."""
    comment: Comment | None = None
    """The comment on the line's last move."""
    is_final: bool = False


def opinions_of(line: Match, budget: Budget, seconds: float) -> Iterator[Opinion]:
    """Yield opinions for about this long. OutOfTimeError is raised if the budget is stopped."""

    def commented(opinion: Opinion) -> Opinion:
        if opinion.comment or not line.moves:
            return opinion
        return opinion._replace(comment=judge_move(line.positions[-2], line.moves[-1], budget))

    opinion, thinking = Opinion(), budget.afresh()
    if not line.result:
        with thinking.at_most(seconds):
            for turn, advice in enumerate(solver_for(line.board).think(line.position, thinking), 1):
                yield (opinion := opinion._replace(advice=advice))
                if turn == TURNS_BEFORE_THE_COMMENT:
                    yield (opinion := commented(opinion))
    yield commented(opinion)._replace(is_final=True)
