"""One player under audit: asking it, timing it, and knowing when to give up."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from engine.analysis.audit import audit
from engine.errors import PlayerError
from engine.opponents.choice import Choice
from engine.rules.game import Side, State
from engine.rules.position import Position
from engine.search.budget import Budget, OutOfTimeError
from tui.cli.outside.processes import CannotStartError, TooSlowError
from tui.cli.outside.python_file import time_for
from tui.text.audit import Findings

MOST_TIME_OUTS = 3
"""On one side. A program that hangs everywhere would otherwise hold up a whole class."""

Ask = Callable[[State, float, Budget], int]


class Examination:
    def __init__(self, name: str, ask: Ask, tries: int, seconds: float, copies: int = 1) -> None:
        """`copies` of the program may be asked at the same time."""
        self._name, self._ask, self._tries = name, ask, tries
        self._seconds, self._copies = seconds, copies
        self._budget = Budget()
        self._time_outs: Counter[Side] = Counter()
        self._slowest, self._varied, self._error = 0.0, False, ""
        self.progress = ("Loading", 0.0)
        self.answers = 0

    def stop(self) -> None:
        """From any thread. `run` then gives what is known so far."""
        self._budget.stop()

    def run(
        self, sides: Sequence[Side], limit: float, prepare: Callable[[Budget], None] | None = None
    ) -> Findings:
        with self._budget.at_most(limit):
            try:
                if prepare and not self._budget.is_spent:
                    prepare(self._budget)
            except CannotStartError as error:
                self._error = str(error)
            except OutOfTimeError:
                pass
            reports = audit(self._answer_all, sides)
            is_out_of_time = self._budget.is_spent
        cut_short = ""
        if is_out_of_time:
            cut_short = (
                "it was interrupted"
                if self._budget.stopped
                else f"it reached its limit of {limit:g} s (see --limit)"
            )
        elif max(self._time_outs.values(), default=0) >= MOST_TIME_OUTS:
            cut_short = f"a side is given up after {MOST_TIME_OUTS} time-outs or floods of output"
        return Findings(
            self._name, reports, self._tries, self._varied, self._slowest, self._error, cut_short
        )

    def _answer_all(self, positions: list[Position]) -> list[Choice | PlayerError]:
        move, answers = f"As {positions[0].turn.upper()}, move {positions[0].ply + 1}", []
        self.progress = move, 0.0
        with ThreadPoolExecutor(self._copies) as pool:
            for answer in pool.map(self._answer, positions):
                if answer is None:
                    break
                answers.append(answer)
                self.progress = f"{move}: {self.answers:,} answers", len(answers) / len(positions)
        return answers

    def _answer(self, position: Position) -> Choice | PlayerError | None:
        """None once the asking has stopped."""
        if self._error or self._budget.is_spent or self._time_outs[position.turn] >= MOST_TIME_OUTS:
            return None
        cells: Counter[int] = Counter()
        try:
            for _ in range(self._tries):
                started = monotonic()
                cells[self._ask(position, time_for(position, self._seconds), self._budget)] += 1
                self._slowest = max(self._slowest, monotonic() - started)
                self.answers += 1
        except OutOfTimeError:
            return None
        except CannotStartError as error:
            self._error = str(error)
            return None
        except PlayerError as error:
            if isinstance(error, TooSlowError):
                self._time_outs[position.turn] += 1
            return error
        self._varied |= len(cells) > 1
        return Choice(dict(cells))
