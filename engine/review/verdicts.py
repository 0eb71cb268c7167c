"""The verdict on one move, from what is known before and after it."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.review.study import Study, with_hindsight
from engine.search.analysis import Analysis

LARGE_DROP = 0.3
"""In the outlook, which runs from -1 to 1."""


class Verdict(Enum):
    WINNING = auto()
    BEST = auto()
    NO_CHOICE = auto()
    """Every move was as good as any other, or the game was lost already."""
    UNPROVEN = auto()
    SLOWER_WIN = auto()
    PASSES_UP_A_WIN = auto()
    """The move is proven to miss the soonest win, but it may still win."""
    MISSED_WIN = auto()
    LIKELY_MISTAKE = auto()
    LOSES = auto()
    """The move is proven to lose, but the game may have been lost before it."""
    LOSING_MOVE = auto()
    THE_LOSING_MOVE = auto()
    """The last losing move of a side that went on to lose. Only a whole game can show that."""

    @property
    def is_mistake(self) -> bool:
        return self in _MISTAKES

    @property
    def label(self) -> str:
        """One of the five that a player sees, or none. The sentence beside it says the rest."""
        if self in (Verdict.WINNING, Verdict.SLOWER_WIN):
            return "winning"
        return "best" if self == Verdict.BEST else _MISTAKES.get(self, "")


_MISTAKES = {
    **dict.fromkeys((Verdict.PASSES_UP_A_WIN, Verdict.MISSED_WIN), "missed win"),
    **dict.fromkeys((Verdict.LIKELY_MISTAKE, Verdict.LOSES, Verdict.LOSING_MOVE), "mistake"),
    Verdict.THE_LOSING_MOVE: "losing move",
}


class Comment(NamedTuple):
    """`explanation.py` finds the words for it, when somebody is about to read them."""

    verdict: Verdict
    better: int | None = None
    """For a mistake, a move that is proven better or, failing that, one that looks it."""
    better_is_proven: bool = True


@lru_cache(maxsize=512)
def comment_in_game(before: Study, cell: int, after: Study) -> Comment:
    """With hindsight, and with the estimate where nothing is proven."""
    before = with_hindsight(before, cell, after)
    analysis = before.analysis
    verdict, looks_best = verdict_on(analysis, cell), next(iter(before.likely_moves), cell)
    if verdict == Verdict.LOSES and looks_best != cell:
        return Comment(verdict, looks_best, better_is_proven=False)
    if verdict.is_mistake or verdict == Verdict.SLOWER_WIN:
        return Comment(verdict, analysis.better_than(cell))
    if verdict != Verdict.UNPROVEN or not drops_the_estimate(before, after):
        return Comment(verdict)
    if analysis.bounds.lower > 0:
        wins = (each for each, move in analysis.move_bounds.items() if move.lower > 0)
        return Comment(Verdict.LIKELY_MISTAKE, next(wins, None), better_is_proven=False)
    if looks_best == cell:
        return Comment(verdict)
    return Comment(Verdict.LIKELY_MISTAKE, looks_best, better_is_proven=False)


def drops_the_estimate(before: Study, after: Study) -> bool:
    was, now = _estimates(before, after)
    return was - now >= LARGE_DROP


def _estimates(before: Study, after: Study) -> tuple[float, float]:
    """For the side that moved. Two searches must agree, since each is swayed by where it ends."""
    sign = 1 if before.analysis.position.turn == "x" else -1
    second_opinion = after.outlook if before.outlook_if_played is None else before.outlook_if_played
    return sign * before.outlook, max(sign * after.outlook, sign * second_opinion)


def verdict_on(analysis: Analysis, cell: int) -> Verdict:
    position, move = analysis.bounds, analysis.move_bounds[cell]
    if move.lower > 0:
        return Verdict.SLOWER_WIN if move.upper < position.lower else Verdict.WINNING
    if position.upper < 0 or len(analysis.best_moves) == len(analysis.moves):
        return Verdict.NO_CHOICE
    if cell in analysis.best_moves:
        return Verdict.BEST
    if move.upper < 0 <= position.lower:
        return Verdict.LOSING_MOVE
    if move.upper <= 0 < position.lower:
        return Verdict.MISSED_WIN
    if move.upper < 0 <= position.upper:
        return Verdict.LOSES
    if move.upper < position.lower and position.lower > 0:
        return Verdict.PASSES_UP_A_WIN
    return Verdict.UNPROVEN
