"""The one judge, whose result the review, the statistics and the puzzles all read.

It walks back from the end of a game. Each position gets a short search, and a long one only where
the result seems to change. So the turning point is found first.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.games import kind_of
from engine.review.comments import FORCED, PROVEN, Comment, Judgement
from engine.review.examiner import Examiner, Look
from engine.rules.game import State
from engine.rules.match import Match
from engine.search.budget import Budget

NODES_FOR_A_GAME, SHORT, MEDIUM, LONG = 70_000, 2500, 7000, 22_000
"""The short searches of a long game share the first figure."""
LARGE_DROP, HOPELESS = 0.3, -0.8
"""A move is a mistake if the outlook drops by the first figure, unless it was below the second."""
BETTER_MOVES_TRIED = 4


def judge(match: Match, budget: Budget) -> Iterator[Judgement]:
    """Yield the judgement each time that it has grown. OutOfTimeError ends it early."""
    if kind_of(match.board).is_solved:
        yield Judgement(match, tuple(map(_exact_comment, match.positions, match.moves)))
        return
    walk = _Walk(match.positions, match.moves, budget)
    for ply in reversed(range(len(match.moves))):
        walk.comment_on(ply)
        yield Judgement(match, tuple(walk.comments))


def judge_whole(match: Match, budget: Budget) -> Judgement:
    return [Judgement.blank(match), *judge(match, budget)][-1]


def judge_move(position: State, cell: int, budget: Budget) -> Comment:
    """Judge one move by itself, without the hindsight that the rest of a game gives."""
    return _Walk((position, position.play(cell)), (cell,), budget).comment_on(0)


@cache
def _exact_comment(position: State, cell: int) -> Comment:
    return judge_move(position, cell, Budget())


def _large_drop(after: float) -> float:
    """A game can slide away in small steps, so the step that gives up all hope needs only half."""
    return LARGE_DROP / 2 if after <= HOPELESS else LARGE_DROP


class _Walk:
    def __init__(self, positions: Sequence[State], moves: Sequence[int], budget: Budget) -> None:
        self._positions, self._moves = positions, moves
        self._examiner = Examiner(positions[0].board, budget)
        self._short = min(SHORT, NODES_FOR_A_GAME // max(1, len(moves)))
        self._long = LONG
        """The nodes for a move that seems to decide the game. The last such move gets the most."""
        self.comments: list[Comment | None] = [None] * len(moves)
        self._looks = {len(moves): self._examiner.look(positions[-1], LONG)}
        """What is known of each position, with hindsight, by its ply."""

    def comment_on(self, ply: int, nodes: int | None = None) -> Comment:
        position, played = self._positions[ply], self._moves[ply]
        examiner, after = self._examiner, -self._looks[ply + 1].outlook
        if after >= FORCED:
            look = Look(after, played, self._looks[ply + 1].is_exact)
        elif after <= -FORCED:
            look = self._best_defence(position, self._long)
        else:
            look = examiner.look(position, nodes or self._short)
        if look.outlook >= FORCED > after:
            self._look_again_after(ply)
        elif look.outlook - after >= _large_drop(after) and after > -FORCED and look.best != played:
            look = examiner.look(position, MEDIUM, played)

        following = self._looks[ply + 1]
        after = -following.outlook
        if (look.best == played and not look.is_exact) or look.outlook < after:
            look = Look(after, played, following.is_exact and after > 0)
        if abs(look.outlook) >= FORCED:
            examiner.settle(position, look)
        self._looks[ply] = look
        comment = self.comments[ply] = self._comment(position, played, look, following)
        return comment

    def _best_defence(self, position: State, nodes: int) -> Look:
        """Search for a move that holds, and check it as hard as the losing move was checked."""
        for _ in range(BETTER_MOVES_TRIED):
            look = self._examiner.look(position, nodes)
            if look.best is None or look.is_exact or abs(look.outlook) >= FORCED:
                break
            reply = self._examiner.look(position.play(look.best), nodes // 2)
            if reply.outlook < FORCED:
                break
        else:
            return Look(-FORCED)
        if look.outlook > HOPELESS:
            self._long = MEDIUM
        return look

    def _look_again_after(self, ply: int) -> None:
        """Before a move is blamed for missing a win, see whether it keeps one after all."""
        following = self._looks[ply + 1]
        if following.is_exact or following.outlook >= FORCED or ply + 1 == len(self.comments):
            return
        look = self._examiner.look(self._positions[ply + 1], MEDIUM)
        if look.outlook <= -FORCED:
            if ply + 2 < len(self.comments):  # Then the win was missed later.
                self.comment_on(ply + 2, MEDIUM)
            self._looks[ply + 1] = look
            self.comments[ply + 1] = Comment("good", look.outlook, look.outlook)

    def _comment(self, position: State, played: int, look: Look, following: Look) -> Comment:
        examiner, before, after = self._examiner, look.outlook, -following.outlook
        next_position, is_exact = position.play(played), look.is_exact and following.is_exact
        drop = before - max(after, -1 if look.if_played is None else look.if_played)
        is_missed_win, loses = before >= FORCED > after, after <= -FORCED
        if not is_missed_win and (before <= HOPELESS or not (loses or drop >= _large_drop(after))):
            return Comment("good", before, after, is_exact or after == PROVEN)
        if loses and examiner.proves_a_win(next_position):
            after = -PROVEN
        if is_missed_win:
            before = PROVEN if examiner.proves_a_win(position) else before
            is_exact = before == PROVEN and (following.is_exact or after == -PROVEN)
            line = examiner.winning_line(position)
            return Comment("missed win", before, after, is_exact, look.best, line)
        if loses:
            line = examiner.winning_line(next_position)
        else:
            line = examiner.likely_line(next_position, following.best)
        return Comment("mistake", before, after, is_exact, look.best, line)
