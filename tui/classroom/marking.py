"""The marking of one submission, for the `grade` command."""

from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

from engine.checking import cs50, ttt
from engine.checking.checks import ASSIGNMENTS, Check, positions_in_order
from engine.errors import CannotStartError, printable
from engine.rules.notation import parse_layout
from engine.search.budget import Budget, OutOfTimeError
from tui.classroom.downloads import Student
from tui.classroom.programs.confinement import Confinement, Python
from tui.classroom.programs.cs50_file import Cs50File
from tui.classroom.programs.program import Interpreter
from tui.classroom.programs.script import Script
from tui.classroom.programs.source import assignment_of, outline_of, source_of
from tui.classroom.submissions import Submission
from tui.classroom.working_copy import working_copy

SECONDS_FOR_AN_ANSWER, SECONDS_FOR_A_CALL = 2.0, 10.0
LONGER_BEFORE_IT_IS_STOPPED = 5
"""How many times its time limit a run may take before it is stopped.

We wait for an answer that is merely late, so that the other rules can still be checked.
"""
LONGER_BY_THE_CLOCK = 20
"""How many times its limit a submission may take in wall-clock time.

The limit counts CPU time, but a program that sleeps must come to an end too.
"""
TRIES_TO_CONFIRM = 20
NO_ANSWER = "it gave no answer that this rule could be tried on"
NEITHER = "it has no BoardNode and none of CS50's functions, and it reads no arguments"


class Terms(NamedTuple):
    """The grading options, which are the same for the whole class."""

    assignment: str | None
    seconds: float | None
    limit: float
    python: Python
    is_confined: bool


class Marks(NamedTuple):
    student: Student
    file: str
    assignment: str | None
    status: str
    """One of `graded`, `cannot run` and `not reached`."""
    checks: dict[str, Check]
    note: str = ""
    """Why the submission was not graded, or which other file could have been graded instead."""
    is_complete: bool = False
    """Whether the submission was graded and no limit left a rule unchecked."""

    def named(self, passed: bool | None) -> list[str]:
        return [name for name, check in self.checks.items() if check.passed is passed]

    @property
    def is_perfect(self) -> bool:
        return self.status == "graded" and len(self.named(True)) == len(self.checks)

    @property
    def score(self) -> str:
        if self.is_complete:
            return f"{len(self.named(True))} of {len(self.checks)}"
        return "not complete" if self.status == "graded" else self.status

    @property
    def notes(self) -> list[str]:
        """The distinct notes.

        Each names the rules that it is about, unless that is most of them.
        """
        about = defaultdict(list)
        for name, check in self.checks.items():
            about[printable(check.note)].append(name)
        notes = (
            note if len(names) > len(self.checks) / 2 else f"{', '.join(names)}: {note}"
            for note, names in about.items()
            if note
        )
        return [*dict.fromkeys([printable(self.note), *notes] if self.note else notes)]


class Marking:
    def __init__(self, submission: Submission, terms: Terms) -> None:
        self._submission, self._terms = submission, terms
        self._file, self._assignment = submission.name, terms.assignment
        self._interpreter = Interpreter(terms.python.executable, is_grading=True)
        self._started = monotonic()
        self._budget = Budget(clock=self._seconds_used)
        self._grading: ttt.Grading | cs50.Grading | None = None

    def stop(self) -> None:
        """Interrupt the marking. Any thread may call this."""
        self._budget.stop()

    @property
    def progress(self) -> tuple[str, float]:
        done = self._grading.positions if self._grading else 0
        return f"{done:,} positions", done / len(positions_in_order())

    def run(self) -> Marks:
        """Grade the submission. If that is interrupted, it gets no marks rather than too few."""
        try:
            marks = self._mark(takes_short_cuts=True) or self._mark(takes_short_cuts=False)
        except CannotStartError as cause:
            marks = self._without_marks("cannot run", str(cause))
        except OSError as error:
            marks = self._without_marks("cannot run", f"it cannot be copied: {error}")
        except OutOfTimeError:
            why = f"it gave no answer within the limit of {self._terms.limit:g} s"
            marks = self._without_marks("cannot run", why)
        except Exception as error:  # Whatever one submission causes must not cost the class.
            marks = self._without_marks("cannot run", f"the grader failed on it with {error!r}")
        if marks is None or self._budget.stopped:
            return self._without_marks("not reached", "the run was interrupted")
        return marks

    def _seconds_used(self) -> float:
        return max(
            self._interpreter.cpu_seconds, (monotonic() - self._started) / LONGER_BY_THE_CLOCK
        )

    def _without_marks(self, status: str, why: str) -> Marks:
        rules = ASSIGNMENTS.get(self._assignment or "", {})
        checks = {name: Check(rule, note=why) for name, rule in rules.items()}
        return Marks(
            self._submission.students[0], self._file, self._assignment, status, checks, why
        )

    def _mark(self, takes_short_cuts: bool) -> Marks | None:
        """Grade a working copy of the submission.

        Return None if the marking was stopped, or if a fault that was found with the short cuts
        does not show without them.
        """
        if self._budget.stopped:
            return None
        self._started, self._interpreter.cpu_seconds = monotonic(), 0.0
        with TemporaryDirectory(prefix="catsgame-", ignore_cleanup_errors=True) as folder:
            path, self._file, note = working_copy(self._submission, Path(folder, "work"))
            if self._terms.is_confined:
                self._interpreter.confinement = Confinement(self._terms.python, Path(folder))
            self._assignment = self._assignment or assignment_of(path)
            with closing(self._program(path)) as program:
                program.start = program.start if takes_short_cuts else "cold"
                grading, is_complete = self._grade(program)
                took_short_cuts, program.start = program.start != "cold", "cold"
                if took_short_cuts and not _is_confirmed(grading):
                    return None
        student, checks = self._submission.students[0], grading.checks
        return Marks(student, self._file, self._assignment, "graded", checks, note, is_complete)

    def _program(self, path: Path) -> Script | Cs50File:
        if not source_of(path).strip():
            raise CannotStartError(f"{path.name} is empty")
        if self._assignment is None and outline_of(path):  # Else running it shows the syntax error.
            raise CannotStartError(NEITHER)
        if self._assignment == "cs50":
            return Cs50File(path, self._terms.seconds or SECONDS_FOR_A_CALL, self._interpreter)
        seconds = max(self._terms.seconds or SECONDS_FOR_AN_ANSWER, 1)
        return Script(path, seconds * LONGER_BEFORE_IT_IS_STOPPED, self._interpreter)

    def _grade(self, program: Script | Cs50File) -> tuple[ttt.Grading | cs50.Grading, bool]:
        """Check the program against every rule. Return the grading, and whether it is complete."""
        budget, grading = self._budget, self._grading
        with budget.at_most(self._terms.limit):
            if isinstance(program, Script):
                program.load(budget)
                self._assignment = "ttt"
                seconds = self._terms.seconds or SECONDS_FOR_AN_ANSWER
                grading = ttt.Grading(
                    partial(program.run, budget=budget), seconds, program.as_assigned
                )
            else:
                grading = cs50.Grading(
                    partial(program.call, budget=budget), partial(program.play, budget=budget)
                )
            self._grading, why_it_ended = grading, ""
            try:
                grading.go()
            except OutOfTimeError:
                why_it_ended = self._why_it_ended(grading.positions)
        unchecked = [check for check in grading.checks.values() if check.passed is None]
        for check in unchecked:
            check.note = check.note or why_it_ended or NO_ANSWER
        return grading, not (unchecked and why_it_ended)

    def _why_it_ended(self, positions: int) -> str:
        why = "it was stopped for taking too long"
        if self._budget.is_spent:
            why = f"the limit of {self._terms.limit:g} s was reached"
        return f"{why}, after {positions:,} of the {len(positions_in_order()):,} positions"


def _is_confirmed(grading: ttt.Grading | cs50.Grading) -> bool:
    """Return whether each rule that failed fails again on its simplest board."""
    return all(
        any(
            grading.recurs(name, parse_layout(check.simplest.layout))
            for _ in range(TRIES_TO_CONFIRM)
        )
        for name, check in grading.checks.items()
        if check.faults
    )
