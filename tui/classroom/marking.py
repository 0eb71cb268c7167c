"""One submission under `grade`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from engine.checking import cs50, ttt
from engine.checking.checks import ASSIGNMENTS, Check, positions_in_order
from engine.errors import CannotStartError, printable
from engine.search.budget import Budget, OutOfTimeError
from tui.classroom.programs.program import LONGER_FOR_THE_EMPTY_BOARD, source_of
from tui.classroom.programs.python_file import Functions, assignment_of
from tui.classroom.programs.script import Script

SECONDS_FOR_AN_ANSWER, SECONDS_FOR_A_CALL = 2.0, 10.0
LONGER_BEFORE_IT_IS_STOPPED = 5
"""An answer that is only late is waited for, so that the other rules can still be checked."""
NEITHER = "it has no BoardNode and none of CS50's functions, and it reads no arguments"


class Marks(NamedTuple):
    file: str
    assignment: str | None
    status: str
    """`graded`, `cannot run` or `not reached`."""
    checks: dict[str, Check]
    note: str = ""
    """Why it was not graded."""

    def named(self, passed: bool | None) -> list[str]:
        return [name for name, check in self.checks.items() if check.passed is passed]

    @property
    def is_perfect(self) -> bool:
        return self.status == "graded" and len(self.named(True)) == len(self.checks)

    @property
    def score(self) -> str:
        return (
            f"{len(self.named(True))} of {len(self.checks)}"
            if self.status == "graded"
            else self.status
        )

    @property
    def notes(self) -> list[str]:
        """Each once, with the rules that it is about unless that is most of them."""
        about = defaultdict(list)
        for name, check in self.checks.items():
            about[printable(check.note)].append(name)
        notes = (
            note if len(names) > len(self.checks) / 2 else f"{', '.join(names)}: {note}"
            for note, names in about.items()
            if note
        )
        return [printable(self.note)] if self.note else list(notes)


class Marking:
    def __init__(
        self, file: str, assignment: str | None, seconds: float | None, limit: float
    ) -> None:
        self._file, self._assignment, self._seconds, self._limit = file, assignment, seconds, limit
        self._budget = Budget()
        self._grading: ttt.Grading | cs50.Grading | None = None

    def stop(self) -> None:
        """Any thread may call this."""
        self._budget.stop()

    @property
    def progress(self) -> tuple[str, float]:
        done = self._grading.positions if self._grading else 0
        return f"{done:,} positions", done / sum(map(len, positions_in_order()))

    def run(self) -> Marks:
        """A file that was interrupted gets no marks, rather than too few."""
        path, error = Path(self._file).absolute(), ""
        with self._budget.at_most(self._limit):
            try:
                self._assignment = self._assignment or assignment_of(source_of(path))
                if self._assignment is None:
                    raise CannotStartError(NEITHER)
                (self._grade_ttt if self._assignment == "ttt" else self._grade_cs50)(path)
            except CannotStartError as cause:
                error = str(cause)
            except OutOfTimeError:
                error = f"it gave no answer within the limit of {self._limit:g} s"
        if self._budget.stopped:
            return self._without_marks("not reached", "the run was interrupted")
        if error or not self._grading:
            return self._without_marks("cannot run", error)
        self._note_what_was_left(self._grading)
        return Marks(self._file, self._assignment, "graded", self._grading.checks)

    def _without_marks(self, status: str, why: str) -> Marks:
        rules = ASSIGNMENTS.get(self._assignment or "", {})
        return Marks(
            self._file,
            self._assignment,
            status,
            {name: Check(rule, note=why) for name, rule in rules.items()},
            why,
        )

    def _note_what_was_left(self, grading: ttt.Grading | cs50.Grading) -> None:
        everything = sum(map(len, positions_in_order()))
        why = (
            "it was stopped for taking too long"
            if grading.gave_up
            else f"the limit of {self._limit:g} s was reached"
        )
        left = f"{why}, after {grading.positions:,} of the {everything:,} positions"
        for name, check in grading.checks.items():
            is_cut_short = grading.positions < everything and name in grading.under_way
            check.note = check.note or (left if is_cut_short else "")
            if check.passed is None:
                check.note = check.note or "it gave no answer that this rule could be tried on"

    def _grade_ttt(self, path: Path) -> None:
        seconds = self._seconds or SECONDS_FOR_AN_ANSWER
        with Script(path, max(seconds, 1) * LONGER_BEFORE_IT_IS_STOPPED) as script:
            script.load(self._budget)
            run = partial(script.run, budget=self._budget)
            self._grading = ttt.Grading(run, seconds, script.as_assigned)
            self._grading.go()

    def _grade_cs50(self, path: Path) -> None:
        def call(names: Sequence[str], layout: str) -> Mapping[str, Mapping[str, Any]]:
            file.load(self._budget)
            seconds = file.seconds * (1 if layout.strip("_") else LONGER_FOR_THE_EMPTY_BOARD)
            answer = file.child.ask(self._budget, seconds, functions=names, layout=layout)
            if not answer["error"]:
                return {name: answer[name] for name in names}
            if "function" not in answer and len(names) > 1:  # The process died without a word.
                return call(names[:1], layout)
            return {
                answer.get("function", names[0]): {"error": answer["error"], "was_stopped": True}
            }

        with Functions(path, self._seconds or SECONDS_FOR_A_CALL, "", "all") as file:
            file.load(self._budget)
            self._grading = cs50.Grading(call)
            self._grading.go()
