"""The questions that the rest of the program asks of the search."""

from functools import cache, lru_cache
from typing import NamedTuple

from engine.games import kind_of
from engine.rules.game import Rules, State
from engine.search.alphabeta import Table
from engine.search.analysis import Analysis, Bounds, Value
from engine.search.budget import Budget
from engine.search.root import Root, all_questions
from engine.search.schedule import Question, answer, outlook_of


class Advice(NamedTuple):
    """The best moves, most promising first. If none is proven best, those that look best."""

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
        root = self.root(position, budget)
        root.ask_position(all_questions)
        return root.bounds.value(position)

    def analyse(self, position: State, budget: Budget | None = None) -> Analysis:
        """The value of the position and of every move."""
        return self.ask(position, "every move", budget).analysis

    def analyse_for_best_move(self, position: State, budget: Budget | None = None) -> Analysis:
        """The value of the position, and only as much of its moves as finds one of the best."""
        return self.ask(position, "value and a best move", budget).analysis

    def advise(self, position: State, budget: Budget | None = None) -> Advice:
        """The best moves of an unfinished game or, where time runs out, the likeliest."""
        return self.ask(position, "all best moves", budget)

    def ask(self, position: State, question: Question, budget: Budget | None = None) -> Advice:
        if position.result:
            return Advice([], True, Analysis(position, Bounds(0, 0), {}))
        root = self.root(position, budget)
        estimate = answer(root, question)
        analysis = root.analysis()
        outlook = outlook_of(analysis, estimate.score) if estimate.ranking else None
        if not analysis.best_moves:
            count = None if question == "moves to choose from" else 1
            return Advice(estimate.about_as_good[:count], False, analysis, outlook)
        best = [cell for cell in root.moves if cell in analysis.best_moves]
        is_lost = analysis.bounds.upper < 0
        return Advice(most_stubborn(position, best) if is_lost else best, True, analysis, outlook)

    def root(self, position: State, budget: Budget | None) -> Root:
        if position.board != self.board:
            raise ValueError(f"a solver for {self.board.name} was given {position.board.name}")
        return Root(position, kind_of(self.board).search, self.table, budget or Budget())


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
