"""Which puzzle comes next for one player."""

from contextlib import suppress

from engine.errors import RuleError
from engine.puzzles.lessons import Lesson, lessons_for
from engine.review.explanation import Cause
from engine.rules.game import Rules, Side
from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.rows import Game
from tui.game.fresh_tasks import FreshTasks
from tui.game.own_tasks import OwnTasks
from tui.game.progress import Logbook
from tui.game.session import Session
from tui.game.tasks import Task


class Training:
    """The source of one player's puzzles. If the database cannot be read, it gives fresh ones."""

    def __init__(self, logbook: Logbook, seed: float = 0, board: Rules = STANDARD) -> None:
        """`board` is the game whose mistakes and puzzles are given."""
        self.logbook, self._board = logbook, board
        self.own, self.fresh = OwnTasks(logbook, board), FreshTasks(logbook, seed, board)
        self.weakness: Cause | None = None
        """If this is set, only puzzles on that cause of mistakes come."""
        self._course: list[Task] = []
        """The tasks that come next: the rest of the lessons, or of one game's key moments."""

    def choose(self, board: Rules | None, grade: int | None) -> None:
        """From now on give only fresh puzzles of this board or grade, unless both are None."""
        self.fresh.chosen_board, self.fresh.chosen_grade = board, grade
        self._course = []

    def start_lesson(self, first: Lesson) -> None:
        """Queue this lesson, then the game's later lessons, and then the game's puzzles."""
        lessons = lessons_for(first.board)
        self.choose(first.board, None)
        self._course = [
            Task(puzzle, "lesson", lesson.key(step), None, lesson, step)
            for lesson in lessons[lessons.index(first) :]
            for step, puzzle in enumerate(lesson.steps)
        ]

    def ask_again(self, task: Task) -> None:
        """Put a question that was failed at the end of its lesson, turned round, but only once."""
        turned = task.puzzle.turned(task.puzzle.board.symmetries[-1])
        again = task._replace(puzzle=turned, is_a_repeat=True)
        if task.lesson and not task.is_a_repeat and again not in self._course:
            self._course.insert(sum(each.lesson == task.lesson for each in self._course), again)

    def ends_a_lesson(self, task: Task) -> bool:
        return bool(task.lesson) and all(each.lesson != task.lesson for each in self._course)

    def next_task(self, budget: Budget) -> Task:
        """Return the next step of a lesson, else a mistake that is due, else a fresh puzzle."""
        if self._course:
            return self._course.pop(0)
        if not self.fresh.is_chosen:
            with suppress(DatabaseError):
                self.own.judge_quick_games(budget)
                if not (self.own.given or self.fresh.given):  # Only the first puzzle waits so long.
                    self.own.judge_a_recent_long_game(budget)
                if task := self.own.next_task(budget, self.weakness):
                    return task
        if self.weakness:
            with suppress(RuleError):
                return self.fresh.task_about(self.weakness.to_learn(self._board), budget)
        return self.fresh.next_task(budget)

    def task_from(self, game: Game, budget: Budget) -> Task:
        """Queue the player's slips in a game, and return the next task."""
        self._course = self.own.tasks_in(game, budget)
        return self.next_task(budget)

    def prepare(self, budget: Budget) -> None:
        """While one puzzle is being solved, make whichever fresh one may come next."""
        if len(self._course) < 2 and not self.weakness:
            self.fresh.prepare(budget)


def logbook_in(session: Session) -> Logbook:
    return Logbook(session.store, session.options.player, keep=session.keeper.keep_attempt)


def training_in(session: Session, board: Rules | None = None) -> Training:
    """Return the player's training in one game, which by default is the game in play."""
    return Training(logbook_in(session), session.rng.random(), board or session.match.board)


def training_for(session: Session, game: Game, side: Side) -> Training:
    """Return the training of one side of a game. It records nothing unless that is a player's."""
    seat = game.match.seat(side)
    keep = session.keeper.keep_attempt if game.id and seat.kind == "player" else lambda _: None
    logbook = Logbook(session.store, seat.persons_name, keep=keep)
    return Training(logbook, session.rng.random(), game.match.board)
