"""Why a move is good or bad, in the game's own terms.

Each reason is a clause that follows the move as its subject: "center *blocks the top row*".
It states only what is on the board, or what the analysis has proven.
"""

from engine.analysis.patterns import patterns_of
from engine.rules.game import other
from engine.search.analysis import Analysis

UNJUDGED = "shows no fault"


def merit(analysis: Analysis, cell: int) -> str:
    """What a move achieves."""
    before = analysis.position
    after = before.play(cell)
    board, me, rival = before.board, before.turn, other(before.turn)
    patterns = patterns_of(board)
    if after.result == me:
        return f"completes {after.winning_line_name(me)}"
    if tactic := patterns.tactic(before, cell):
        return str(tactic)
    if after.result:
        return "fills the last cell"

    value = analysis.moves[cell]
    if value.final_state == me:
        return "forces a win" + (f" in {value.moves_to_end}" if value.proven else "")
    if value.final_state == rival:
        return (
            "loses, but holds out longest"
            if cell in analysis.best_moves
            else "does not save the game"
        )
    if idea := patterns.idea(before, cell):
        return str(idea)
    if value.final_state is None:
        return UNJUDGED
    holds = [move for move in analysis.move_bounds.values() if move.upper >= 0]
    return "is the only move that holds the draw" if len(holds) == 1 else "holds the draw"


def missed_chance(analysis: Analysis, cell: int) -> str:
    """What a winning position offered, for a move that did not take it."""
    position = analysis.position
    board, me, best = position.board, position.turn, analysis.better_than(cell)
    if best is None or analysis.moves[best].final_state != me:
        # Time ran out before the winning move was singled out.
        still_wins = analysis.moves[cell].final_state == me
        return "misses a faster win" if still_wins else "misses a forced win"
    place, value = board.cell_name(best), analysis.moves[best]
    if line := position.threats(me).get(best):
        return f"does not complete {board.line_name(line)} at {place}"
    if value.moves_to_end == 3 and "fork" in (patterns_of(board).tactic(position, best) or ""):
        return f"misses a fork at {place}"
    soon = f" in {value.moves_to_end}" if value.proven else ""
    return f"misses a win{soon} that starts at {place}"


def damage(analysis: Analysis, cell: int) -> str:
    """How a move that is proven to lose lets the other side through."""
    position, value = analysis.position, analysis.moves[cell]
    if what_it_allows := patterns_of(position.board).what_it_allows(position, cell):
        return str(what_it_allows)
    rival = other(position.turn)
    if value.moves_to_end:  # The same number as in the move's cell.
        return f"loses in {value.moves_to_end}"
    return f"lets {rival.upper()} force a win"
