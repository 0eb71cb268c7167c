"""One player's puzzles: which comes next, and how they are getting on."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from engine.games import kind_of
from engine.ideas.idea import Idea
from engine.puzzles.fresh import GRADES, graded_puzzle, grades_of, puzzle_of_the_day
from engine.puzzles.lessons import Lesson, lessons_for
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.schedule import DAY, next_due, streak
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget
from storage.attempts import Attempt, Source
from storage.errors import DatabaseError
from storage.mistakes import Pattern, commonest_ideas
from storage.rows import Game
from storage.store import Store
from tui.game.session import Session

SECONDS_TO_LOOK_FOR_MISTAKES = 0.3
"""The time spent judging games before the next puzzle. The rest are judged while it is solved."""
LATEST_GAMES = 20


def local_now() -> datetime:
    return datetime.now(UTC).astimezone()


class Task(NamedTuple):
    puzzle: Puzzle
    source: Source
    key: str
    earlier: Attempt | None = None
    """Today's earlier attempt at the puzzle. It is continued, so a puzzle counts once a day."""
    lesson: Lesson | None = None
    step: int = 0
    """The task's place in its lesson, whose example is step 0."""
    trouble: DatabaseError | None = None
    """The error that kept the requested puzzle from being read, if this one stands in for it."""

    @property
    def is_example(self) -> bool:
        return self.lesson is not None and not self.step

    @property
    def is_the_classic_daily(self) -> bool:
        return self.source == "daily" and self.key.endswith(STANDARD.name)

    @property
    def ends_a_lesson(self) -> bool:
        return self.lesson is not None and self.step == self.lesson.last_step


class Progress(NamedTuple):
    tried: int = 0
    solved: int = 0
    due: int = 0
    streak: int = 0
    today: Attempt | None = None
    """Today's attempt at the daily puzzle, or the better attempt if both puzzles were tried."""
    commonest: Mapping[str, str] = {}
    """The name of the idea that was missed most often, by the name of each board."""
    steps: frozenset[str] = frozenset()
    """The keys of the lessons' positions that have been solved."""

    def most_missed(self, board: Rules) -> Idea | None:
        return kind_of(board).ideas.get(self.commonest.get(board.name, ""))

    def steps_done(self, lesson: Lesson) -> int:
        return sum(lesson.key(step + 1) in self.steps for step in range(lesson.last_step))

    def next_lesson(self, board: Rules) -> Lesson | None:
        waiting = (each for each in lessons_for(board) if self.steps_done(each) < each.last_step)
        return next(waiting, None)


class Training:
    """The source of one player's puzzles, or of everyone's if `player` is None.

    If the database cannot be read, it still gives fresh puzzles.
    """

    def __init__(
        self,
        store: Store,
        player: str | None,
        seed: float = 0,
        now: Callable[[], datetime] = local_now,
        keep: Callable[[Attempt], None] | None = None,
    ) -> None:
        """`keep` saves an attempt. Without it, each goes straight to the store."""
        self._keep = keep or (lambda attempt: store.save([attempt]))
        self._store, self.player, self._seed, self._now = store, player, seed, now
        self.chosen_board: Rules | None = None
        self.chosen_grade: int | None = None
        """The chosen board and grade. If either is set, only fresh puzzles of that kind come."""
        self._course: list[Task] = []
        """The remaining tasks of the lessons that were begun."""
        self._fresh_so_far = 0
        self._ready: dict[tuple[int, int, Rules | None], Puzzle] = {}
        self._seen: set[str] = set()
        self._attempts: list[Attempt] = []
        with suppress(DatabaseError):
            self._attempts = store.attempts.of(player)

    @property
    def today(self) -> date:
        return self._now().date()

    def choose(self, board: Rules | None, grade: int | None) -> None:
        self.chosen_board, self.chosen_grade, self._course = board, grade, []

    def start_lesson(self, first: Lesson) -> None:
        """Queue this lesson, then the game's later lessons, and then the game's puzzles."""
        lessons = lessons_for(first.board)
        self.choose(first.board, None)
        self._course = [
            Task(puzzle, "lesson", lesson.key(step), None, lesson, step)
            for lesson in lessons[lessons.index(first) :]
            for step, puzzle in enumerate(lesson.steps)
        ]

    def next_task(self, budget: Budget) -> Task:
        """Return the next step of a lesson, else a mistake that is due, else a fresh puzzle.

        A mistake that the player skips is not offered again in this sitting.
        """
        if self._course:
            return self._course.pop(0)
        if self.chosen_board is None and self.chosen_grade is None:
            with budget.at_most(SECONDS_TO_LOOK_FOR_MISTAKES):
                self.judge_waiting_games(budget)
            with suppress(DatabaseError):
                for task in self.due_tasks(but=self._seen):
                    self._seen.add(task.key)
                    return task
        puzzle = self._fresh(self.grade, budget)
        self._fresh_so_far += 1
        return Task(puzzle, "fresh", str(self.grade))

    def prepare(self, budget: Budget) -> None:
        """While one puzzle is being solved, make whichever fresh one may come next."""
        steps = (1, 0, -1) if self.chosen_grade is None else (0,)
        for step in steps if len(self._course) < 2 else ():
            self._fresh(self._nearest(self.grade + step), budget)

    def _fresh(self, grade: int, budget: Budget) -> Puzzle:
        """Return the next fresh puzzle of a grade. It is the same if it was made ahead of time."""
        key = number, _, board = self._fresh_so_far, grade, self.chosen_board
        if key not in self._ready:
            self._ready[key] = graded_puzzle(grade, (self._seed, (number, grade)), budget, board)
        return self._ready[key]

    def todays_task(self, budget: Budget, is_classic: bool = False) -> Task:
        """Return today's puzzle: the general one, or the one on 3×3. Either keeps the streak."""
        today = self.today
        key = f"{today} {STANDARD.name}" if is_classic else today.isoformat()
        puzzle = puzzle_of_the_day(today, STANDARD if is_classic else None, budget)
        return Task(puzzle, "daily", key, self._todays_attempt(key))

    def _todays_attempt(self, *keys: str) -> Attempt | None:
        today = self.today
        todays = [each for each in self._attempts if each.key in keys and each.day == today]
        return max(todays, key=lambda each: (each.solved, each.at), default=None)

    def task_from(self, game: Game, budget: Budget) -> Task:
        """Return the loser's last mistake in a game, unrotated, or else the next task."""
        trouble = None
        try:
            self._store.judgements.judge(game, budget)
            for shape, puzzle in self._store.mistakes.of_game(game):
                if puzzle.position.turn != game.match.result:
                    self._seen.add(shape)
                    is_due = any(each.shape == shape for each in self._due(self._schedule()))
                    return Task(
                        puzzle, "mine", shape, None if is_due else self._todays_attempt(shape)
                    )
        except DatabaseError as error:
            trouble = error
        return self.next_task(budget)._replace(trouble=trouble)

    def due_tasks(self, but: Collection[str] = ()) -> Iterator[Task]:
        """Yield the player's mistakes that are due for practice.

        Each is rotated or flipped, differently each time, so that its cell cannot be memorised.
        """
        for pattern in self._due(self._schedule()):
            if pattern.shape in but:
                continue
            if puzzle := self._store.mistakes.puzzle(self.player, pattern.shape):
                turned = [puzzle.turned(symmetry) for symmetry in puzzle.board.symmetries]
                others = [each for each in turned if each.position != puzzle.position] or turned
                times = sum(attempt.key == pattern.shape for attempt in self._attempts)
                yield Task(others[times % len(others)], "mine", pattern.shape)

    def judge_waiting_games(self, budget: Budget, only_3x3: bool = False) -> int:
        """Judge waiting games while the budget lasts, and return how many were judged."""
        count = 0
        with suppress(DatabaseError):
            while judged := self._store.judgements.judge_newest(self.player, budget, only_3x3):
                count += judged
        return count

    @property
    def grade(self) -> int:
        """The grade of the next fresh puzzle.

        Unless one was chosen, it goes up by one for each fresh puzzle that was right at the first
        try, and down by one for each miss.
        """
        grade = 0
        for attempt in self._attempts:
            if attempt.source == "fresh":
                grade = max(0, min(grade + (1 if attempt.first_try else -1), len(GRADES) - 1))
        return self._nearest(grade if self.chosen_grade is None else self.chosen_grade)

    def _nearest(self, grade: int) -> int:
        """Return the nearest grade that the chosen board has."""
        return min(grades_of(self.chosen_board), key=lambda each: (abs(each - grade), -each))

    def begin(self, task: Task) -> Attempt:
        if task.earlier:
            return task.earlier
        now = self._now().replace(microsecond=0)
        day = date.fromisoformat(task.key.split()[0]) if task.source == "daily" else now.date()
        return Attempt(now, day, task.source, task.key, False, False, self.player or "")

    def record(self, attempt: Attempt) -> None:
        begun = attempt._replace(solved=False, shown=False)
        if attempt != begun and begun in self._attempts:
            self._attempts.remove(begun)
        self._attempts.append(attempt)
        self._keep(attempt)

    def progress(self) -> Progress:
        attempts = [each for each in self._attempts if each.source != "lesson"]
        today, schedule = self.today, []
        with suppress(DatabaseError):
            schedule = self._schedule()
        days = {each.day for each in attempts if each.source == "daily" and each.solved}
        return Progress(
            tried=len(attempts),
            solved=sum(each.solved for each in attempts),
            due=len(self._due(schedule)),
            streak=streak(days, today),
            today=self._todays_attempt(today.isoformat(), f"{today} {STANDARD.name}"),
            commonest=commonest_ideas([pattern for pattern, _ in schedule]),
            steps=frozenset(
                each.key for each in self._attempts if each.source == "lesson" and each.solved
            ),
        )

    def judge_latest_games(self, budget: Budget) -> int:
        """Judge the latest games, so that today's progress has their mistakes. Return how many."""
        with suppress(DatabaseError):
            return self._store.judgements.judge_newest(self.player, budget, batch=LATEST_GAMES)
        return 0

    def _due(self, schedule: list[tuple[Pattern, date | None]]) -> list[Pattern]:
        return [pattern for pattern, due in schedule if due is not None and due <= self.today]

    def _schedule(self) -> list[tuple[Pattern, date | None]]:
        """Return each of the player's mistakes with the day on which it is next due.

        Only attempts since the mistake was last made count, so making it again brings it back.
        """
        if self.player is None:
            names = self._store.mistakes.makers()
            everyone = (Training(self._store, name, now=self._now) for name in names)
            return [each for training in everyone for each in training._schedule()]
        by_shape = defaultdict(list)
        for attempt in self._attempts:
            by_shape[attempt.key].append(attempt)

        def due(pattern: Pattern) -> date | None:
            is_dated_wrong = pattern.last_made > self._now() + DAY  # By a clock that was ahead.
            since = (
                each
                for each in by_shape[pattern.shape]
                if is_dated_wrong or each.at >= pattern.last_made
            )
            return next_due(((each.day, each.first_try) for each in since), self.today)

        return [(each, due(each)) for each in self._store.mistakes.patterns(self.player)]


def training_in(session: Session, after: Game | None = None) -> Training:
    """Return the player's training or, after a lost game, the loser's.

    The loser may be the second of two people.
    """
    loser = after and after.match.loser and after.match.seat(after.match.loser)
    player = loser.name if loser and loser.kind == "player" else session.options.player
    return Training(session.store, player, session.rng.random(), keep=session.keeper.keep_attempt)


def training_so_far(session: Session) -> Training:
    """Give the player's training for reading its progress, which draws on no random numbers."""
    return Training(session.store, session.options.player)


def wants_classic(session: Session, shown: Task | None = None) -> bool:
    """Return whether to give the daily puzzle on 3×3 rather than the general one.

    If one of them is shown, the other comes next. Otherwise the game in play decides.
    """
    if shown and shown.source == "daily":
        return not shown.is_the_classic_daily
    return kind_of(session.match.board).is_familiar
