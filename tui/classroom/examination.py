"""The audit of one program, which asks it repeatedly, times it and decides when to give up."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import NamedTuple

from engine.checking.audit import Answer, Failure, SideReport, audit
from engine.checking.checks import MOST_TIME_OUTS
from engine.errors import CannotStartError, TooSlowError
from engine.opponents.player import Choice, Player
from engine.rules.game import Side, State
from engine.rules.in_a_row import Position
from engine.search.budget import Budget, OutOfTimeError
from tui.classroom.programs.program import Program


class Findings(NamedTuple):
    """All that the audit of one player found."""

    player: str
    reports: Mapping[Side, SideReport]
    tries: int = 0
    """How often each position was asked. It is 0 for a built-in opponent, whose audit is exact."""
    varied: bool = False
    slowest: float = 0.0
    error: str = ""
    """Why the player could not be asked at all."""
    cut_short: str = ""
    function: str = ""
    shape: str = ""
    was_reached: bool = True

    @property
    def is_complete(self) -> bool:
        return all(report.is_complete for report in self.reports.values())

    @property
    def losing_line(self) -> list[int] | None:
        lines = (report.losing_line for report in self.reports.values() if report.losing_line)
        return min(lines, key=len, default=None)

    @property
    def failures(self) -> list[Failure]:
        return [failure for report in self.reports.values() for failure in report.failures]

    @property
    def status(self) -> int:
        return 1 if self.losing_line else 0 if self.is_complete else 2

    @property
    def verdict(self) -> str:
        if self.losing_line:
            return "can be beaten"
        if not self.was_reached:
            return "not reached"
        if not self.is_complete:
            return "could not be audited" + (
                " in full" if any(r.positions for r in self.reports.values()) else ""
            )
        one_side = f" as {''.join(self.reports).upper()}" if len(self.reports) == 1 else ""
        return ("lost no game" if self.tries else "never loses") + one_side

    @property
    def trouble(self) -> str:
        """The first reason that the audit is not complete."""
        if self.error or not self.failures:
            return self.error or (self.cut_short if not self.is_complete else "")
        position, _, cause = self.failures[0]
        return f"on the layout {position.layout}, the program {cause}"


class Examination(Player):
    """A player that stands in for a program during its audit.

    It asks the program `tries` times in each position, and its choice holds all the answers.
    """

    def __init__(
        self, name: str, program: Program, sides: Sequence[Side], tries: int, limit: float
    ) -> None:
        self.name, self._program, self._tries, self._limit = name, program, tries, limit
        self._sides, self._budget = sides, Budget()
        self._time_outs: Counter[Side] = Counter()
        self._answers, self._slowest, self._varied, self._error = 0, 0.0, False, ""
        self.progress = ("Loading", 0.0)

    def stop(self) -> None:
        """Make `run` return what is known so far. Any thread may call this."""
        self._budget.stop()

    def run(self) -> Findings:
        sides, was_reached = self._sides, not self._budget.stopped
        with self._program as program, self._budget.at_most(self._limit):
            try:
                if not self._budget.is_spent:
                    program.load(self._budget)
            except CannotStartError as error:
                self._error = str(error)
            except OutOfTimeError:
                pass
            reports = audit(self, sides, self._budget, self._in_parallel)
            notes = self._error, self._why_cut_short(), program.function, program.shape
        return Findings(
            self.name, reports, self._tries, self._varied, self._slowest, *notes, was_reached
        )

    def choose(self, position: State, budget: Budget) -> Choice:
        if self._error or budget.is_spent or self._time_outs[position.turn] >= MOST_TIME_OUTS:
            raise OutOfTimeError
        cells: Counter[int] = Counter()
        try:
            for _ in range(self._tries):
                started = monotonic()
                cells.update(self._program.choose(position, budget).weights)
                self._slowest = max(self._slowest, monotonic() - started)
                self._answers += 1
        except CannotStartError as error:
            self._error = str(error)
            raise OutOfTimeError from None
        except TooSlowError:
            self._time_outs[position.turn] += 1
            raise
        self._varied |= len(cells) > 1
        return Choice(dict(cells))

    def _in_parallel(
        self, ask: Callable[[Position], Answer], positions: list[Position]
    ) -> Iterator[Answer]:
        move = f"As {positions[0].turn.upper()}, move {positions[0].ply + 1}"
        self.progress = move, 0.0
        with ThreadPoolExecutor(self._program.copies) as pool:
            for done, answer in enumerate(pool.map(ask, positions), 1):
                self.progress = f"{move}: {self._answers:,} answers", done / len(positions)
                yield answer

    def _why_cut_short(self) -> str:
        if self._budget.stopped:
            return "it was interrupted"
        if self._budget.is_spent:
            return f"it reached its limit of {self._limit:g} s (see --limit)"
        if max(self._time_outs.values(), default=0) >= MOST_TIME_OUTS:
            return f"a side is given up after {MOST_TIME_OUTS} time-outs or floods of output"
        return ""
