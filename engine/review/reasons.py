"""Why a move is good or bad, in the game's own terms.

Each reason is a clause that follows the move as its subject: "the center *blocks the top row*".
It states only what is on the board, or what the analysis has proven.
"""

from engine.review.patterns import patterns_of
from engine.rules.game import State, other
from engine.search.analysis import Analysis
from engine.wording import counted, own_moves

UNJUDGED = "looks fine"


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
