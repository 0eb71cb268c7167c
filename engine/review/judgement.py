"""The one judgement of a game, which the review, the statistics and the puzzles all read."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.games import kind_of
from engine.review.explanation import Explanation, explain
from engine.review.glance import glance_at
from engine.review.mistakes import Mistake, mistake_in
from engine.review.study import Study, is_instant, study, with_hindsight
from engine.review.verdicts import Comment, Verdict, comment_in_game, drops_the_estimate, verdict_on
from engine.rules.game import Result, Side, State
from engine.rules.match import Match
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.solving.solver import solved

DECISIVE = (Verdict.LOSING_MOVE, Verdict.LOSES)


class Accuracy(NamedTuple):
    """The person's moves, and how many of them the review calls no mistake."""

    judged: int = 0
    kept: int = 0


class Judgement:
    """What is known of each position. On 3×3 that is everything; elsewhere it grows by `learn`."""

    def __init__(self, match: Match, studies: Iterable[Study] = ()) -> None:
        self.match = match
        self._studies: dict[State, Study] = {}
        self._comments: list[Comment | None] | None = None
        if studies:
            self.learn(studies)

    def glance(self, budget: Budget) -> list[Study]:
        """The least that a game needs to be judged. Any thread may call this."""
        is_solved = kind_of(self.match.board).is_solved
        return [] if is_solved else glance_at(self.match, dict(self._studies), budget)

    def learn(self, found: Iterable[Study]) -> None:
        """Take in new studies, and carry each proof to the moves before and after it."""
        studies, match, self._comments = self._studies, self.match, None
        for new in found:
            old = studies.get(new.analysis.position, new)
            kept, other = (new, old.analysis) if new.is_deep else (old, new.analysis)
            studies[other.position] = kept.knowing(other.bounds, other.move_bounds)
        steps = [
            (before, cell, after)
            for before, cell, after in zip(
                match.positions, match.moves, match.positions[1:], strict=False
            )
            if before in studies and after in studies and not after.result
        ]
        for before, cell, after in reversed(steps):
            studies[before] = with_hindsight(studies[before], cell, studies[after])
        for before, cell, after in steps:
            studies[after] = studies[after].knowing(
                studies[before].analysis.move_bounds[cell].negated()
            )

    def study_of(self, position: State) -> Study | None:
        """None until a larger board's position has been studied in depth."""
        if position not in self._studies and is_instant(position):
            self._studies[position] = study(position, Budget())
        found = self._studies.get(position)
        return found if found and found.is_deep else None

    def comment(self, line: Match, number: int) -> Comment | None:
        """On move `number` of the game or of a line that is tried in it, counted from 1."""
        before, after = map(self.study_of, line.positions[number - 1 : number + 1])
        return comment_in_game(before, line.moves[number - 1], after) if before and after else None

    def explanation(self, line: Match, number: int) -> Explanation | None:
        """Of the same move, in words."""
        before, after = map(self.study_of, line.positions[number - 1 : number + 1])
        comment = self.comments()[number - 1] if line is self.match else self.comment(line, number)
        if not (before and after and comment):
            return None
        return explain(before, line.moves[number - 1], after, comment)

    def comments(self) -> list[Comment | None]:
        """On each move of the game. None for a move that has not been studied yet."""
        if self._comments is None:
            self._comments = self._comment_on_each_move()
        return self._comments

    def _comment_on_each_move(self) -> list[Comment | None]:
        comments = [self.comment(self.match, ply + 1) for ply in range(len(self.match.moves))]
        ply = self.decisive_ply()
        if ply is None:
            return comments
        if (decisive := comments[ply]) and decisive.verdict == Verdict.LOSING_MOVE:
            comments[ply] = decisive._replace(verdict=Verdict.THE_LOSING_MOVE)
        for later in range(ply + 2, len(comments), 2):  # No move is likely to save a lost game.
            if (comment := comments[later]) and not comment.better_is_proven:
                comments[later] = Comment(comment.verdict)
        return comments

    def mistakes(self, side: Side | None = None) -> dict[int, Verdict]:
        """By the number of moves before each."""
        return {
            ply: comment.verdict
            for ply, comment in enumerate(self.comments())
            if comment
            and comment.verdict.is_mistake
            and side in (None, self.match.positions[ply].turn)
        }

    def decisive_ply(self) -> int | None:
        """The number of moves before the move that lost the game, as far as that is proven.

        It is the loser's first move that is proven to lose after the winner's last slip.
        """
        match, decisive = self.match, None
        if not match.winner or self.could_be_saved() is not False:
            return None
        losers_moves = range(match.loser == "o", len(match.moves), 2)
        for ply in reversed(losers_moves):
            comment = self.comment(match, ply + 1)
            if comment and comment.verdict in DECISIVE:
                decisive = ply
            if decisive is not None and not (ply and self._keeps_a_win(ply - 1)):
                break
        return decisive

    def could_be_saved(self) -> bool | None:
        """Whether the loser resigned a game that was not lost. None if that is not known."""
        if not self.match.resigned:
            return False
        last = self.study_of(self.match.position)
        final_state = last.analysis.value.final_state if last else None
        return final_state != self.match.winner if final_state else None

    def _keeps_a_win(self, ply: int) -> bool:
        """Whether the position was proven to be won, and the move is not suspected of a slip."""
        before, after = map(self.study_of, self.match.positions[ply : ply + 2])
        if not (before and after) or before.analysis.bounds.lower <= 0:
            return False
        return after.analysis.bounds.upper < 0 or (
            after.analysis.bounds.lower < 0 and not drops_the_estimate(before, after)
        )

    def next_to_study(self) -> tuple[State, bool] | None:
        """A position that has not been studied in depth, and whether it may be the turning point.

        Those come first. They lie just before the stretch at the end that is proven to be won.
        """
        positions, winner = self.match.positions, self.match.winner
        start = len(positions) - 1
        while winner and start and self._final_state(positions[start - 1]) == winner:
            start -= 1
        near = positions[max(0, start - 2) : start + 1] if winner else ()
        for position in (*reversed(near), *reversed(positions)):
            if self.study_of(position) is None:
                return position, position in near
        return None

    def _final_state(self, position: State) -> Result | None:
        known = self.known_of(position)
        return known.value.final_state if known else None

    def known_of(self, position: State) -> Analysis | None:
        """What has been proven so far, even if only by a glance."""
        return self._studies[position].analysis if position in self._studies else None

    def turning_point(self) -> int | None:
        """The decisive move or, where none is proven, the loser's last mistake."""
        if (decisive := self.decisive_ply()) is not None:
            return decisive
        return max(self.mistakes(self.match.loser), default=None)

    def accuracy(self) -> Accuracy | None:
        """Only for a game against the computer that has been studied in full."""
        match = self.match
        if (
            match.person and kind_of(match.board).is_solved
        ):  # The same figure, without finding the words.
            verdicts = [verdict_on(analysis, cell) for analysis, cell in self._peoples_moves()]
            return Accuracy(len(verdicts), sum(not each.is_mistake for each in verdicts))
        if not match.person or self.next_to_study():
            return None
        moves = len(match.moves[match.person == "o" :: 2])
        return Accuracy(moves, moves - len(self.mistakes(match.person)))

    def puzzles(self) -> Iterator[Mistake]:
        """The people's mistakes that make a puzzle, in order."""
        for analysis, cell in self._peoples_moves():
            if mistake := mistake_in(analysis, self.match.moves[: analysis.position.ply], cell):
                yield mistake

    def _peoples_moves(self) -> Iterator[tuple[Analysis, int]]:
        match, is_solved = self.match, kind_of(self.match.board).is_solved
        for ply in range(match.person == "o", len(match.moves), 2 if match.person else 1):
            position = match.positions[ply]
            if is_solved or position in self._studies:
                analysis = solved(position) if is_solved else self._studies[position].analysis
                yield analysis, match.moves[ply]
