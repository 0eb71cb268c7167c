"""A review as lines of text."""

from collections.abc import Iterator

from engine.rules.game import BOTH_SIDES
from engine.wording import counted
from tui.game.reviewing import Review
from tui.wording.narration import mid_sentence, who


def review_lines(review: Review) -> Iterator[str]:
    """A line for each move that has been studied."""
    match, judgement = review.match, review.judgement
    for number, comment in enumerate(judgement.comments(), 1):
        if comment:
            side = match.positions[number - 1].turn.upper()
            verdict = ", ".join(filter(None, (side, comment.verdict.label)))
            yield f"{number:>2}. {verdict}: {judgement.explanation(match, number)}"
    yield summary(review)


def summary(review: Review) -> str:
    """Each side's mistakes, and the turning point."""
    match, judgement = review.match, review.judgement
    so_far = " so far" if review.next_search() else ""
    if judgement.could_be_saved():
        return "The game was not lost yet."
    if not judgement.mistakes():
        return f"No mistake was found{so_far}."
    by_x, by_o = (len(judgement.mistakes(side)) for side in BOTH_SIDES)
    x, o = who(match, "x"), mid_sentence(who(match, "o"))
    counts = f"{x} made {counted(by_x, 'mistake')}, and {o} made {by_o or 'none'}{so_far}."
    ply = judgement.turning_point()
    return counts if ply is None else f"{counts} The game turned at move {ply + 1}."
