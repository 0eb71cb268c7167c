"""What is known of one position of a game: proofs, and estimates where they end."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.rules.game import State
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.search.root import search_of
from engine.search.score import Bounds
from engine.search.solver import solved, solver_for

SECONDS_IN_REACH, SECONDS_OUT_OF_REACH, SECONDS_TO_ESTIMATE = 0.8, 0.2, 0.4
LIKELY_MOVES = 3
CERTAIN = {"x": 1.0, "d": 0.0, "o": -1.0}


class Study(NamedTuple):
    analysis: Analysis
    outlook: float
    """From -1 (O wins) to 1 (X wins). An estimate, unless the analysis has a final state."""
    likely_moves: tuple[int, ...] = ()
    """Best first. Only where no move is proven best."""
    outlook_if_played: float | None = None
    """For the game's own move, by the same search: the next position's has another bias."""
    is_deep: bool = True
    """False after only a glance, which makes no estimate."""

    @property
    def is_proven(self) -> bool:
        return self.analysis.value.final_state is not None

    def knowing(self, bounds: Bounds, moves: Mapping[int, Bounds] = {}) -> "Study":
        """With more that has been proven, which overrules the estimates."""
        analysis = self.analysis.tightened(bounds, moves)
        if analysis is self.analysis:
            return self
        final_state = analysis.value.final_state
        return self._replace(
            analysis=analysis,
            outlook=CERTAIN[final_state] if final_state else self.outlook,
            likely_moves=tuple(cell for cell in self.likely_moves if _may_hold(analysis, cell)),
        )


def is_instant(position: State) -> bool:
    return position.board.is_solved or position.result is not None


def study(position: State, budget: Budget, played: int | None = None) -> Study:
    """Exact on 3×3, and limited in time elsewhere."""
    solver = solver_for(position.board)
    if is_instant(position):
        analysis = solved(position) if position.board.is_solved else solver.analyse(position)
    else:
        game = search_of(position.board)
        is_in_reach = game.is_in_reach(game.node_of(position))
        with budget.at_most(SECONDS_IN_REACH if is_in_reach else SECONDS_OUT_OF_REACH):
            analysis = solver.analyse(position, budget)
    final_state = analysis.value.final_state
    if final_state and (analysis.best_moves or position.result):
        return Study(analysis, CERTAIN[final_state])
    with budget.at_most(SECONDS_TO_ESTIMATE):
        outlooks = solver.outlooks(analysis, LIKELY_MOVES, played, budget)
    cells = tuple(outlooks)
    likely_moves = (
        ()
        if analysis.best_moves
        else tuple(c for c in cells[:LIKELY_MOVES] if _may_hold(analysis, c))
    )
    return Study(
        analysis, outlooks[cells[0]], likely_moves, None if played is None else outlooks.get(played)
    )


def _may_hold(analysis: Analysis, cell: int) -> bool:
    return analysis.move_bounds[cell].upper >= 0


def with_hindsight(before: Study, cell: int, after: Study) -> Study:
    """`before`, with what the study of the next position proved about the move to it."""
    if after.analysis.position.result:
        return before
    return before.knowing(before.analysis.bounds, {cell: after.analysis.bounds.negated()})
