"""One player's puzzles: which comes next, how they are getting on, and one sitting at one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

from engine.errors import RuleError
from engine.puzzles.fresh import GRADES, graded_puzzle, grades_of, puzzle_of_the_day
from engine.puzzles.puzzle import Puzzle, Ruling, rule_on, solution_line
from engine.puzzles.schedule import DAY, next_due, streak
from engine.rules.game import Rules, State
from engine.rules.notation import replay
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.puzzles import Attempt, Pattern, Source, commonest_kind
from storage.rows import Game
from storage.store import Store
from tui.game.session import Session

SECONDS_TO_LOOK_FOR_MISTAKES = 0.3
"""Before the next puzzle. The rest of the games are judged while it is being solved."""
LATEST_GAMES = 20
Stage = Literal["solving", "later", "wrong", "solved", "shown"]


def local_now() -> datetime:
    return datetime.now(UTC).astimezone()


class Task(NamedTuple):
    puzzle: Puzzle
    source: Source
    key: str
    earlier: Attempt | None = None
    """Today's attempt at it, which goes on, so that a puzzle counts once a day."""


class Progress(NamedTuple):
    tried: int = 0
    solved: int = 0
    due: int = 0
    streak: int = 0
    today: Attempt | None = None
    """At the daily puzzle."""
    commonest: tuple[str, int] | None = None
    """The kind of mistake, and how often it was made."""


class Training:
    """With the database in trouble, there are still fresh puzzles. `player` None is everyone."""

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
        """With either of these, only fresh puzzles of that kind come."""
        self._fresh_so_far = 0
        self._ready: dict[tuple[int, int, Rules | None], Puzzle] = {}
        self._seen: set[str] = set()
        self._attempts: list[Attempt] = []
        with suppress(DatabaseError):
            self._attempts = store.attempts.of(player)

    @property
    def today(self) -> date:
        return self._now().date()

    def next_task(self, budget: Budget) -> Task:
        """The player's own mistakes come first. One that is passed over waits until next time."""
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
        for step in (1, 0, -1) if self.chosen_grade is None else (0,):
            self._fresh(self._nearest(self.grade + step), budget)

    def _fresh(self, grade: int, budget: Budget) -> Puzzle:
        """It is the same puzzle whether or not it was made ahead of time."""
        key = number, _, board = self._fresh_so_far, grade, self.chosen_board
        if key not in self._ready:
            self._ready[key] = graded_puzzle(grade, (self._seed, (number, grade)), budget, board)
        return self._ready[key]

    def todays_task(self, budget: Budget) -> Task:
        key = self.today.isoformat()
        return Task(
            puzzle_of_the_day(self.today, budget=budget), "daily", key, self._todays_attempt(key)
        )

    def _todays_attempt(self, key: str) -> Attempt | None:
        todays = [each for each in self._attempts if (each.key, each.day) == (key, self.today)]
        return max(todays, key=lambda each: (each.solved, each.at), default=None)

    def task_from(self, game: Game, budget: Budget) -> Task:
        """The loser's last mistake, as it stood. If none can be proven, the next task."""
        with suppress(DatabaseError):
            self._store.judgements.judge(game, budget)
            for shape, puzzle in self._store.mistakes.of_game(game):
                if puzzle.position.turn != game.match.result:
                    self._seen.add(shape)
                    is_due = any(each.shape == shape for each in self._due(self._schedule()))
                    return Task(
                        puzzle, "mine", shape, None if is_due else self._todays_attempt(shape)
                    )
        return self.next_task(budget)

    def due_tasks(self, but: Collection[str] = ()) -> Iterator[Task]:
        """Each is turned or flipped, and differently each time, so that no cell is learned."""
        for pattern in self._due(self._schedule()):
            if pattern.shape in but:
                continue
            if puzzle := self._store.mistakes.puzzle(self.player, pattern.shape):
                turned = [puzzle.turned(symmetry) for symmetry in puzzle.board.symmetries]
                others = [each for each in turned if each.position != puzzle.position] or turned
                times = sum(attempt.key == pattern.shape for attempt in self._attempts)
                yield Task(others[times % len(others)], "mine", pattern.shape)

    def judge_waiting_games(self, budget: Budget, only_3x3: bool = False) -> int:
        """Work through the backlog while the budget lasts. Returns how many games were judged."""
        count = 0
        with suppress(DatabaseError):
            while judged := self._store.judgements.judge_newest(self.player, budget, only_3x3):
                count += judged
        return count

    @property
    def grade(self) -> int:
        """One up for each fresh puzzle that was right at the first try, one down for a miss."""
        grade = 0
        for attempt in self._attempts:
            if attempt.source == "fresh":
                grade = max(0, min(grade + (1 if attempt.first_try else -1), len(GRADES) - 1))
        return self._nearest(grade if self.chosen_grade is None else self.chosen_grade)

    def _nearest(self, grade: int) -> int:
        """Of those that the chosen board has."""
        return min(grades_of(self.chosen_board), key=lambda each: (abs(each - grade), -each))

    def begin(self, task: Task) -> Attempt:
        if task.earlier:
            return task.earlier
        now = self._now().replace(microsecond=0)
        day = date.fromisoformat(task.key) if task.source == "daily" else now.date()
        return Attempt(now, day, task.source, task.key, False, False, self.player or "")

    def record(self, attempt: Attempt) -> None:
        begun = attempt._replace(solved=False, shown=False)
        if attempt != begun and begun in self._attempts:
            self._attempts.remove(begun)
        self._attempts.append(attempt)
        self._keep(attempt)

    def progress(self) -> Progress:
        attempts, today, schedule = self._attempts, self.today, []
        with suppress(DatabaseError):
            schedule = self._schedule()
        days = {each.day for each in attempts if each.source == "daily" and each.solved}
        return Progress(
            tried=len(attempts),
            solved=sum(each.solved for each in attempts),
            due=len(self._due(schedule)),
            streak=streak(days, today),
            today=self._todays_attempt(today.isoformat()),
            commonest=commonest_kind([pattern for pattern, _ in schedule]),
        )

    def todays_progress(self, budget: Budget) -> Progress:
        """With the mistakes of the latest few games, which may not have been judged yet."""
        with suppress(DatabaseError):
            self._store.judgements.judge_newest(self.player, budget, batch=LATEST_GAMES)
        return self.progress()

    def _due(self, schedule: list[tuple[Pattern, date | None]]) -> list[Pattern]:
        return [pattern for pattern, due in schedule if due is not None and due <= self.today]

    def _schedule(self) -> list[tuple[Pattern, date | None]]:
        """Only attempts since it was last made count, so making a mistake again brings it back."""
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
    """After a game that was lost it is the loser's, who may be the second of two people."""
    loser = after and after.match.loser and after.match.seat(after.match.loser)
    player = loser.name if loser and loser.kind == "player" else session.options.player
    return Training(session.store, player, session.rng.random(), keep=session.keeper.keep_attempt)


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
