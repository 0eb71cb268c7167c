"""The reason why a move is good, which is a fact that the worse moves do not share."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.games import kind_of
from engine.ideas.idea import Idea, Move
from engine.rules.game import State, other
from engine.search.analysis import Analysis
from engine.solving.solver import solved

LIKELY_MOVES = 12
"""The number of best-looking moves that a move is compared with."""


class Reason(NamedTuple):
    clause: str
    """The rest of a sentence whose subject is the move: "the center *blocks the top row*"."""
    cells: int = 0
    """The cells to highlight, as a bit set."""
    idea: Idea | None = None

    @property
    def is_sharp(self) -> bool:
        return self.idea is not None and self.idea.kind != "quiet"


NO_REASON = Reason("")


def facts_about(position: State, cell: int) -> Iterator[Reason]:
    """Yield a reason for each idea in a move that is not minor, the most important first."""
    move = Move(position, cell)
    for idea in kind_of(position.board).ideas.values():
        if idea.kind != "minor" and (fact := idea.fact_about(move)):
            yield Reason(*fact, idea)


@lru_cache(maxsize=4096)
def point_of(position: State, cell: int) -> Reason | None:
    """Return the fact that sets a move apart from the others, or None if there is none.

    On 3×3 the fact must hold for no move with a worse result. On larger boards it must be a
    decisive idea, or hold for at most half of the moves that look best.
    """
    failing = _failing_moves(position, cell)
    rivals = failing or _likely_moves(position, cell)
    for reason in facts_about(position, cell):
        assert reason.idea
        sharing = sum(bool(reason.idea.in_move(position, each)) for each in rivals)
        if not sharing or (not failing and (reason.is_sharp or 2 * sharing <= len(rivals))):
            return reason
    return None


def _failing_moves(position: State, unlike: int) -> list[int]:
    """Return the moves with a worse result than this one, on a board where that is known."""
    if not kind_of(position.board).is_solved:
        return []
    bounds = solved(position).move_bounds
    results = {cell: (move.lower > 0) - (move.upper < 0) for cell, move in bounds.items()}
    return [cell for cell in results if results[cell] < results[unlike]]


def _likely_moves(position: State, but: int) -> list[int]:
    game = kind_of(position.board).search
    likely = [cell for _, cell in game.guesses(game.node_of(position))] + position.legal_moves
    return [cell for cell in dict.fromkeys(likely) if cell != but][:LIKELY_MOVES]


def merit(analysis: Analysis, cell: int) -> Reason | None:
    """Say what a move achieves, going by the board and by what has been proven."""
    position, final_state = analysis.position, analysis.moves[cell].final_state
    reason = point_of(position, cell)
    if reason and reason.is_sharp:
        return reason
    holding = [each for each, move in analysis.move_bounds.items() if move.upper >= 0]
    if final_state == position.turn:
        clause = f"{reason.clause}, on the way to" if reason else "leads to"
        return (reason or NO_REASON)._replace(clause=f"{clause} a sure win")
    is_the_only_way = holding == [cell] and len(position.legal_moves) > 1
    if is_the_only_way:
        clause = f"{reason.clause}, and" if reason else "is needed, since"
        return (reason or NO_REASON)._replace(clause=f"{clause} every other move loses")
    return None if final_state == other(position.turn) else reason
