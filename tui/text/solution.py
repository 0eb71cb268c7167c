"""What `solve` found, for people and as JSON."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.analysis.reasons import merit
from engine.analysis.wording import forecast, prospect, short_prospect
from engine.rules.board import STANDARD
from engine.rules.notation import cell_name
from engine.search.analysis import Analysis
from tui.text.grids import labelled_board

WIDEST_IN_WORDS = 5
"""Columns. A wider board gets short labels, to stay within 80 characters."""


class Solution(NamedTuple):
    analysis: Analysis
    quick: bool
    likely_move: int | None
    """An estimate, where no move is proven best."""
    nodes: int
    seconds: float


def solution_fields(solution: Solution) -> dict[str, Any]:
    analysis = solution.analysis
    position = analysis.position
    best_move = -1 if position.result else min(analysis.best_moves, default=None)
    fields: dict[str, Any] = {
        "layout": position.layout,
        "board": position.board.name,
        "to_move": None if position.result else position.turn,
        "proven": analysis.value.proven and best_move is not None,
        **analysis.value._asdict(),
        "best_move": best_move,
    }
    if not solution.quick:
        fields["proven"] = analysis.proven
        fields["best_moves"] = analysis.best_moves if analysis.knows_all_best_moves else None
        fields["moves"] = [{"cell": cell, **end._asdict()} for cell, end in analysis.moves.items()]
    if solution.likely_move is not None:
        fields["likely_move"] = solution.likely_move
    return fields | {"nodes": solution.nodes, "seconds": round(solution.seconds, 6)}


def solution_lines(solution: Solution) -> Iterator[str]:
    analysis = solution.analysis
    position, best = analysis.position, analysis.best_moves
    board, side = position.board, position.turn
    label = prospect if board.cols <= WIDEST_IN_WORDS else short_prospect
    labels = {cell: label(end, side) for cell, end in analysis.moves.items()}
    labels |= {cell: f"{labels[cell]}*" for cell in best}
    yield from labelled_board(position, {} if solution.quick else labels)
    yield ""

    outlook = forecast(position, analysis.value).capitalize()
    if position.result:
        yield f"The game is over. {outlook}."
        return
    yield f"{side.upper()} to move. {outlook}."
    if solution.likely_move is not None:
        yield f"Likely best, but unproven: {cell_name(board, solution.likely_move)}."
    elif len(best) == 1 or solution.quick:
        yield f"Best: {cell_name(board, best[0])}, which {merit(analysis, best[0])}."
    elif len(best) == len(analysis.moves):
        yield "Every move is as good as any other."
    else:
        yield f"Best: {', '.join(cell_name(board, cell) for cell in best)}."
    if not solution.quick:
        yield f"Each empty cell shows what playing there leads to for {side.upper()}; * is best."
        if label is short_prospect:
            yield "W3 wins in 3, L2 loses in 2, = is a cat, and ? is unproven."
    if board != STANDARD:
        yield f"Searched {solution.nodes:,} nodes in {solution.seconds:.2f} s."
