"""A program of the `ttt` assignment, which is run once for each question."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock
from typing import NamedTuple

from engine.checking.ttt import Run
from engine.errors import CannotStartError, PlayerError, TooSlowError, printable
from engine.opponents.player import Choice
from engine.rules.game import State
from engine.search.budget import Budget
from tui.classroom.programs.program import Child, Interpreter, Program, time_for
from tui.classroom.programs.source import source_of

ANSWER_FILE = "the_answer.txt"
PROBES = ("xoxxooox_", "xox_oxo__", "xo_xo____", "____ox_ox")
"""The layouts on which each calling convention is tried.

No cell is empty in all of them, so a digit that is always printed is not taken for a move.
"""
SLOW_TO_START = (
    ", before it even read its arguments. Take out any examples or game that it runs first"
)


class CallingConvention(NamedTuple):
    arguments: tuple[str, ...]
    module_name: str = "__main__"


AS_ASSIGNED = CallingConvention(("answer_file", "layout"))
CONVENTIONS = (
    AS_ASSIGNED,
    CallingConvention(("layout",)),
    CallingConvention(("layout", "answer_file")),
    AS_ASSIGNED._replace(module_name="submitted"),
)
"""The ways of calling a program, in the order in which they are tried.

The later ones let us check the moves of a program that cannot be called as assigned. The last only
imports the program and reads its nodes.
"""


class Script(Program):
    shape = "boardnode"

    def __init__(
        self, path: Path, seconds: float, interpreter: Interpreter, class_name: str = "BoardNode"
    ) -> None:
        self._path, self.name, self.seconds = path, printable(path.name), seconds
        self.function, self._lock = class_name, RLock()
        self._interpreter = interpreter
        self.start = "reused" if interpreter.is_grading else "warm"
        """How a run starts if its layout is new. `child/script.py` explains the three ways."""
        self._convention: CallingConvention | None = None
        self._children: dict[tuple[CallingConvention, str], Child] = {}
        self._asked: set[str] = set()
        self._folder: TemporaryDirectory[str] | None = None
        self.as_assigned: Run | None = None
        """The run that was called as the assignment says, if the program wrote no answer file."""

    def close(self) -> None:
        for child in self._children.values():
            child.close()
        if self._folder:
            self._folder.cleanup()
        self._convention = self._folder = None

    def load(self, budget: Budget) -> None:
        """Find the way of calling it that gives the most legal moves."""
        if self._convention:
            return
        source_of(self._path)
        trials: dict[CallingConvention, list[Run]] = {}
        for convention in CONVENTIONS:
            if (
                convention.arguments != AS_ASSIGNED.arguments
                and not trials[AS_ASSIGNED][0].reads_arguments
            ):
                continue
            runs = trials[convention] = self._try(convention, budget)
            if any(run.lines for run in trials[AS_ASSIGNED]):
                self._convention, self.as_assigned = convention, None
                return
            if _merit(runs) == (len(PROBES), len(PROBES)):
                break
        convention = max(trials, key=lambda convention: _merit(trials[convention]))
        first = trials[AS_ASSIGNED][0]
        if not any(run.is_legal for run in trials[convention]):
            what = first.error or "wrote no answer file, and no BoardNode of it has a best_move"
            advice = SLOW_TO_START if first.too_slow and not first.reads_arguments else ""
            raise CannotStartError(
                f"run as {self.name} ANSWER_FILE {first.layout}, it {what}{advice}"
            )
        self._convention, self.as_assigned = convention, first

    def _try(self, convention: CallingConvention, budget: Budget) -> list[Run]:
        runs = []
        for layout in PROBES:
            runs.append(self._run(convention, "warm", layout, budget))
            if runs[-1].too_slow and not any(run.is_legal for run in runs):
                break
        return runs

    def run(self, layout: str, budget: Budget) -> Run:
        """Run the program on a layout.

        A repeated layout starts cold, since a warm process may already have made its random choice.
        """
        with self._lock:
            self.load(budget)
            assert self._convention
            start = "cold" if layout in self._asked else self.start
            self._asked.add(layout)
            run = self._run(self._convention, start, layout, budget)
            if start == "reused" and not self._children[self._convention, start].is_running:
                self.start = "warm"
            return run

    def _answer_file(self) -> str:
        """Return the answer file's name. It is relative, as it would be on the student's computer.

        The file is put in the program's folder only if that is a temporary copy.
        """
        if self._interpreter.is_grading or self._interpreter.confinement:
            return ANSWER_FILE
        self._folder = self._folder or TemporaryDirectory(
            prefix="catsgame-", ignore_cleanup_errors=True
        )
        path = Path(self._folder.name, ANSWER_FILE).resolve()
        with suppress(ValueError):  # On Windows it may be on another drive.
            return os.path.relpath(path, self._path.resolve().parent)
        return str(path)

    def _run(self, convention: CallingConvention, start: str, layout: str, budget: Budget) -> Run:
        answer_file = self._answer_file()
        values = {"answer_file": answer_file, "layout": layout}
        if (convention, start) not in self._children:
            arguments = "script", self.function, convention.module_name, start
            self._children[convention, start] = Child(self._interpreter, self._path, *arguments)
        child = self._children[convention, start]
        seconds = time_for(layout, self.seconds)
        answer = child.ask(
            budget, seconds, arguments=[values[name] for name in convention.arguments], **values
        )
        answer["error"] = answer["error"].replace(answer_file, "ANSWER_FILE")
        return Run(layout, **{name: answer[name] for name in Run._fields if name in answer})

    def choose(self, position: State, budget: Budget) -> Choice:
        run = self.run(position.layout, budget)
        if run.error:
            raise (TooSlowError if run.too_slow else PlayerError)(run.error)
        if run.move is None or not run.is_legal:
            raise PlayerError(run.why_not_legal)
        return Choice.among([run.move])


def _merit(runs: list[Run]) -> tuple[int, int]:
    """Count the legal moves, and those of them that were written or printed by the program."""
    legal = [run for run in runs if run.is_legal and not run.error]
    return len(legal), sum(run.is_own_node or run.stated_move is not None for run in legal)
