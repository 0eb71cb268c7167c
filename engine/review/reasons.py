"""Why a move is good or bad: in the game's own terms, on the board, and in the line that follows.

Each reason is a clause that follows the move as its subject: "the center *blocks the top row*".
It states only what is on the board, or what the analysis has proven.
"""

from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from engine.review.patterns import in_a_row, ultimate
from engine.rules.game import Rules, Side, State, other, winning_moves
from engine.search.analysis import Analysis
from engine.search.budget import Budget, OutOfTimeError
from engine.search.goals import GoalProver
from engine.search.solver import solver_for
from engine.wording import counted, own_moves

LIKELY_LINE, SECONDS_A_MOVE = 6, 0.2
SECONDS_FOR_A_PROOF = 1.8
UNJUDGED = "looks fine"


class Patterns(Protocol):
    """Each function takes a position of its own game, and a move."""

    def makes_a_fork(self, before: Any, cell: int) -> bool: ...

    def tactic(self, before: Any, cell: int) -> str | None:
        """A clause that names a block or a fork."""

    def idea(self, before: Any, cell: int) -> str | None:
        """A clause that says what a quieter move is for."""

    def what_it_allows(self, before: Any, cell: int) -> str | None:
        """A clause that names the reply which punishes a losing move."""


def patterns_of(board: Rules) -> Patterns:
    if board.regions:
        return ultimate
    return in_a_row


def at_a_glance(before: State, cell: int) -> str | None:
    """What a move does, as far as that can be seen with no search."""
    after, patterns = before.play(cell), patterns_of(before.board)
    if after.result == before.turn:
        return f"finishes {after.winning_line_name(before.turn)}"
    if tactic := patterns.tactic(before, cell):
        return tactic
    return "fills the last cell" if after.result else patterns.idea(before, cell)


def merit(analysis: Analysis, cell: int) -> str:
    """What a move achieves."""
    before, final_state = analysis.position, analysis.moves[cell].final_state
    idea = at_a_glance(before, cell)
    if idea and (before.play(cell).result or patterns_of(before.board).tactic(before, cell)):
        return idea
    if final_state == before.turn:
        return f"{idea}, on the way to a sure win" if idea else "starts a win that nobody can stop"
    if final_state == other(before.turn):
        return "holds out longest" if cell in analysis.best_moves else "does not save the game"
    if idea or final_state is None:
        return idea or UNJUDGED
    holds = [move for move in analysis.move_bounds.values() if move.upper >= 0]
    return "is the only move that does not lose" if len(holds) == 1 else "keeps the game even"


def missed_chance(analysis: Analysis, cell: int) -> str:
    """What a winning position offered, for a move that did not take it."""
    position = analysis.position
    board, me, best = position.board, position.turn, analysis.better_than(cell)
    still_wins = analysis.moves[cell].final_state == me
    missed = "misses a faster win" if still_wins else "misses a sure win"
    if best is None or analysis.moves[best].final_state != me:
        return missed  # Time ran out before the winning move was singled out.
    if line := position.threats(me).get(best):
        return f"does not finish {board.line_name(line)} at {board.the_cell(best)}"
    if patterns_of(board).makes_a_fork(position, best):
        return f"misses two threats at once, at {board.the_cell(best)}"
    return f"{missed}, which starts at {board.the_cell(best)}"


def damage(analysis: Analysis, cell: int) -> str:
    """How a move that is proven to lose lets the other side through."""
    position, value = analysis.position, analysis.moves[cell]
    if what_it_allows := patterns_of(position.board).what_it_allows(position, cell):
        return what_it_allows
    rival = other(position.turn).upper()
    if value.moves_to_end:
        return f"loses: {rival} now wins in {counted(own_moves(value.moves_to_end), 'move')}"
    return f"loses: {rival} now has a sure win"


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
