"""A review as lines of text."""

from collections.abc import Iterator

from engine.analysis.review import explain
from tui.model.reviewing import Review


def review_lines(review: Review) -> Iterator[str]:
    """A line for each move that has been studied."""
    match = review.match
    moves = zip(match.positions, match.moves, review.comments(), strict=False)
    for number, (position, cell, comment) in enumerate(moves, 1):
        if comment:
            verdict = f"{position.turn.upper()}, {comment.verdict.value}:"
            yield f"{number:>2}. {verdict} {explain(position, cell, comment)}"
