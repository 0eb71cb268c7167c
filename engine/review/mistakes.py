"""A missed win or a losing move, as a puzzle. This only reads what has been proven."""

from typing import NamedTuple

from engine.coach.reasons import what_sets_apart
from engine.games import kind_of
from engine.games.kind import Goal
from engine.puzzles.puzzle import Puzzle
from engine.review.verdicts import Verdict, verdict_on
from engine.rules.game import other
from engine.search.analysis import Analysis
from engine.solving.goals import score_needed

LONGEST_WIN = 9
"""A win that takes more moves than this makes no puzzle."""
WORTH_A_PUZZLE = (Verdict.PASSES_UP_A_WIN, Verdict.MISSED_WIN, Verdict.LOSING_MOVE, Verdict.LOSES)


class Mistake(NamedTuple):
    puzzle: Puzzle
    idea: str
    """The name of the one that was missed. It is blank if the right move has no short reason."""


class Task(NamedTuple):
    """What a mistake should have done instead."""

    goal: Goal
    within: int


def task_for(analysis: Analysis, cell: int) -> Task | None:
    best, played, me = analysis.value, analysis.moves[cell], analysis.position.turn
    if played.final_state == best.final_state or verdict_on(analysis, cell) not in WORTH_A_PUZZLE:
        return None
    if best.final_state == me and (win := best.moves_to_end) and win <= LONGEST_WIN:
        return Task("win", win)
    loss = played.moves_to_end if played.final_state == other(me) else None
    if not loss or loss > LONGEST_WIN + 1:
        return None
    # Where the board is not solved, one more move for each side rules out a slightly later loss.
    to_the_end = best.moves_to_end if kind_of(analysis.position.board).is_solved else None
    return Task("hold", to_the_end or loss + 2)


def mistake_in(analysis: Analysis, moves: tuple[int, ...], cell: int) -> Mistake | None:
    """`moves` lead to the position. It takes a proof of each move as right or wrong."""
    if (task := task_for(analysis, cell)) is None:
        return None
    position, needed = analysis.position, score_needed(analysis.position, *task)
    right = {each: move for each, move in analysis.move_bounds.items() if move.upper >= needed}
    if not right or any(move.lower < needed for move in right.values()):
        return None
    reason = what_sets_apart(position, max(right, key=right.__getitem__), cell)
    idea = reason.idea.name if reason and reason.idea else ""
    return Mistake(Puzzle(position.board, moves, *task, tuple(right)), idea)
