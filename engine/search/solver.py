"""The questions that the rest of the program asks of the search."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from typing import NamedTuple

from engine.board import Board
from engine.position import Position
from engine.search.alphabeta import AlphaBeta
from engine.search.analysis import Analysis
from engine.search.budget import Budget
from engine.search.lookahead import rank_moves
from engine.search.node import Node
from engine.search.probes import all_questions, plain_bounds, probe, quick_questions
from engine.search.score import Bounds, Value
from engine.search.table import Table
from engine.search.threats import winning_cells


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
        root = _Root(position, *self._start(position, budget))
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
        root = _Root(position, *self._start(position, budget))
        root.ask_position(all_questions)
        root.ask_which_moves_achieve_it(enough=1)
        return root.analysis()

    def likeliest_move(self, analysis: Analysis, budget: Budget) -> int:
        """An estimate of the best move, for an analysis that ran out of time."""
        root = _Root(analysis.position, *self._start(analysis.position, budget))
        root.moves.update(analysis.move_bounds)
        return root.likeliest_move()

    def advise(self, position: Position, budget: Budget | None = None) -> Advice:
        """The best moves of an unfinished game or, where time runs out, the likeliest."""
        root = _Root(position, *self._start(position, budget))
        if not root.analysis().knows_all_best_moves:
            with root.share_of_time(0.5):
                root.ask_position(all_questions)
            lower, upper = root.bounds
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


class _Root:
    """What is known so far of the position that was asked about, and of each of its moves."""

    def __init__(self, position: Position, node: Node, search: AlphaBeta) -> None:
        self.position, self.node, self.search = position, node, search
        self.bounds = plain_bounds(node)
        wins = winning_cells(node, node.my_lines)
        promising = search.scales.best_first(node.empty, node.my_lines, node.their_lines)
        self.moves = {
            cell: self.bounds if wins >> cell & 1 else plain_bounds(node.play(cell)).negated()
            for cell in dict.fromkeys(promising + position.legal_moves)
        }

    def analysis(self) -> Analysis:
        return Analysis(self.position, self.bounds, self.moves)

    def share_of_time(self, share: float) -> AbstractContextManager[None]:
        budget = self.search.budget
        return budget.at_most(share * budget.seconds_left)

    def ask_position(self, questions: Callable[[Node], list[int]]) -> None:
        self.bounds = probe(self.search, self.node, self.bounds, questions(self.node))

    def ask_moves(self, questions: Callable[[Node], list[int]]) -> None:
        for cell in self.moves:
            self._ask_move(cell, questions)

    def ask_which_moves_achieve_it(self, enough: int) -> None:
        """Once the position's score is known, one question for each move finds the best ones."""
        score = self.bounds.lower
        for cell in self.moves:
            self._ask_move(cell, lambda _: [1 - score])
            enough -= self.moves[cell].lower >= score
            if not enough:
                return

    def _ask_move(self, cell: int, questions: Callable[[Node], list[int]]) -> None:
        lower, upper = self.moves[cell]
        known = Bounds(lower, min(upper, self.bounds.upper))  # No move beats its position.
        if known.lower < known.upper:
            child = self.node.play(cell)
            known = probe(self.search, child, known.negated(), questions(child)).negated()
        self.moves[cell] = known

    def likeliest_move(self) -> int:
        """The look-ahead's choice, among the moves that no proof speaks against."""
        floor = max(move.lower for move in self.moves.values())
        cells = [
            cell
            for cell, move in self.moves.items()
            if (move.lower == floor if floor >= 0 else move.upper >= floor)
        ]
        with self.share_of_time(0.7):
            ranked = rank_moves(self.node, cells, self.search.budget)
        for cell in ranked:
            self._ask_move(cell, quick_questions)
            if self.moves[cell].upper >= 0:
                return cell
        return max(ranked, key=lambda cell: self.moves[cell].upper)


solver_for = lru_cache(maxsize=2)(Solver)
"""The solver that all callers share for a board. Keeping two bounds the memory of a long run."""


@cache
def solved(position: Position) -> Analysis:
    """A full analysis that is remembered. For 3×3 only, which has few enough positions."""
    return solver_for(position.board).analyse(position)
