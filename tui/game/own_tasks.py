"""The puzzles that come from one player's own mistakes."""

from collections.abc import Iterator
from contextlib import suppress

from engine.puzzles.own import plies_to_practise, puzzle_at
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.schedule import DAY
from engine.review.comments import Judgement
from engine.review.explanation import Cause
from engine.rules.game import Rules, canonical_form
from engine.rules.match import Seat
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.rows import Game
from tui.game.judging import judge_a_long_game, judge_quick_games, judgement_of
from tui.game.progress import Logbook
from tui.game.tasks import Task

SECONDS_TO_LOOK_FOR_MISTAKES = 0.3
"""The time spent judging games before the next puzzle. The rest are judged while it is solved."""
RECENT = 7 * DAY
"""A larger board's game is worth waiting for the judge if it is no older than this."""


class OwnTasks:
    def __init__(self, logbook: Logbook, board: Rules) -> None:
        self._logbook, self._board = logbook, board
        self._store, self._player = logbook.store, logbook.player
        self.given: set[str] = set()
        """The canonical forms of the positions that have been given. None is offered twice."""

    def next_task(self, budget: Budget, cause: Cause | None = None) -> Task | None:
        """Return the next mistake that is due, of this cause or of any, if there is one."""
        task = next(self.due(budget, cause), None)
        if task:
            self.given.add(task.key)
        return task

    def due(self, budget: Budget, cause: Cause | None = None) -> Iterator[Task]:
        """Yield the mistakes that are due for practice.

        Each is rotated or flipped, differently each time, so that its cell cannot be memorised.
        """
        for mistake in self._logbook.due(self._board):
            if mistake.shape in self.given or (cause and mistake.cause != " ".join(cause)):
                continue
            if puzzle := self._puzzle_of(mistake.shape, budget):
                turned = [puzzle.turned(symmetry) for symmetry in puzzle.board.symmetries]
                others = [each for each in turned if each.position != puzzle.position] or turned
                times = sum(attempt.key == mistake.shape for attempt in self._logbook.attempts)
                yield Task(others[times % len(others)], "mine", mistake.shape)

    def tasks_in(self, game: Game, budget: Budget) -> list[Task]:
        """Return the player's slips in a game: the turning point, and then the latest first."""
        judgement, me = judgement_of(self._store, game, budget), Seat("player", self._player or "")
        plies = {*plies_to_practise(judgement), *judgement.key_moments}
        own = [ply for ply in plies if game.match.seat(game.match.positions[ply].turn) == me]
        own.sort(key=lambda ply: (ply != judgement.turning_point, -ply))
        return [self.task_at(judgement, ply, budget) for ply in own]

    def task_at(self, judgement: Judgement, ply: int, budget: Budget) -> Task:
        """Return one slip of a game as a puzzle, just as it stood."""
        shape, is_due = canonical_form(judgement.match.positions[ply]), False
        self.given.add(shape)
        with suppress(DatabaseError):
            self.judge_quick_games(budget)
            is_due = any(each.shape == shape for each in self._logbook.due(judgement.match.board))
        earlier = None if is_due else self._logbook.todays_attempt(shape)
        return Task(puzzle_at(judgement, ply), "mine", shape, earlier)

    def judge_quick_games(self, budget: Budget) -> None:
        with budget.at_most(SECONDS_TO_LOOK_FOR_MISTAKES):
            judge_quick_games(self._store, self._player, budget)

    def judge_a_recent_long_game(self, budget: Budget) -> None:
        for game in self._store.judgements.waiting(self._player, 1, False, self._board):
            if isinstance(game, Game) and self._logbook.now() - game.started_at < RECENT:
                judge_a_long_game(self._store, self._player, budget, self._board)

    def _puzzle_of(self, shape: str, budget: Budget) -> Puzzle | None:
        for game, ply in self._store.mistakes.places(self._player, shape):
            with suppress(LookupError, TypeError):  # The game, or the verdict on it, has changed.
                return puzzle_at(judgement_of(self._store, game, budget), ply)
        return None
