"""A review as lines of text."""

from collections.abc import Iterator

from engine.analysis.review import explain
from engine.rules.game import BOTH_SIDES
from tui.model.reviewing import Review
from tui.text.narration import who


def review_lines(review: Review) -> Iterator[str]:
    """A line for each move that has been studied."""
    match = review.match
    moves = zip(match.positions, match.moves, review.judgement.comments(), strict=False)
    for number, (position, cell, comment) in enumerate(moves, 1):
        if comment:
            verdict = f"{position.turn.upper()}, {comment.verdict.value}:"
            yield f"{number:>2}. {verdict} {explain(position, cell, comment)}"
    yield summary(review)


def summary(review: Review) -> str:
    """Each side's mistakes, and the turning point."""
    match, ply = review.match, review.judgement.turning_point()
    so_far = " so far" if review.next_search() else ""
    if not review.judgement.mistakes():
        return f"No mistake found{so_far}."
    counts = ", ".join(
        f"{who(match, side)} {len(review.judgement.mistakes(side))}" for side in BOTH_SIDES
    )
    if ply is None:
        return f"Mistakes{so_far}: {counts}."
    move = f"move {ply + 1}, {match.board.cell_name(match.moves[ply])}"
    return f"Mistakes{so_far}: {counts}. The turning point: {move}."
