"""The position that was asked about, and what is known so far of it and of each of its moves."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from engine.rules.position import Position
from engine.search.in_a_row.alphabeta import AlphaBeta
from engine.search.analysis import Analysis
from engine.search.lookahead import rank_moves
from engine.search.in_a_row.node import Node
from engine.search.probes import plain_bounds, probe, quick_questions
from engine.search.score import Bounds
from engine.search.in_a_row.threats import winning_cells


class Root:
    """Each `ask` narrows the bounds while the budget lasts. Moves go in order of promise."""

    def __init__(self, position: Position, node: Node, search: AlphaBeta) -> None:
        self.position, self.node, self.search = position, node, search
        self.bounds = plain_bounds(node)
        wins = winning_cells(node, node.my_lines)
        promising = search.order.best_first(node.empty, node.my_lines, node.their_lines)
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
            if self.moves[cell].lower >= score:
                enough -= 1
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
