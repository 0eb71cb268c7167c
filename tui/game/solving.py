"""One sitting at one puzzle."""

from typing import Literal

from engine.errors import RuleError
from engine.puzzles.puzzle import Ruling, rule_on, solution_line
from engine.rules.game import State
from engine.rules.notation import replay
from engine.search.budget import Budget
from storage.attempts import Attempt
from tui.game.training import Task, Training

Stage = Literal["solving", "later", "wrong", "solved", "shown"]


class Solving:
    """`later` and `wrong` show a line on the board, until `try_again` takes it back."""

    def __init__(self, task: Task, training: Training) -> None:
        self.task, self._training = task, training
        self.side = task.puzzle.position.turn
        self.moves = list(task.puzzle.moves)
        """All that is on the board."""
        self.stage: Stage = "solving"
        self.tried: int | None = None
        self.ruling: Ruling | None = None
        """On the move that was tried last."""
        self.to_show: list[int] = []
        """The moves that follow from it, and are not on the board yet."""
        self._sound_moves = len(self.moves)
        self._attempt = training.begin(task)
        self._has_slipped = task.earlier is not None
        self.counts = not (self._attempt.solved or self._attempt.shown)
        """A puzzle counts once a day, and not after its answer was shown."""

    @property
    def position(self) -> State:
        return replay(self.task.puzzle.board, self.moves)[-1]

    @property
    def within(self) -> int:
        """What is left of the puzzle's count, at the last position that the solver stood at."""
        return self.task.puzzle.within - (self._sound_moves - len(self.task.puzzle.moves))

    @property
    def is_over(self) -> bool:
        return self.stage in ("solved", "shown")

    @property
    def has_gone_astray(self) -> bool:
        return self.stage in ("later", "wrong")

    @property
    def would_lose_the_day(self) -> bool:
        """Whether giving up now would keep today out of the streak."""
        return self.task.source == "daily" and self.counts and not self.is_over

    def judge(self, cell: int, budget: Budget) -> Ruling:
        """Any thread may call this; `play` takes the result."""
        if self.stage != "solving":
            raise RuleError("the puzzle is over" if self.is_over else "first try again")
        return rule_on(self.position, cell, self.task.puzzle.goal, self.within, budget)

    def play(self, cell: int, ruling: Ruling) -> None:
        self.moves.append(cell)
        self.tried, self.ruling, self.to_show = cell, ruling, list(ruling.line)
        if ruling.verdict != "right":
            self.stage = ruling.verdict
            if ruling.verdict == "wrong":
                self._slip()
        elif ruling.line:
            self._sound_moves += 2
        else:
            self.stage = "solved"
            self._end(self._attempt._replace(solved=True, first_try=not self._has_slipped))

    def show_next(self) -> None:
        self.moves.append(self.to_show.pop(0))

    def step(self, by: int) -> None:
        """Back or on through the answer, once the puzzle is over."""
        if by > 0 and self.to_show:
            self.show_next()
        elif by < 0 and len(self.moves) > len(self.task.puzzle.moves):
            self.to_show.insert(0, self.moves.pop())

    def try_again(self) -> None:
        if self.has_gone_astray:
            del self.moves[self._sound_moves :]
            self.stage, self.to_show, self.ruling = "solving", [], None

    def answer(self, budget: Budget) -> list[int]:
        """Any thread may call this; `give_up` takes the result."""
        return solution_line(self.task.puzzle, budget)

    def give_up(self, answer: list[int]) -> None:
        if not self.is_over:
            self._slip()
            self._end(self._attempt._replace(shown=True))
        self.moves, self.to_show, self.stage = list(self.task.puzzle.moves), list(answer), "shown"

    def _end(self, attempt: Attempt) -> None:
        if self.counts:
            self._training.record(attempt)

    def _slip(self) -> None:
        if not self._has_slipped:
            self._has_slipped = True
            self._training.record(self._attempt)
