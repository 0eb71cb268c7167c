"""A missed win or a losing move, as a puzzle. This only reads what has been proven."""

from typing import NamedTuple

from engine.puzzles.puzzle import Puzzle
from engine.review.verdicts import Verdict, verdict_on
from engine.rules.game import other
from engine.search.analysis import Analysis
from engine.search.goals import Goal, score_needed

LONGEST_WIN = 9
"""A win that takes more moves than this makes no puzzle."""
WORTH_A_PUZZLE = (Verdict.PASSES_UP_A_WIN, Verdict.MISSED_WIN, Verdict.LOSING_MOVE, Verdict.LOSES)

KINDS = {
    ("win", 1): "missing a win in one",
    ("win", 3): "missing a fork",
    ("win", None): "missing a longer win",
    ("hold", 2): "allowing a win in one",
    ("hold", 4): "allowing a fork",
    ("hold", None): "walking into a longer trap",
}


class Mistake(NamedTuple):
    puzzle: Puzzle
    kind: str


class Lesson(NamedTuple):
    """What a mistake should have done instead."""

    goal: Goal
    within: int
    length: int
    """Of the win that was missed, or of the loss that the move led to."""


def lesson_of(analysis: Analysis, cell: int) -> Lesson | None:
    best, played, me = analysis.value, analysis.moves[cell], analysis.position.turn
    if played.final_state == best.final_state or verdict_on(analysis, cell) not in WORTH_A_PUZZLE:
        return None
    if best.final_state == me and (win := best.moves_to_end) and win <= LONGEST_WIN:
        return Lesson("win", win, win)
    loss = played.moves_to_end if played.final_state == other(me) else None
    if not loss or loss > LONGEST_WIN + 1:
        return None
    # Where the board is not solved, one more move for each side rules out a slightly later loss.
    to_the_end = best.moves_to_end if analysis.position.board.is_solved else None
    return Lesson("hold", to_the_end or loss + 2, loss)


def mistake_in(analysis: Analysis, moves: tuple[int, ...], cell: int) -> Mistake | None:
    """`moves` lead to the position. It takes a proof of each move as right or wrong."""
    if (lesson := lesson_of(analysis, cell)) is None:
        return None
    goal, within, length = lesson
    board, needed = analysis.position.board, score_needed(analysis.position, goal, within)
    right = {each: move for each, move in analysis.move_bounds.items() if move.upper >= needed}
    if not right or any(move.lower < needed for move in right.values()):
        return None
    has_forks = length < 3 or not board.regions
    kind = KINDS.get((goal, length if has_forks else None), KINDS[goal, None])
    return Mistake(Puzzle(board, moves, goal, within, tuple(right)), kind)
