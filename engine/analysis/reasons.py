"""Why a move is good or bad, in the game's own terms.

Each reason is a clause that follows the move as its subject: "center *blocks the top row*".
It states only what is on the board, or what the analysis has proven.
"""

from engine.rules.notation import cell_name, line_name
from engine.rules.position import Position, Side, other
from engine.search.analysis import Analysis

UNJUDGED = "could not be judged in time"


def fork_cells(position: Position, side: Side) -> list[int]:
    """Where a mark of `side` would newly threaten to win at two different cells."""
    empty = position.empty
    gaps = {line & empty for line in position.open_lines(side) if (line & empty).bit_count() == 2}
    return [cell for cell in position.legal_moves if sum(gap >> cell & 1 for gap in gaps) > 1]


def merit(analysis: Analysis, cell: int) -> str:
    """What a move achieves."""
    before = analysis.position
    after = before.play(cell)
    board, me, rival = before.board, before.turn, other(before.turn)
    if after.result == me:
        return f"completes {line_name(board, after.completed_lines(me)[0])}"

    forks = len(after.threats(me)) > 1 and not after.threats(rival)
    if blocked := before.threats(rival).get(cell):
        return f"blocks {line_name(board, blocked)}" + (" and makes a fork" if forks else "")
    if forks:
        return "makes a fork: two threats at once"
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
    if threats := after.threats(me):
        return f"threatens {line_name(board, next(iter(threats.values())))}"
    if (averted := fork_cells(before, rival)) and not fork_cells(after, rival):
        if cell in averted:
            return f"takes the cell where {rival.upper()} would fork"
        return f"stops a fork at {cell_name(board, averted[0])}"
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
    place, value = cell_name(board, best), analysis.moves[best]
    if line := position.threats(me).get(best):
        return f"does not complete {line_name(board, line)} at {place}"
    if value.moves_to_end == 3 and best in fork_cells(position, me):
        return f"misses a fork at {place}"
    soon = f" in {value.moves_to_end}" if value.proven else ""
    return f"misses a win{soon} that starts at {place}"


def damage(analysis: Analysis, cell: int) -> str:
    """How a move that is proven to lose lets the other side through."""
    after = analysis.position.play(cell)
    board, rival, value = after.board, after.turn, analysis.moves[cell]
    if threats := after.threats(rival):
        return f"does not block {line_name(board, next(iter(threats.values())))}"
    must_block = after.threats(other(rival))
    for fork in fork_cells(after, rival):
        if set(must_block) <= {fork}:
            verb = "forces a block that makes" if must_block else "allows"
            return f"{verb} a fork at {cell_name(board, fork)}"
    soon = f" in {value.moves_to_end - 1}" if value.moves_to_end else ""
    return f"lets {rival.upper()} force a win{soon}"
