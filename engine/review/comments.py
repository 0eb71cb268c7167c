"""The judgement of a game: a comment on each move, and the story that those tell.

Nothing here searches. A comment follows from the values of the positions before and after a move.
"""

from math import exp
from typing import Literal, NamedTuple

from engine.rules.game import Side, other
from engine.rules.match import Match
from engine.search.chances import FORCED, PROVEN, chance_of_winning

Verdict = Literal["good", "mistake", "missed win"]
LARGE_DROP, BEHIND, HOPELESS = 0.3, -0.6, -0.8
"""The drop in the outlook that makes a mistake, and the outlooks of a side in trouble.

No move is called a mistake once its side's outlook is `HOPELESS`.
"""
MOST_KEY_MOMENTS = 3


class Assessment(NamedTuple):
    """What a position is worth to the side to move."""

    outlook: float
    best: int | None = None
    is_exact: bool = False
    if_played: float | None = None
    """The outlook that this same search gave to the move that was played, if it scored that."""
    line: tuple[int, ...] = ()
    """The best moves for both sides. They are worked out only before and after a slip."""


class Comment(NamedTuple):
    """What the judge found about one move. An outlook runs from -1 to 1, for the mover."""

    verdict: Verdict
    before: float
    """The outlook with the best move."""
    after: float
    """The outlook with the move that was played."""
    cost: float = 0
    """How much the move lowered the outlook, by whichever of two searches finds the less."""
    proven: bool = False
    """Whether the verdict rests on proofs alone."""
    better_line: tuple[int, ...] = ()
    """The better move, and the moves that would follow it."""
    refutation: tuple[int, ...] = ()
    """The other side's best answer to the move that was played, and the moves that follow it."""

    @property
    def is_a_slip(self) -> bool:
        return self.verdict != "good"

    @property
    def better(self) -> int | None:
        return self.better_line[0] if self.better_line else None

    @property
    def loses(self) -> bool:
        return self.after <= -FORCED

    @property
    def is_in_doubt(self) -> bool:
        """Whether the better move is little better, or may itself lose."""
        return not self.proven and (self.cost < LARGE_DROP or self.before < BEHIND)

    @property
    def accuracy(self) -> float:
        """How good the move was, from 0 to 100, by the curve that lichess has published."""
        drop = chance_of_winning(self.cost) - chance_of_winning(0)
        return max(0, 103.17 * exp(-0.04354 * drop) - 3.17) if drop > 0 else 100


def large_drop(after: float) -> float:
    """Return the least drop that is a mistake. It is halved if the game is hopeless after it."""
    return LARGE_DROP / 2 if after <= HOPELESS else LARGE_DROP


def comment_on(here: Assessment, following: Assessment) -> Comment:
    """Judge the move that led from one position to the next."""
    before, after = here.outlook, -following.outlook
    cost = max(0, before - max(after, -1 if here.if_played is None else here.if_played))
    verdict: Verdict = "good"
    if before >= FORCED > after:
        verdict = "missed win"
    elif before > HOPELESS and (after <= -FORCED or cost >= large_drop(after)):
        verdict = "mistake"
    proven = (here.is_exact and following.is_exact) or after == PROVEN
    comment = Comment(verdict, before, after, round(cost, 2), proven)
    return as_a_slip(comment, here, following) if comment.is_a_slip else comment


def as_a_slip(comment: Comment, here: Assessment, following: Assessment) -> Comment:
    """Return the comment with its two lines, and as a mistake if it was good."""
    return comment._replace(
        verdict=comment.verdict if comment.is_a_slip else "mistake",
        better_line=here.line or (() if here.best is None else (here.best,)),
        refutation=following.line,
    )


class Judgement(NamedTuple):
    """The comments on the moves of one game. A move's *ply* is the number of moves before it."""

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

    def moves_of(self, side: Side | None) -> dict[int, Comment]:
        """Return the comments so far on the moves of one side or of both, by their ply."""
        return {
            ply: comment
            for ply, comment in enumerate(self.comments)
            if comment and side in (None, self.match.positions[ply].turn)
        }

    def slips(self, side: Side | None = None) -> dict[int, Comment]:
        """Return the mistakes and missed wins of one side or of both, by their ply."""
        return {ply: each for ply, each in self.moves_of(side).items() if each.is_a_slip}

    @property
    def loser(self) -> Side | None:
        """The side that lost or, in a game that was broken off, stood to lose by force."""
        last = self.comments[-1] if self.comments else None
        if self.match.result or not last or abs(last.after) < FORCED:
            return self.match.loser
        return other(self.match.position.turn) if last.loses else self.match.position.turn

    @property
    def decline(self) -> list[int]:
        """The plies of the loser's last moves, from the last one that they made in an even game.

        The list is empty if they resigned while they were not behind.
        """
        plies: list[int] = []
        for ply, comment in reversed((self.moves_of(self.loser) if self.loser else {}).items()):
            if not plies and comment.after >= 0:
                break
            plies.insert(0, ply)
            if comment.before >= -LARGE_DROP:
                break
        return plies

    @property
    def turning_point(self) -> int | None:
        """The ply of the last slip in the loser's decline."""
        slips = self.slips()
        return max((ply for ply in self.decline if ply in slips), default=None)

    @property
    def costliest_step(self) -> int | None:
        """The ply to blame in a game that slid away in steps that are each too small for a slip."""
        if not self.is_whole or self.turning_point is not None or not self.loser:
            return None
        moves = self.moves_of(self.loser)
        steps = {ply: moves[ply] for ply in self.decline if moves[ply].before > moves[ply].after}
        if self.match.resigned and all(each.after > HOPELESS for each in steps.values()):
            return None
        return max(steps, key=lambda ply: steps[ply].before - steps[ply].after, default=None)

    @property
    def key_moments(self) -> list[int]:
        """The plies of the turning point and of the costliest other slips, a person's first."""
        slips, match = self.slips(), self.match

        def weight(ply: int) -> tuple[bool, bool, float, int]:
            is_a_persons = match.seat(match.positions[ply].turn).is_person
            return ply == self.turning_point, is_a_persons, slips[ply].cost, ply

        return sorted(sorted(slips, key=weight)[-MOST_KEY_MOMENTS:])

    def own_moves(self, side: Side) -> list[Comment]:
        """Return the comments on one side's moves, without any that were given or copied."""
        return [each for ply, each in self.moves_of(side).items() if ply >= self.match.first_played]

    def accuracy(self, side: Side) -> int | None:
        """Return a side's accuracy in percent, or None if it has no judged move.

        It lies halfway between the mean and the harmonic mean of its moves' accuracies, and so
        leans towards the worst. It is rounded down, so 100 means that no move cost anything.
        """
        each = [max(1, comment.accuracy) for comment in self.own_moves(side)]
        if not each:
            return None
        mean, harmonic_mean = sum(each) / len(each), len(each) / sum(1 / one for one in each)
        return int(round((mean + harmonic_mean) / 2, 6))
