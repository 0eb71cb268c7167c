"""One sitting at one puzzle: the moves that are tried, the hints, and what is recorded."""

from typing import Literal, NamedTuple

from engine.coach.reasons import Reason, point_of
from engine.errors import RuleError
from engine.ideas.idea import Idea
from engine.puzzles.puzzle import Puzzle, Ruling, rule_on, solution_line
from engine.review.explanation import why_better
from engine.rules.game import State
from engine.rules.notation import replay
from engine.search.budget import Budget
from storage.attempts import Attempt
from tui.game.tasks import Task
from tui.game.training import Training

Stage = Literal["example", "solving", "later", "wrong", "solved", "shown"]


class Clue(NamedTuple):
    idea: Idea | None
    cells: int
    """The cells to look at, as a bit mask. It is 0 in a hint that only names the idea."""


class Solving:
    """The state of one puzzle while it is being solved.

    The stages `later` and `wrong` show a line on the board, until `try_again` takes it back.
    """

    def __init__(self, task: Task, training: Training) -> None:
        self.task, self._training = task, training
        self.side = task.puzzle.position.turn
        self.moves = list(task.puzzle.moves)
        """All the moves on the board, including those that set the puzzle up."""
        self.stage: Stage = "solving"
        self.tried: int | None = None
        self.ruling: Ruling | None = None
        """The ruling on the move that was tried last."""
        self.to_show: list[int] = []
        """The moves that follow from the last try or the answer, and are not on the board yet."""
        self._sound_moves = len(self.moves)
        self._attempt = task.attempt_in(training.logbook)
        self._has_slipped = task.earlier is not None
        self.counts = not (self._attempt.solved or self._attempt.shown)
        """Whether the result is recorded.

        A puzzle counts once a day, and not after its answer was shown.
        """
        self.clue: Clue | None = None
        if task.is_example:
            self.stage, self.to_show = "example", [task.puzzle.solutions[0]]

    @property
    def position(self) -> State:
        return replay(self.task.puzzle.board, self.moves)[-1]

    @property
    def puzzle(self) -> Puzzle:
        """The rest of the puzzle, from the position after the last right move and its reply."""
        rest, moves = self.task.puzzle, (*self.moves, *self.to_show)
        for ply in range(len(rest.moves), self._sound_moves, 2):
            rest = rest.after(*moves[ply : ply + 2])
        return rest

    @property
    def point(self) -> Reason | None:
        """The reason for the last move on the board, or None if that move set the puzzle up."""
        first = self.task.puzzle
        if len(self.moves) == len(first.moves):
            return None
        return self.point_at(len(self.moves) - 1)

    def point_at(self, ply: int) -> Reason | None:
        """Return the reason for a move that was made, or is about to be shown.

        For the first move of the solution, the puzzle's own idea is preferred.
        """
        moves, theme = [*self.moves, *self.to_show], self.task.puzzle.theme
        before = replay(self.task.puzzle.board, moves[:ply])[-1]
        is_first = ply == len(self.task.puzzle.moves)
        if theme and is_first and (fact := theme.in_move(before, moves[ply])):
            return Reason(*fact, theme)
        slip = self.task.puzzle.slip
        if is_first and slip and self.task.puzzle.goal == "better":
            is_known = moves[ply] == slip.comment.better
            comment = slip.comment if is_known else slip.comment._replace(better_line=(moves[ply],))
            if comment.verdict == "mistake":
                return why_better(before, slip.played, comment)
        return point_of(before, moves[ply])

    @property
    def is_over(self) -> bool:
        return self.stage in ("example", "solved", "shown")

    @property
    def ends_a_lesson(self) -> bool:
        return self._training.ends_a_lesson(self.task)

    @property
    def has_gone_astray(self) -> bool:
        return self.stage in ("later", "wrong")

    @property
    def would_lose_the_day(self) -> bool:
        """Whether giving up now would keep today out of the streak."""
        return self.task.source == "daily" and self.counts and not self.is_over

    def judge(self, cell: int, budget: Budget) -> Ruling:
        """Rule on a move, for `play` to apply. Any thread may call this."""
        self._expect_a_question()
        if self.stage != "solving":
            raise RuleError("first try again")
        return rule_on(self.puzzle, cell, budget)

    def _expect_a_question(self) -> None:
        if self.is_over:
            is_example = self.stage == "example"
            raise RuleError("this is only an example" if is_example else "the puzzle is over")

    def play(self, cell: int, ruling: Ruling) -> None:
        self.moves.append(cell)
        self.tried, self.ruling, self.to_show = cell, ruling, list(ruling.line)
        if ruling.verdict != "right":
            self.stage = ruling.verdict
            if ruling.verdict == "wrong":
                self._slip()
                self._training.ask_again(self.task)
        elif ruling.line:
            self._sound_moves, self.clue = self._sound_moves + 2, None
        else:
            self.stage = "solved"
            self._end(self._attempt._replace(solved=True, first_try=not self._has_slipped))

    def show_next(self) -> None:
        self.moves.append(self.to_show.pop(0))

    def step(self, by: int) -> None:
        """Step back or forward through the answer, once the puzzle is over."""
        if by > 0 and self.to_show:
            self.show_next()
        elif by < 0 and len(self.moves) > len(self.task.puzzle.moves):
            self.to_show.insert(0, self.moves.pop())

    def try_again(self) -> None:
        if self.has_gone_astray:
            del self.moves[self._sound_moves :]
            self.stage, self.to_show, self.ruling = "solving", [], None

    def next_clue(self, budget: Budget) -> Clue:
        """Give the idea first, and next time where to look. Any thread may call this."""
        self._expect_a_question()
        puzzle = self.puzzle
        position, cell = puzzle.position, (puzzle.solutions or solution_line(puzzle, budget))[0]
        idea = puzzle._replace(solutions=(cell,)).idea
        if not (self.clue or puzzle.theme):
            return Clue(idea, 0)
        cols = position.board.cols
        its_row = (1 << cols) - 1 << cell - cell % cols
        fact = idea and idea.in_move(position, cell)
        return Clue(idea, fact.cells if fact else its_row)

    def accept_hint(self, clue: Clue) -> None:
        """Record a hint, after which the puzzle no longer counts as right at the first try."""
        self.clue = clue
        self._slip()

    def answer(self, budget: Budget) -> list[int]:
        """Find the rest of the solution, for `give_up` to show. Any thread may call this."""
        return solution_line(self.puzzle, budget)

    def give_up(self, answer: list[int]) -> None:
        if self.stage == "example":
            raise RuleError("this is an example, so there is nothing to find")
        if not self.is_over:
            self._slip()
            self._end(self._attempt._replace(shown=True))
            self._training.ask_again(self.task)
        self.moves, self.to_show, self.stage = list(self.puzzle.moves), list(answer), "shown"

    def _end(self, attempt: Attempt) -> None:
        if self.counts:
            self._training.logbook.record(attempt)

    def _slip(self) -> None:
        if not self._has_slipped:
            self._has_slipped = True
            self._training.logbook.record(self._attempt)
