"""Why a move is good: a fact that holds for it and not for others, or else what will follow."""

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
"""A move is compared with so many of those that look best, and not with every empty cell."""
LINE_LENGTH, NODES_A_MOVE = 3, 150
AHEAD = 0.25
"""In the outlook, which runs from -1 to 1."""


class Reason(NamedTuple):
    clause: str
    """It follows the move as its subject: "the center *blocks the top row*"."""
    cells: int = 0
    """Those to light up."""
    idea: Idea | None = None
    line: tuple[int, ...] = ()
    """The moves that are expected after it, where no idea explains it."""

    @property
    def is_sharp(self) -> bool:
        return self.idea is not None and self.idea.kind != "quiet"


NO_REASON = Reason("")


def facts_about(position: State, cell: int) -> Iterator[Reason]:
    """Every idea that is in a move, with those that matter most first."""
    move = Move(position, cell)
    for idea in kind_of(position.board).ideas.values():
        if fact := idea.fact_about(move):
            yield Reason(*fact, idea)


@lru_cache(maxsize=4096)
def what_sets_apart(position: State, cell: int, unlike: int | None = None) -> Reason | None:
    """The first fact that fails for the move `unlike`. Without one, that fails for most moves.

    A fact that fails for only some will do, if there is no other.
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
    """What a move does: what sets it apart or, where it is the only one, any fact about it."""
    if len(position.legal_moves) > 1 and (reason := what_sets_apart(position, cell)):
        return reason
    return next((each for each in facts_about(position, cell) if each.is_sharp), None)


def merit(analysis: Analysis, cell: int, reply: int | None = None) -> Reason:
    """What a move achieves, by the board and by what has been proven."""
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
    """By short searches, so that it takes no time and is the same on every machine.

    It starts with the `reply`, if a longer search has found that.
    It ends in the move's `value` where that is proven, or else in the `outlook`, or its own.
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
