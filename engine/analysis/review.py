"""A verdict on each move of a game."""

from enum import Enum
from typing import NamedTuple

from engine.analysis.reasons import damage, merit, missed_chance
from engine.rules.game import State
from engine.rules.match import Match
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.search.solver import solved, solver_for

SECONDS_FOR_A_POSITION = 1.0
SECONDS_TO_GRADE_A_POSITION = 0.05


class Verdict(Enum):
    BEST = "best"
    SLOWER_WIN = "slower win"
    FASTER_LOSS = "faster loss"
    MISSED_WIN = "missed win"
    LOSING_MOVE = "a losing move"
    THE_LOSING_MOVE = "the losing move"
    """The last losing move of a side that went on to lose. Only a whole game can show that."""
    LOSES = "loses"
    """The move is proven to lose, but the game may have been lost before it."""
    UNPROVEN = "unproven"

    @property
    def is_mistake(self) -> bool:
        return self not in (Verdict.BEST, Verdict.UNPROVEN)


class Comment(NamedTuple):
    verdict: Verdict
    reason: str
    better: int | None
    """For a mistake, a move that is proven better."""


class Grade(NamedTuple):
    """Of the person's moves whose effect is proven, how many kept the outcome."""

    judged: int
    kept: int


def study(position: State, budget: Budget) -> Analysis:
    """The analysis that a review rests on: exact on 3×3, and limited in time elsewhere."""
    if position.board.is_small:
        return solved(position)
    with budget.at_most(SECONDS_FOR_A_POSITION):
        return solver_for(position.board).analyse(position, budget)


def with_hindsight(analysis: Analysis, cell: int, following: Analysis) -> Analysis:
    """`analysis`, with what the study of the next position proved about the move to it."""
    if following.position.result or analysis.proven:
        return analysis
    moves = analysis.move_bounds
    known = moves[cell].tightened(following.bounds.negated())
    return Analysis(analysis.position, analysis.bounds, moves | {cell: known})


def comment_on(analysis: Analysis, cell: int) -> Comment:
    verdict = _verdict(analysis, cell)
    if not verdict.is_mistake:
        return Comment(verdict, merit(analysis, cell), None)

    faults = [missed_chance(analysis, cell)] if analysis.bounds.lower > 0 else []
    if analysis.move_bounds[cell].upper < 0:
        faults.append(damage(analysis, cell))
    return Comment(verdict, ", and ".join(faults), analysis.better_than(cell))


def explain(position: State, cell: int, comment: Comment) -> str:
    """The comment as prose: "Upper-right allows a fork at lower-left. Better: upper-middle." """
    name = position.board.cell_name(cell)
    sentence = f"{name.capitalize() if position.board.is_small else name} {comment.reason}."
    if comment.verdict == Verdict.LOSES:
        sentence += " It may have been too late anyway."
    if comment.better is None:
        return sentence
    better = position.board.cell_name(comment.better)
    return sentence if f"at {better}" in comment.reason else f"{sentence} Better: {better}."


def _verdict(analysis: Analysis, cell: int) -> Verdict:
    position, move = analysis.bounds, analysis.move_bounds[cell]
    if cell in analysis.best_moves:
        return Verdict.BEST
    if move.upper < 0 <= position.lower:
        return Verdict.LOSING_MOVE
    if move.upper <= 0 < position.lower:
        return Verdict.MISSED_WIN
    if move.upper < 0 <= position.upper:
        return Verdict.LOSES
    if move.upper < position.lower and (move.lower > 0 or position.upper < 0):
        return Verdict.SLOWER_WIN if move.lower > 0 else Verdict.FASTER_LOSS
    return Verdict.UNPROVEN


def grade(match: Match, budget: Budget) -> Grade:
    """Judge the person's moves from the last back, until an outcome is too hard to prove."""
    judged = kept = 0
    outcome = match.result
    for position in reversed(match.positions[:-1]):
        if position.board.is_small:
            earlier = solved(position).value.final_state
        else:
            with budget.at_most(SECONDS_TO_GRADE_A_POSITION):
                earlier = solver_for(position.board).value(position, budget).final_state
        if earlier is None:
            break
        if position.turn == match.person and outcome:
            judged += 1
            kept += earlier == outcome
        outcome = earlier
    return Grade(judged, kept)
