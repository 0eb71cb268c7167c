"""What shows why a move is wrong: the threat or fork on the board, and the line that follows."""

from contextlib import suppress
from typing import NamedTuple

from engine.rules.game import Side, State, other, winning_moves
from engine.search.analysis import Analysis
from engine.search.budget import Budget, OutOfTimeError
from engine.search.goals import GoalProver
from engine.search.solver import solver_for

LIKELY_LINE, SECONDS_A_MOVE = 6, 0.2
SECONDS_FOR_A_PROOF = 1.8


class Threat(NamedTuple):
    """`side` plays at `cell`, and wins with one of `lines`: at once, or else at one of `gaps`."""

    side: Side
    cell: int
    lines: tuple[int, ...]
    gaps: tuple[int, ...] = ()


def threat_in(position: State) -> Threat | None:
    """A win in one for the side to move, or else a fork to which there is no answer."""
    side = position.turn
    if wins := winning_moves(position):
        return Threat(side, wins[0], tuple(position.play(wins[0]).completed_lines(side)))
    for cell in position.legal_moves:
        after = position.play(cell)
        threats = after.threats(side)
        replies = map(after.play, after.legal_moves)
        if len(threats) > 1 and all(map(winning_moves, replies)):
            return Threat(side, cell, tuple(threats.values()), tuple(threats))
    return None


def threat_behind(analysis: Analysis, cell: int) -> Threat | None:
    """For a mistake: what it let the other side do, or else what it overlooked."""
    position = analysis.position
    return threat_in(position.play(cell)) or (
        threat_in(position) if analysis.bounds.lower > 0 else None
    )


class Line(NamedTuple):
    moves: list[int]
    winner: Side | None
    """None if the line is only an estimate."""


def line_behind(analysis: Analysis, cell: int, budget: Budget) -> Line:
    """From before a mistake: the move and its punishment, or else the win that it missed."""
    position, played = analysis.position, analysis.moves[cell]
    me, prover = position.turn, GoalProver(budget)
    with suppress(OutOfTimeError), budget.at_most(SECONDS_FOR_A_PROOF):
        if played.final_state == other(me) and played.moves_to_end:
            return Line(
                [cell, *prover.winning_line(position.play(cell), played.moves_to_end - 1)],
                other(me),
            )
        if analysis.value.final_state == me and analysis.value.moves_to_end:
            return Line(prover.winning_line(position, analysis.value.moves_to_end), me)
    moves, position = [cell], position.play(cell)
    while len(moves) < LIKELY_LINE and not position.result and not position.is_dead:
        with budget.at_most(SECONDS_A_MOVE):
            moves.append(solver_for(position.board).advise(position, budget).cells[0])
        position = position.play(moves[-1])
    return Line(moves, None)
