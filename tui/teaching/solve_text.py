"""What `solve` found, for people and as JSON."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.review.reasons import merit
from engine.review.study import CERTAIN
from engine.search.solver import Advice
from engine.wording import forecast, prospect, short_prospect, where_to_play
from tui.console.grids import labelled_board

WIDEST_IN_WORDS = 5
"""Columns. A wider board gets short labels, to stay within 80 characters."""


class Solution(NamedTuple):
    advice: Advice
    quick: bool
    nodes: int
    seconds: float

    @property
    def likely_move(self) -> int | None:
        """An estimate, where no move is proven best."""
        return None if self.advice.proven else self.advice.cells[0]

    @property
    def estimate(self) -> float | None:
        """For a position that is not proven in full."""
        value = self.advice.analysis.value
        if value.proven and self.advice.proven:
            return None
        return (
            CERTAIN[value.final_state]
            if value.final_state
            else round(self.advice.outlook or 0.0, 3)
        )


def solution_fields(solution: Solution) -> dict[str, Any]:
    analysis = solution.advice.analysis
    position = analysis.position
    best_move = (
        -1 if position.result else min(solution.advice.cells) if solution.advice.proven else None
    )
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
    if solution.estimate is not None:
        fields["estimate"] = solution.estimate
    return fields | {"nodes": solution.nodes, "seconds": round(solution.seconds, 6)}


def solution_lines(solution: Solution) -> Iterator[str]:
    analysis = solution.advice.analysis
    position, best = (
        analysis.position,
        sorted(solution.advice.cells) if solution.advice.proven else [],
    )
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
    yield f"{side.upper()} to move{where_to_play(position)}. {outlook}."
    if not analysis.value.final_state:
        yield f"The estimate is {solution.estimate:+.2f}, where +1 is a win for X and -1 one for O."
    if solution.likely_move is not None:
        yield f"Likely best, but unproven: {board.place(solution.likely_move)}."
    elif len(best) == 1 or solution.quick:
        yield f"Best: {board.place(best[0])}, which {merit(analysis, best[0])}."
    elif len(best) == len(analysis.moves):
        yield "Every move is as good as any other."
    else:
        yield f"Best: {', '.join(board.place(cell) for cell in best)}."
    if not solution.quick:
        yield f"Each empty cell shows what playing there leads to for {side.upper()}; * is best."
        if label is short_prospect:
            yield "W3 wins in 3, L2 loses in 2, = is a cat, and ? is unproven."
    if not board.is_solved:
        yield f"Searched {solution.nodes:,} nodes in {solution.seconds:.2f} s."
