"""A task, which is a puzzle together with where it came from. The daily ones are made here."""

from datetime import date
from typing import NamedTuple

from engine.games import kind_of
from engine.puzzles.fresh import puzzle_of_the_day
from engine.puzzles.lessons import Lesson
from engine.puzzles.puzzle import Puzzle
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget
from storage.attempts import Attempt, Source
from tui.game.progress import Logbook


class Task(NamedTuple):
    puzzle: Puzzle
    source: Source
    key: str
    earlier: Attempt | None = None
    """Today's earlier attempt at the puzzle. It is continued, so a puzzle counts once a day."""
    lesson: Lesson | None = None
    step: int = 0
    """The task's place in its lesson, whose example is step 0."""
    is_a_repeat: bool = False

    @property
    def is_example(self) -> bool:
        return self.lesson is not None and not self.step

    @property
    def is_the_classic_daily(self) -> bool:
        return self.source == "daily" and self.key.endswith(STANDARD.name)

    def attempt_in(self, logbook: Logbook) -> Attempt:
        """Return today's earlier attempt at this task, or else a new one."""
        if self.earlier:
            return self.earlier
        now = logbook.now().replace(microsecond=0)
        day = date.fromisoformat(self.key.split()[0]) if self.source == "daily" else now.date()
        return Attempt(now, day, self.source, self.key, False, False, logbook.player or "")


def todays_task(logbook: Logbook, budget: Budget, is_classic: bool = False) -> Task:
    """Return today's puzzle: the general one, or the one on 3×3. Either keeps the streak."""
    today = logbook.today
    key = f"{today} {STANDARD.name}" if is_classic else today.isoformat()
    puzzle = puzzle_of_the_day(today, STANDARD if is_classic else None, budget)
    return Task(puzzle, "daily", key, logbook.todays_attempt(key))


def wants_classic(board: Rules, shown: Task | None = None) -> bool:
    """Return whether to give the daily puzzle on 3×3 rather than the general one.

    If one of them is shown, the other comes next. Otherwise the player's game decides.
    """
    if shown and shown.source == "daily":
        return not shown.is_the_classic_daily
    return kind_of(board).is_familiar
