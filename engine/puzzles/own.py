"""The puzzles that come from a player's own mistakes and missed wins."""

from engine.games import kind_of
from engine.games.kind import Goal
from engine.puzzles.puzzle import Puzzle, Slip
from engine.review.comments import Judgement
from engine.solving.goals import score_needed
from engine.solving.solver import solved


def plies_to_practise(judgement: Judgement) -> list[int]:
    """Return the turning point, every missed win, and every move that lost by force."""
    return [
        ply
        for ply, comment in judgement.slips().items()
        if ply >= judgement.match.first_played
        and (comment.loses or comment.verdict == "missed win" or ply == judgement.turning_point)
    ]


def puzzle_at(judgement: Judgement, ply: int) -> Puzzle:
    """Return the position before this move as a puzzle.

    On 3×3 the puzzle lists every right move. On larger boards each try is judged when it is made.
    """
    match, comment = judgement.match, judgement.comments[ply]
    if comment is None or comment.better is None:
        raise LookupError(f"move {ply + 1} is no mistake")
    slip, position = Slip(match.moves[ply], comment), match.positions[ply]
    puzzle = Puzzle(match.board, match.moves[:ply], "better", 1, (comment.better,), slip=slip)
    if not kind_of(match.board).is_solved:
        return puzzle
    analysis = solved(position)
    goal: Goal = "win" if comment.verdict == "missed win" else "hold"
    within = analysis.value.moves_to_end or 1
    needed = score_needed(position, goal, within)
    right = tuple(cell for cell, move in analysis.move_bounds.items() if move.lower >= needed)
    return puzzle._replace(goal=goal, within=within, solutions=right)
