"""How a player is getting on with puzzles and lessons: what they have tried, and what is due."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from engine.games import kind_of
from engine.puzzles.lessons import Lesson, lessons_for
from engine.puzzles.schedule import DAY, next_due, streak
from engine.review.explanation import Cause
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from storage.attempts import Attempt
from storage.errors import DatabaseError
from storage.mistakes import Pattern
from storage.store import Store

MOST_WEAKNESSES = 3


def local_now() -> datetime:
    return datetime.now(UTC).astimezone()


class Weakness(NamedTuple):
    cause: Cause
    times: int


class Progress(NamedTuple):
    tried: int = 0
    solved: int = 0
    due: int = 0
    streak: int = 0
    today: Attempt | None = None
    """Today's attempt at the daily puzzle, or the better attempt if both puzzles were tried."""
    weaknesses: tuple[Weakness, ...] = ()
    """The commonest causes of mistakes. They are counted only if a board was given."""
    steps: frozenset[str] = frozenset()
    """The keys of the lessons' positions that have been solved."""

    @property
    def commonest(self) -> Cause | None:
        return self.weaknesses[0].cause if self.weaknesses else None

    def steps_done(self, lesson: Lesson) -> int:
        return sum(lesson.key(step + 1) in self.steps for step in range(lesson.last_step))

    def first_lesson(self, board: Rules) -> Lesson | None:
        """Return a game's first lesson, unless the player has begun it."""
        lesson = lessons_for(board)[0]
        return None if self.steps_done(lesson) else lesson

    def next_lesson(self, board: Rules) -> Lesson | None:
        waiting = (each for each in lessons_for(board) if self.steps_done(each) < each.last_step)
        return next(waiting, None)


class Logbook:
    """The attempts of one player, or of everyone if `player` is None.

    If the database cannot be read, it starts empty.
    """

    def __init__(
        self,
        store: Store,
        player: str | None,
        now: Callable[[], datetime] = local_now,
        keep: Callable[[Attempt], None] | None = None,
    ) -> None:
        """`keep` saves an attempt. Without it, each goes straight to the store."""
        self.store, self.player, self.now = store, player, now
        self._keep = keep or (lambda attempt: store.save([attempt]))
        self.attempts: list[Attempt] = []
        with suppress(DatabaseError):
            self.attempts = store.attempts.of(player)

    @property
    def today(self) -> date:
        return self.now().date()

    def record(self, attempt: Attempt) -> None:
        begun = attempt._replace(solved=False, shown=False)
        if attempt != begun and begun in self.attempts:
            self.attempts.remove(begun)
        self.attempts.append(attempt)
        self._keep(attempt)

    def todays_attempt(self, *keys: str) -> Attempt | None:
        today = self.today
        todays = [each for each in self.attempts if each.key in keys and each.day == today]
        return max(todays, key=lambda each: (each.solved, each.at), default=None)

    def progress(self, board: Rules | None = None) -> Progress:
        """Return the player's progress. With a board, only the mistakes made on it are counted."""
        schedule = []
        with suppress(DatabaseError):
            schedule = self._schedule(board)
        weaknesses = _weaknesses([pattern for pattern, _ in schedule], board) if board else ()
        due = sum(day <= self.today for _, day in schedule if day)
        return self.attempts_so_far()._replace(due=due, weaknesses=weaknesses)

    def attempts_so_far(self) -> Progress:
        """Return the progress in puzzles and lessons, without looking at the mistakes."""
        attempts, today = [each for each in self.attempts if each.source != "lesson"], self.today
        days = {each.day for each in attempts if each.source == "daily" and each.solved}
        return Progress(
            tried=len(attempts),
            solved=sum(each.solved for each in attempts),
            streak=streak(days, today),
            today=self.todays_attempt(today.isoformat(), f"{today} {STANDARD.name}"),
            steps=frozenset(
                each.key for each in self.attempts if each.source == "lesson" and each.solved
            ),
        )

    def due(self, board: Rules | None = None) -> list[Pattern]:
        """Return the mistakes that are due for practice, the latest first."""
        return [pattern for pattern, day in self._schedule(board) if day and day <= self.today]

    def _schedule(self, board: Rules | None) -> list[tuple[Pattern, date | None]]:
        """Return each of the player's mistakes with the day on which it is next due.

        Only attempts since the mistake was last made count, so making it again brings it back.
        """
        if self.player is None:
            everyone = (
                Logbook(self.store, name, self.now) for name in self.store.mistakes.makers()
            )
            return [each for logbook in everyone for each in logbook._schedule(board)]
        by_shape = defaultdict(list)
        for attempt in self.attempts:
            by_shape[attempt.key].append(attempt)

        def due(pattern: Pattern) -> date | None:
            is_dated_wrong = pattern.last_made > self.now() + DAY  # By a clock that was ahead.
            since = (
                each
                for each in by_shape[pattern.shape]
                if is_dated_wrong or each.at >= pattern.last_made
            )
            return next_due(((each.day, each.first_try) for each in since), self.today)

        return [(each, due(each)) for each in self.store.mistakes.patterns(self.player, board)]


def _weaknesses(patterns: list[Pattern], board: Rules) -> tuple[Weakness, ...]:
    """Count the mistakes by their cause. Causes that have the same words are one."""
    times, causes = Counter[str](), dict[str, Cause]()
    for pattern in patterns:
        verb, _, idea = str(pattern.cause).partition(" ")
        if idea in kind_of(board).ideas.dangers:
            words = Cause(verb, idea).words(board)
            causes.setdefault(words, Cause(verb, idea))
            times[words] += pattern.times
    return tuple(Weakness(causes[words], n) for words, n in times.most_common(MOST_WEAKNESSES))
