"""A comment on a move in words: what the move let happen, and what a better one would have done.

It states only what is on the board, what the analysis has proven, or what it calls likely.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.coach.reasons import Reason, expected_line, facts_about, merit, what_sets_apart
from engine.ideas import ultimate
from engine.ideas.idea import Idea
from engine.review.study import Study, study, with_hindsight
from engine.review.verdicts import Comment, Verdict, comment_in_game
from engine.rules.game import Side, State, other
from engine.search.analysis import Analysis
from engine.search.budget import Budget, OutOfTimeError
from engine.solving.goals import GoalProver
from engine.solving.solver import solver_for
from engine.wording import sentence

LIKELY_LINE, SECONDS_A_MOVE = 6, 0.2
SECONDS_FOR_A_PROOF = 1.8


class Explanation(NamedTuple):
    """Of the move that was played, and of a better one if there was any."""

    words: str
    played: Reason
    """For a mistake its cells are those of the danger, and its line is what punishes it."""
    advice: str = ""
    better: Reason | None = None

    @property
    def idea(self) -> Idea | None:
        """What there is to learn: the better move's, unless only the punishment's is sharp."""
        reasons = [each for each in (self.better, self.played) if each and each.idea]
        return max(reasons, key=lambda each: each.is_sharp).idea if reasons else None

    def __str__(self) -> str:
        return f"{self.words} {self.advice}".strip()


@lru_cache(maxsize=512)
def explain(before: Study, cell: int, after: Study, comment: Comment) -> Explanation:
    analysis = with_hindsight(before, cell, after).analysis
    position, (verdict, better, is_proven) = analysis.position, comment
    the_cell = position.board.the_cell
    if not verdict.is_mistake and verdict != Verdict.SLOWER_WIN:
        reason = merit(analysis, cell, next(iter(_replies(after)), None))
        return Explanation(sentence(f"{the_cell(cell)} {reason.clause}"), reason)

    fault = _fault(analysis, cell, better, after)
    words = sentence(f"{the_cell(cell)} {fault.clause}")
    if better is None:
        is_in_doubt = verdict == Verdict.LOSES
        return Explanation(words, fault, "It may have been too late anyway." * is_in_doubt)
    reason = what_sets_apart(position, better, cell) or expected_line(
        position, better, analysis.moves[better], before.outlook
    )
    how = "better" if is_proven else "probably better"
    advice = sentence(f"{the_cell(better)} was {how}: it {reason.clause}")
    return Explanation(words, fault, advice, reason)


def explain_exactly(position: State, cell: int) -> Explanation:
    """For a move on 3×3, where all is known at once."""
    before, after = (study(each, Budget()) for each in (position, position.play(cell)))
    return explain(before, cell, after, comment_in_game(before, cell, after))


def _fault(analysis: Analysis, cell: int, better: int | None, after: Study) -> Reason:
    position, value, move = analysis.position, analysis.moves[cell], analysis.move_bounds[cell]
    had_a_win = analysis.bounds.lower > 0
    if had_a_win and move.upper >= analysis.bounds.lower:
        return Reason("may let a sure win slip")
    if had_a_win and move.upper >= 0:
        return Reason("misses a faster win" if move.upper else "misses a sure win")
    loss = _punishment(position, cell, better, after)
    if loss is None:
        loss = expected_line(
            position, cell, value, after.outlook, next(iter(_replies(after)), None)
        )
        loss = loss._replace(
            clause=f"{'loses' if move.upper < 0 else 'loses ground'}: it {loss.clause}"
        )
    return loss._replace(clause="misses a sure win, and " * had_a_win + loss.clause)


def _punishment(position: State, cell: int, better: int | None, after: Study) -> Reason | None:
    """The best reply, if it is an attack that the better move rules out. A free move is one too."""
    following, rival = position.play(cell), other(position.turn).upper()
    instead = None if better is None else position.play(better)
    for reply in (replies := _replies(after)):
        for reason in facts_about(following, reply):
            assert reason.idea
            is_there_anyway = (
                instead and reply in instead.legal_moves and reason.idea.in_move(instead, reply)
            )
            if reason.idea.is_attack and not is_there_anyway:
                clause = (
                    f"lets {rival} play {position.board.the_cell(reply)}, which {reason.clause}"
                )
                return reason._replace(clause=clause, line=(reply,))
    if len(following.keypads) > 1 and not (instead and len(instead.keypads) > 1):
        idea = ultimate.IDEAS["no-free-move"]
        return Reason(f"lets {rival} play anywhere", idea=idea, line=tuple(replies[:1]))
    return None


def _replies(after: Study) -> Sequence[int]:
    """Those that are proven best, or to win, or else the one that looks best."""
    wins = [cell for cell, move in after.analysis.move_bounds.items() if move.lower > 0]
    return after.analysis.best_moves or wins or after.likely_moves[:1]


class Line(NamedTuple):
    moves: list[int]
    winner: Side | None
    """None if the line is only an estimate."""


def line_behind(analysis: Analysis, cell: int, budget: Budget) -> Line:
    """From before a mistake: the move and its punishment, or else the win that it missed."""
    position, played = analysis.position, analysis.moves[cell]
    me, prover = position.turn, GoalProver(budget)
    with suppress(OutOfTimeError), budget.at_most(SECONDS_FOR_A_PROOF):
        if played.final_state == other(me) and played.moves_to_end:
            return Line(
                [cell, *prover.winning_line(position.play(cell), played.moves_to_end - 1)],
                other(me),
            )
        if analysis.value.final_state == me and analysis.value.moves_to_end:
            return Line(prover.winning_line(position, analysis.value.moves_to_end), me)
    moves, position = [cell], position.play(cell)
    while len(moves) < LIKELY_LINE and not position.result and not position.is_dead:
        with budget.at_most(SECONDS_A_MOVE):
            moves.append(solver_for(position.board).advise(position, budget).cells[0])
        position = position.play(moves[-1])
    return Line(moves, None)
