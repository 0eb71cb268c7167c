"""The questions that the rest of the program asks of the search."""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.rules.board import Board
from engine.rules.position import Position
from engine.search.in_a_row.alphabeta import AlphaBeta
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.search.in_a_row.node import Node
from engine.search.probes import all_questions, plain_bounds, probe, quick_questions
from engine.search.root import Root
from engine.search.score import Bounds, Value
from engine.search.table import Table


class Advice(NamedTuple):
    """The best moves, most promising first. If none is proven best, one estimate."""

    cells: list[int]
    proven: bool
    analysis: Analysis


class Solver:
    """Solves positions of one board, and keeps what it learns for the next question."""

    def __init__(self, board: Board, table: Table | None = None) -> None:
        self.board = board
        self.table = Table() if table is None else table

    def value(self, position: Position, budget: Budget | None = None) -> Value:
        """The final state, and the moves to the end."""
        if position.result:
            return Value(position.result, 0)
        node, search = self._start(position, budget)
        return probe(search, node, plain_bounds(node), all_questions(node)).value(position)

    def analyse(self, position: Position, budget: Budget | None = None) -> Analysis:
        """The value of the position and of every move."""
        if position.result:
            return Analysis(position, Bounds(0, 0), {})
        root = Root(position, *self._start(position, budget))
        # The easy questions go first, so that one hard one does not leave them all unasked.
        with root.share_of_time(0.25):
            root.ask_position(quick_questions)
        with root.share_of_time(0.4):
            root.ask_moves(quick_questions)
        with root.share_of_time(0.5):
            root.ask_position(all_questions)
        root.ask_moves(all_questions)
        return root.analysis()

    def analyse_for_best_move(self, position: Position, budget: Budget | None = None) -> Analysis:
        """The value of the position, and only as much of its moves as finds one of the best."""
        if position.result:
            return self.analyse(position)
        root = Root(position, *self._start(position, budget))
        root.ask_position(all_questions)
        root.ask_which_moves_achieve_it(enough=1)
        return root.analysis()

    def likeliest_move(self, analysis: Analysis, budget: Budget) -> int:
        """An estimate of the best move, for an analysis that ran out of time."""
        root = Root(analysis.position, *self._start(analysis.position, budget))
        root.moves.update(analysis.move_bounds)
        return root.likeliest_move()

    def advise(self, position: Position, budget: Budget | None = None) -> Advice:
        """The best moves of an unfinished game or, where time runs out, the likeliest."""
        root = Root(position, *self._start(position, budget))
        if not root.analysis().knows_all_best_moves:
            with root.share_of_time(0.5):
                root.ask_position(all_questions)
            lower, upper = root.bounds
            # With no result to hold on to, the time is better spent on the estimate.
            if lower >= 0 or upper < 0:
                with root.share_of_time(0.9 if lower == upper else 0.4):
                    root.ask_which_moves_achieve_it(enough=len(root.moves))
        analysis = root.analysis()
        if analysis.best_moves:
            best = [cell for cell in root.moves if cell in analysis.best_moves]
            return Advice(best, True, analysis)
        return Advice([root.likeliest_move()], False, root.analysis())

    def _start(self, position: Position, budget: Budget | None) -> tuple[Node, AlphaBeta]:
        if position.board != self.board:
            raise ValueError(f"a solver for {self.board.name} was given {position.board.name}")
        node = Node.of(position)
        return node, AlphaBeta(node.geometry, self.table, budget or Budget())


solver_for = lru_cache(maxsize=2)(Solver)
"""The solver that all callers share for a board. Keeping two bounds the memory of a long run."""


@cache
def solved(position: Position) -> Analysis:
    """A full analysis that is remembered. For 3×3 only, which has few enough positions."""
    return solver_for(position.board).analyse(position)
