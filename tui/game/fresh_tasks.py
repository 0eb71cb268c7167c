"""New puzzles for one player, which get harder as they are solved."""

from contextlib import suppress

from engine.games import kind_of
from engine.ideas.idea import Idea
from engine.puzzles.fresh import graded_puzzle, grades_of
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.themed import puzzle_about
from engine.rules.game import Rules
from engine.search.budget import Budget
from storage.errors import DatabaseError
from tui.game.progress import Logbook
from tui.game.tasks import Task


class FreshTasks:
    def __init__(self, logbook: Logbook, seed: float, board: Rules) -> None:
        self._logbook, self._seed, self._usual_board = logbook, seed, board
        self.chosen_board: Rules | None = None
        self.chosen_grade: int | None = None
        self.given = 0
        """The number of puzzles that have been given so far."""
        self._ready: dict[tuple[int, int, Rules], Puzzle] = {}
        self._shares: dict[Rules, float] = {}

    @property
    def is_chosen(self) -> bool:
        """Whether the player has asked for a certain board or grade."""
        return self.chosen_board is not None or self.chosen_grade is not None

    def next_task(self, budget: Budget) -> Task:
        grade = self.grade
        puzzle = self._puzzle(grade, budget)
        self.given += 1
        return Task(puzzle, "fresh", f"{grade} {self._board.name}")

    def task_about(self, idea: Idea, budget: Budget) -> Task:
        """Return a puzzle on one idea, or raise a RuleError if the idea is too rare to be found."""
        board = kind_of(self._usual_board).course.board
        puzzle = puzzle_about(idea, board, (self._seed, self.given), budget)
        self.given += 1
        return Task(puzzle, "fresh", idea.name)

    def prepare(self, budget: Budget) -> None:
        """Make every puzzle that may come next: one grade harder, the same, and one easier."""
        grades = sorted(grades_of(self._board))
        place = grades.index(self.grade)
        near = grades[max(0, place - 1) : place + 2]
        for grade in reversed(near) if self.chosen_grade is None else [self.grade]:
            self._puzzle(grade, budget)

    @property
    def grade(self) -> int:
        """The grade of the next puzzle.

        Unless one was chosen, it starts from the player's place on this game's ladder. It goes up
        for each of its puzzles that was right at the first try, and down for each miss.
        """
        board = self._board
        grades = sorted(grades_of(board))
        if (chosen := self.chosen_grade) is not None:
            return min(grades, key=lambda each: (abs(each - chosen), -each))
        place = int(self._share_of_the_ladder(board) * (len(grades) - 1))
        for attempt in self._logbook.attempts:
            if attempt.source == "fresh" and attempt.key.endswith(f" {board.name}"):
                place = max(0, min(place + (1 if attempt.first_try else -1), len(grades) - 1))
        return grades[place]

    @property
    def _board(self) -> Rules:
        """The board of the puzzles. A board that has none borrows those of its lessons."""
        board = self.chosen_board or self._usual_board
        return board if grades_of(board) else kind_of(board).course.board

    def _puzzle(self, grade: int, budget: Budget) -> Puzzle:
        """Return the next puzzle of a grade. It is the same if it was made ahead of time."""
        key = self.given, grade, self._board
        if key not in self._ready:
            seed = self._seed, (self.given, grade)
            self._ready[key] = graded_puzzle(grade, seed, budget, self._board)
        return self._ready[key]

    def _share_of_the_ladder(self, board: Rules) -> float:
        if board not in self._shares:
            self._shares[board] = 0.0
            store, player = self._logbook.store, self._logbook.player
            with suppress(DatabaseError):
                rated = store.totals().of(player).rated(board)
                ladder = store.statistics.career(player or "", board, rated).ladder
                self._shares[board] = ladder.place / len(ladder.rungs)
        return self._shares[board]
