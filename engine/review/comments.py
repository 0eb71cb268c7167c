"""The judgement of a game: a comment on each move, and the story that those tell."""

from typing import Literal, NamedTuple

from engine.rules.game import Side, other
from engine.rules.match import Match

Verdict = Literal["good", "mistake", "missed win"]
PROVEN, FORCED = 1.0, 0.99
"""The outlook of a win that is proven, and of one that the estimate has seen to its end."""
MOST_KEY_MOMENTS = 3


class Comment(NamedTuple):
    """What the judge found about one move. An outlook runs from -1 to 1, for the mover."""

    verdict: Verdict
    before: float
    """The outlook with the best move."""
    after: float
    """The outlook with the move that was played."""
    proven: bool = False
    """Whether the verdict rests on proofs alone."""
    better: int | None = None
    line: tuple[int, ...] = ()
    """The moves that punish a mistake, or those that would have won, from the better move on."""

    @property
    def is_a_slip(self) -> bool:
        return self.verdict != "good"

    @property
    def loses(self) -> bool:
        return self.after <= -FORCED


class Accuracy(NamedTuple):
    judged: int = 0
    kept: int = 0
    """How many of the judged moves were good."""

    @property
    def percent(self) -> int:
        """The share of good moves. It is rounded down, so 100 means every move."""
        return 100 * self.kept // self.judged


class Judgement(NamedTuple):
    """A move is named by its *ply*, which is the number of moves before it."""

    match: Match
    comments: tuple[Comment | None, ...]
    """The comment on each move, or None where the judge has not got there yet."""

    @classmethod
    def blank(cls, match: Match) -> "Judgement":
        return cls(match, (None,) * len(match.moves))

    @property
    def is_whole(self) -> bool:
        return None not in self.comments

    @property
    def outlooks(self) -> list[float]:
        """X's outlook in each position of the game. It is 0 where nothing is known yet."""
        own = [comment.before if comment else 0.0 for comment in self.comments]
        own.append(-last.after if self.comments and (last := self.comments[-1]) else 0.0)
        return [-each if ply % 2 else each for ply, each in enumerate(own)]

    def slips(self, side: Side | None = None) -> dict[int, Comment]:
        """Return the mistakes and missed wins of one side or of both, by their ply."""
        return {
            ply: comment
            for ply, comment in enumerate(self.comments)
            if comment and comment.is_a_slip and side in (None, self.match.positions[ply].turn)
        }

    @property
    def loser(self) -> Side | None:
        """The side that lost or, in a game that was broken off, stood to lose by force."""
        last = self.comments[-1] if self.comments else None
        if self.match.result or not last or abs(last.after) < FORCED:
            return self.match.loser
        return other(self.match.position.turn) if last.loses else self.match.position.turn

    @property
    def turning_point(self) -> int | None:
        """The ply of the loser's last slip, unless they went on to have an even game after it."""
        slips = self.slips(self.loser) if self.loser else {}
        if not slips:
            return None
        later = self.comments[max(slips) :: 2]
        return None if any(each and each.after >= 0 for each in later[-1:]) else max(slips)

    @property
    def key_moments(self) -> list[int]:
        """The turning point and the costliest other slips, where a person's come first."""
        slips, match = self.slips(), self.match

        def weight(ply: int) -> tuple[bool, bool, float, int]:
            is_a_persons = match.seat(match.positions[ply].turn).is_person
            cost = slips[ply].before - slips[ply].after
            return ply == self.turning_point, is_a_persons, cost, ply

        return sorted(sorted(slips, key=weight)[-MOST_KEY_MOMENTS:])

    def accuracy(self, side: Side) -> Accuracy:
        """Count one side's judged moves, without any that were copied from another game."""
        match = self.match
        own = [
            comment
            for ply, comment in enumerate(self.comments)
            if comment and ply >= match.copied and match.positions[ply].turn == side
        ]
        return Accuracy(len(own), sum(not comment.is_a_slip for comment in own))
