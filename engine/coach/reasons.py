"""The reasons why a move is good.

A reason is a fact that holds for the move and not for others, or else the expected line of play.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.games import kind_of
from engine.ideas.idea import Idea, Move
from engine.rules.game import State, other
from engine.search.analysis import CERTAIN, Analysis, Value
from engine.search.budget import Budget
from engine.solving.solver import Solver
from engine.wording import counted, own_moves

LIKELY_MOVES = 12
"""The number of best-looking moves that a move is compared with."""
LINE_LENGTH, NODES_A_MOVE = 3, 150
AHEAD = 0.25
"""The smallest outlook at which a side counts as ahead. An outlook runs from -1 to 1."""


class Reason(NamedTuple):
    clause: str
    """The rest of a sentence whose subject is the move: "the center *blocks the top row*"."""
    cells: int = 0
    """The cells to highlight, as a bit set."""
    idea: Idea | None = None
    line: tuple[int, ...] = ()
    """The expected continuation, for a move that no idea explains."""

    @property
    def is_sharp(self) -> bool:
        return self.idea is not None and self.idea.kind != "quiet"


NO_REASON = Reason("")


def facts_about(position: State, cell: int) -> Iterator[Reason]:
    """Yield a reason for every idea in a move, the most important first."""
    move = Move(position, cell)
    for idea in kind_of(position.board).ideas.values():
        if fact := idea.fact_about(move):
            yield Reason(*fact, idea)


@lru_cache(maxsize=4096)
def what_sets_apart(position: State, cell: int, unlike: int | None = None) -> Reason | None:
    """Return the first fact about a move that does not hold for the move `unlike`.

    Without `unlike`, the fact must fail for at least half of the likely moves, or for just one if
    the fact is sharp. If there is no such fact, any that fails for some of them will do.
    """
    rivals = _likely_moves(position, cell) if unlike is None else [unlike]
    second_best = None
    for reason in facts_about(position, cell):
        assert reason.idea
        sharing = sum(bool(reason.idea.in_move(position, each)) for each in rivals)
        if 2 * sharing <= len(rivals) or (sharing < len(rivals) and reason.is_sharp):
            return reason
        if sharing < len(rivals):
            second_best = second_best or reason
    return second_best


def _likely_moves(position: State, but: int) -> list[int]:
    game = kind_of(position.board).search
    likely = [cell for _, cell in game.guesses(game.node_of(position))] + position.legal_moves
    return [cell for cell in dict.fromkeys(likely) if cell != but][:LIKELY_MOVES]


def point_of(position: State, cell: int) -> Reason | None:
    """Return the fact that sets a move apart from the others, or else any sharp fact about it."""
    if len(position.legal_moves) > 1 and (reason := what_sets_apart(position, cell)):
        return reason
    return next((each for each in facts_about(position, cell) if each.is_sharp), None)


def merit(analysis: Analysis, cell: int, reply: int | None = None) -> Reason:
    """Say what a move achieves, going by the board and by what has been proven."""
    position, final_state = analysis.position, analysis.moves[cell].final_state
    reason, after = point_of(position, cell), position.play(cell)
    if reason and reason.is_sharp:
        return reason
    if len(analysis.moves) == 1:
        return Reason("is the only move left")
    if final_state == other(position.turn):
        is_best = cell in analysis.best_moves
        return Reason("holds out longest" if is_best else "does not save the game")
    if reason and final_state == position.turn:
        return reason._replace(clause=f"{reason.clause}, on the way to a sure win")
    if reason and [each for each, move in analysis.move_bounds.items() if move.upper >= 0] == [
        cell
    ]:
        return reason._replace(clause=f"{reason.clause}, and every other move loses")
    if reason:
        return reason
    if len(analysis.best_moves) == len(analysis.moves):
        return Reason("is as good as any other move")
    if after.result or after.is_dead:
        return Reason("ends the game in a draw")
    return expected_line(position, cell, analysis.moves[cell], reply=reply)


@lru_cache(maxsize=256)
def expected_line(
    position: State, cell: int, value: Value, outlook: float | None = None, reply: int | None = None
) -> Reason:
    """Describe the line of play that is expected after a move, and how it ends.

    The line comes from short searches, so it is quick to find and the same on every machine. It
    starts with `reply`, if a longer search has found one. The ending is the move's `value` if that
    is proven, or else `outlook`, or else the outlook of the last short search.
    """
    solver, position, steps, line = Solver(position.board), position.play(cell), [], list[int]()
    while len(line) < LINE_LENGTH and not position.result and not position.is_dead:
        advice = solver.advise(position, Budget(nodes=NODES_A_MOVE))
        line.append(advice.cells[0] if line or reply is None else reply)
        steps.append(f"{position.turn.upper()} {position.board.place(line[-1])}")
        position = position.play(line[-1])
    if not line:
        return Reason("ends the game in a draw")
    if outlook is None:
        outlook = CERTAIN.get(advice.analysis.value.final_state or "", advice.outlook or 0.0)
    if value.final_state in ("x", "o"):
        when = f" in {counted(own_moves(value.moves_to_end), 'move')}" if value.moves_to_end else ""
        ending = f"{value.final_state.upper()} wins{when}"
    elif value.final_state or abs(outlook) < AHEAD:
        ending = "it is a draw" if value.final_state else "it is an even game"
    else:
        ending = f"{'X' if outlook > 0 else 'O'} is ahead"
    return Reason(f"should lead to {', '.join(steps)}, and {ending}", line=tuple(line))
