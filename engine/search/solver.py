"""The questions that the rest of the program asks of the search."""

from contextlib import nullcontext
from functools import cache, lru_cache
from math import tanh
from typing import NamedTuple

from engine.rules.game import Rules, State
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.search.game import EVEN_TO_WON
from engine.search.probes import all_questions, quick_questions
from engine.search.root import Root
from engine.search.score import Bounds, Value
from engine.search.table import Table

NODES_FOR_AN_ESTIMATE = 10_000
"""Where the caller sets no limit, since an estimate would go on deepening for hours."""


class Advice(NamedTuple):
    """The best moves, most promising first. If none is proven best, one estimate."""

    cells: list[int]
    proven: bool
    analysis: Analysis
    outlook: float | None = None
    """From -1 (O wins) to 1 (X wins), if an estimate was made."""


class Solver:
    """Solves positions of one board, and keeps what it learns for the next question."""

    def __init__(self, board: Rules, table: Table | None = None) -> None:
        self.board = board
        self.table = Table() if table is None else table

    def value(self, position: State, budget: Budget | None = None) -> Value:
        """The final state, and the moves to the end."""
        if position.result:
            return Value(position.result, 0)
        root = self._root(position, budget)
        root.ask_position(all_questions)
        return root.bounds.value(position)

    def analyse(self, position: State, budget: Budget | None = None) -> Analysis:
        """The value of the position and of every move."""
        if position.result:
            return Analysis(position, Bounds(0, 0), {})
        root = self._root(position, budget)
        # The easy questions go first, so that one hard one does not leave them all unasked.
        with root.budget.share(0.25):
            root.ask_position(quick_questions)
        with root.budget.share(0.4):
            root.ask_moves(quick_questions)
        with root.budget.share(0.5):
            root.ask_position(all_questions)
        root.ask_moves(all_questions)
        return root.analysis()

    def analyse_for_best_move(self, position: State, budget: Budget | None = None) -> Analysis:
        """The value of the position, and only as much of its moves as finds one of the best."""
        if position.result:
            return self.analyse(position)
        root = self._root(position, budget)
        root.ask_position(all_questions)
        root.ask_which_moves_achieve_it(enough=1)
        return root.analysis()

    def estimate(self, analysis: Analysis, budget: Budget) -> Advice:
        """The likeliest move and the outlook, for an analysis that ran out of time."""
        with budget.at_most(nodes=NODES_FOR_AN_ESTIMATE) if budget.is_endless else nullcontext():
            return _estimated(self._root_after(analysis, budget))

    def outlooks(
        self, analysis: Analysis, count: int, also: int | None, budget: Budget
    ) -> dict[int, float]:
        """After each of the best few moves, best first; and after `also`. This needs a limit."""
        root = self._root_after(analysis, budget)
        with budget.share(0.8):
            estimates = sorted(root.estimates(count), key=lambda estimate: -estimate.score)
        scores = {estimate.cells[0]: estimate.score for estimate in estimates}
        if also is not None and also not in scores and not analysis.position.play(also).result:
            scores[also] = root.score_of(also, estimates[0].depth)
        return {cell: _outlook(analysis, score) for cell, score in scores.items()}

    def likeliest_move(self, analysis: Analysis, budget: Budget) -> int:
        """Part of the exported interface, though the game itself asks for the whole estimate."""
        return self.estimate(analysis, budget).cells[0]

    def advise(self, position: State, budget: Budget | None = None) -> Advice:
        """The best moves of an unfinished game or, where time runs out, the likeliest."""
        root = self._root(position, budget)
        if not root.analysis().knows_all_best_moves:
            _try_to_prove(root, 0.7 if root.game.is_in_reach(root.node) else 0.04)
        analysis = root.analysis()
        if not analysis.best_moves:
            advice = _estimated(root)
            _try_to_prove(root, 1)  # An estimate that sees the end leaves time to prove it.
            analysis = root.analysis()
            if not analysis.best_moves:
                return advice._replace(analysis=analysis)
        best = [cell for cell in root.moves if cell in analysis.best_moves]
        is_lost = analysis.bounds.upper < 0
        return Advice(most_stubborn(position, best) if is_lost else best, True, analysis)

    def _root_after(self, analysis: Analysis, budget: Budget) -> Root:
        root = self._root(analysis.position, budget)
        root.bounds = analysis.bounds
        root.moves.update(analysis.move_bounds)
        return root

    def _root(self, position: State, budget: Budget | None) -> Root:
        if position.board != self.board:
            raise ValueError(f"a solver for {self.board.name} was given {position.board.name}")
        return Root(position, self.table, budget or Budget())


def _try_to_prove(root: Root, share: float) -> None:
    with root.budget.share(share):
        root.ask_position(all_questions)
    lower, upper = root.bounds
    # With no result to hold on to, the time is better spent on the estimate.
    if lower >= 0 or upper < 0:
        with root.budget.share(0.9 if lower == upper else 0.4):
            root.ask_which_moves_achieve_it(enough=len(root.moves))


def _estimated(root: Root) -> Advice:
    estimate = root.estimate()
    analysis = root.analysis()
    return Advice(estimate.cells[:1], False, analysis, _outlook(analysis, estimate.score))


def _outlook(analysis: Analysis, score: float) -> float:
    lower, upper = analysis.bounds
    if lower > 0 or upper < 0:
        outlook = 1.0 if lower > 0 else -1.0
    else:  # Short of 1, which only a proof earns, and never against a bound.
        outlook = 0.99 * tanh(score / EVEN_TO_WON)
        outlook = min(max(outlook, -1 if lower else 0), 1 if upper else 0)
    return outlook if analysis.position.turn == "x" else -outlook


def most_stubborn(position: State, cells: list[int]) -> list[int]:
    """Of equally late losses, those that block a threat or make one, so as not to look broken."""
    defences = position.defences
    blocks = [cell for cell in cells if cell in defences]
    threats = [cell for cell in cells if position.play(cell).threats(position.turn)]
    return blocks or threats or cells[:1]


solver_for = lru_cache(maxsize=2)(Solver)
"""The solver that all callers share for a board. Keeping two bounds the memory of a long run."""


_full_solver_for = cache(Solver)
"""Apart from the shared one, so that what it has learned never sways a search that has a limit."""


@cache
def solved(position: State) -> Analysis:
    """A full analysis that is remembered. For 3×3 only, which has few enough positions."""
    return _full_solver_for(position.board).analyse(position)
