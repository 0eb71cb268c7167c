"""The one judge, whose result the review, the statistics and the puzzles all read.

It settles the value of each position, and then reads the comments off those values.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.games import kind_of
from engine.review.comments import Comment, Judgement, as_a_slip, comment_on
from engine.review.values import Values
from engine.rules.game import State
from engine.rules.match import Match
from engine.search.budget import Budget

GIVEN = Comment("good", 0, 0, proven=True)
"""The comment on a move of an even opening, which nobody played and so is never judged."""


def judge(match: Match, budget: Budget) -> Iterator[Judgement]:
    """Yield the judgement each time that it has grown. OutOfTimeError ends it early."""
    if kind_of(match.board).is_solved:
        yield Judgement(match, tuple(map(_exact_comment, match.positions, match.moves)))
        return
    values = Values(match.positions, match.moves, budget)

    def read_off() -> Judgement:
        known, plies = values.known, range(len(match.moves))
        comments = [comment_on(known[n], known[n + 1]) if n in known else None for n in plies]
        comments[: match.opening] = [GIVEN] * match.opening
        ply = Judgement(match, tuple(comments)).costliest_step
        if ply is not None and (comment := comments[ply]):
            comments[ply] = as_a_slip(comment, known[ply], known[ply + 1])
        return Judgement(match, tuple(comments))

    for ply in reversed(range(match.opening, len(match.moves))):
        values.settle(ply)
        _work_out(values, [*read_off().slips()])
        yield read_off()


def judge_whole(match: Match, budget: Budget) -> Judgement:
    return [Judgement.blank(match), *judge(match, budget)][-1]


def judge_move(position: State, cell: int, budget: Budget) -> Comment:
    """Judge one move by itself, without the hindsight that the rest of a game gives."""
    values = Values((position, position.play(cell)), (cell,), budget)
    values.settle(0)
    if comment_on(values.known[0], values.known[1]).is_a_slip:
        _work_out(values, [0])
    return comment_on(values.known[0], values.known[1])


def _work_out(values: Values, slips: Sequence[int]) -> None:
    for ply in reversed(slips):
        values.work_out(ply + 1)
        values.work_out(ply)


@cache
def _exact_comment(position: State, cell: int) -> Comment:
    return judge_move(position, cell, Budget())
