"""A mistake or a missed win in words. The cause is read from the line that the judge found.

What rests on an estimate is said with "probably". Where the line shows no cause, none is given.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.coach.reasons import Reason, facts_about, point_of
from engine.games import kind_of
from engine.ideas.idea import Idea
from engine.review.comments import PROVEN, Comment
from engine.rules.game import Rules, State, other
from engine.wording import sentence

FREE_MOVE = "no-free-move"


class Cause(NamedTuple):
    """The danger that a player let happen, or that they could have made themselves."""

    verb: str
    """Either "allowed" or "missed"."""
    idea: str

    def words(self, board: Rules) -> str:
        return f"{self.verb} {kind_of(board).ideas.dangers[self.idea].noun}"

    def to_learn(self, board: Rules) -> Idea:
        ideas = kind_of(board).ideas
        return ideas[ideas.dangers[self.idea].answer if self.verb == "allowed" else self.idea]


class Explanation(NamedTuple):
    words: str
    advice: str = ""
    """The sentence that names the better move, where `words` does not."""
    cause: Cause | None = None

    def __str__(self) -> str:
        return f"{self.words} {self.advice}".strip()


class _Blow(NamedTuple):
    """A move of a line that has one of the game's dangers in it."""

    step: int
    cell: int
    name: str
    clause: str
    idea: str


@lru_cache(maxsize=512)
def explain(position: State, played: int, comment: Comment) -> Explanation:
    if comment.verdict == "missed win":
        return _missed_win(position, played, comment)
    fault, cause = _fault(position, played, comment)
    words = sentence(f"{position.board.the_cell(played)} {fault}")
    if comment.better is None:
        return Explanation(words, "", cause)
    reason = _why_better(position, played, comment.better, cause)
    if reason and reason.idea and reason.idea.kind == "attack" and not cause:
        cause = Cause("missed", reason.idea.name)
    advice = f"{position.board.the_cell(comment.better)} was {_unless(comment.proven)}better"
    return Explanation(
        words, sentence(f"{advice}, since it {reason.clause}" if reason else advice), cause
    )


def _missed_win(position: State, played: int, comment: Comment) -> Explanation:
    assert comment.better is not None
    the_cell, blow = position.board.the_cell, next(_blows(position, comment.line), None)
    what = "turns a win into a loss" if comment.loses else "lets a win slip"
    is_sure = comment.proven and (comment.after == -PROVEN or not comment.loses)
    words = sentence(f"{the_cell(played)} {_unless(is_sure)}{what}")
    win = f"{the_cell(comment.better)} would {_unless(comment.before == PROVEN)}have won"
    if blow is None:
        return Explanation(words, sentence(win))
    how = (
        f". A few moves on, {position.turn.upper()} plays {blow.name}, which"
        if blow.step
        else ", since it"
    )
    return Explanation(words, sentence(f"{win}{how} {blow.clause}"), Cause("missed", blow.idea))


def _fault(position: State, played: int, comment: Comment) -> tuple[str, Cause | None]:
    """Return the clause that says what a mistake let happen, and its cause."""
    after, rival = position.play(played), other(position.turn).upper()
    instead = position if comment.better is None else position.play(comment.better)
    blows = _blows(after, comment.line if comment.loses else comment.line[:1])
    blow = next((each for each in blows if comment.loses or not _can_strike(instead, each)), None)
    force = f"{_unless(comment.after == -PROVEN)}wins by force"
    ending = f". {rival} then {force}" if comment.loses and len(comment.line) > 3 else ""
    if len(after.keypads) > 1 >= len(instead.keypads):
        use = f", and {blow.name} {blow.clause}" if blow and not blow.step else ""
        return f"lets {rival} play anywhere{use}{ending}", Cause("allowed", FREE_MOVE)
    if blow and not blow.step:
        clause = f"lets {rival} play {blow.name}, which {blow.clause}{ending}"
        return clause, Cause("allowed", blow.idea)
    if not comment.loses:
        return f"probably helps {rival}", None
    loses = f"{_unless(comment.after == -PROVEN)}lets {rival} win by force"
    if blow is None:
        return loses, None
    return f"{loses}. A few moves on, {rival} plays {blow.name}, which {blow.clause}", Cause(
        "allowed", blow.idea
    )


def _blows(position: State, line: tuple[int, ...]) -> Iterator[_Blow]:
    dangers = kind_of(position.board).ideas.dangers
    for step, cell in enumerate(line):
        for reason in () if step % 2 else facts_about(position, cell):
            if reason.is_sharp and reason.idea and reason.idea.name in dangers:
                name = position.board.the_cell(cell)
                yield _Blow(step, cell, name, reason.clause, reason.idea.name)
        position = position.play(cell)


def _can_strike(position: State, blow: _Blow) -> bool:
    idea = kind_of(position.board).ideas[blow.idea]
    return blow.cell in position.legal_moves and bool(idea.in_move(position, blow.cell))


def why_better(position: State, played: int, better: int, comment: Comment) -> Reason | None:
    """Return what any good move does that the move which was played did not."""
    return _why_better(position, played, better, explain(position, played, comment).cause)


def _why_better(position: State, played: int, better: int, cause: Cause | None) -> Reason | None:
    """Return what the better move does against the cause, or a danger that it makes itself."""
    kind = kind_of(position.board)
    if kind.is_solved:
        return point_of(position, better)
    answer = cause and cause.idea != FREE_MOVE and cause.to_learn(position.board)
    for reason in facts_about(position, better):
        assert reason.idea
        is_own_danger = reason.is_sharp and reason.idea.name in kind.ideas.dangers
        if (reason.idea == answer or is_own_danger) and not reason.idea.in_move(position, played):
            return reason
    return None


def _unless(is_sure: bool) -> str:
    return "" if is_sure else "probably "
