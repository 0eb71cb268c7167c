"""What is known of one position of a game: proofs, and estimates where they end."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.games import kind_of
from engine.rules.game import State
from engine.search.analysis import CERTAIN, Analysis, Bounds
from engine.search.budget import Budget
from engine.search.schedule import answer, outlook_of
from engine.solving.solver import solved, solver_for

LIKELY_MOVES = 3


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
    return kind_of(position.board).is_solved or position.result is not None


def study(
    position: State, budget: Budget, played: int | None = None, known: Analysis | None = None
) -> Study:
    """Exact on 3×3. Elsewhere it takes all of the budget, unless every move is proven sooner."""
    solver = solver_for(position.board)
    if is_instant(position):
        analysis = (
            solved(position) if kind_of(position.board).is_solved else solver.analyse(position)
        )
        return Study(analysis, CERTAIN[analysis.value.final_state or "d"])
    root = solver.root(position, budget)
    if known:
        root.take_in(known)
    estimate = answer(root, "every move", LIKELY_MOVES, played)
    analysis, likely, if_played = root.analysis(), estimate.ranking, estimate.score_of_played
    if analysis.value.final_state and analysis.best_moves:
        return Study(analysis, CERTAIN[analysis.value.final_state])
    cells = [] if analysis.best_moves else [cell for _, cell in likely[:LIKELY_MOVES]]
    return Study(
        analysis,
        outlook_of(analysis, likely[0][0]),
        tuple(cell for cell in cells if _may_hold(analysis, cell)),
        None if if_played is None else outlook_of(analysis, if_played),
    )


def _may_hold(analysis: Analysis, cell: int) -> bool:
    return analysis.move_bounds[cell].upper >= 0


def with_hindsight(before: Study, cell: int, after: Study) -> Study:
    """`before`, with what the study of the next position proved about the move to it."""
    if after.analysis.position.result:
        return before
    return before.knowing(before.analysis.bounds, {cell: after.analysis.bounds.negated()})
