"""A file of the `cs50` assignment, whose seven functions `grade` calls in a child process."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.search.budget import Budget
from tui.classroom.programs.program import LONGER_FOR_THE_EMPTY_BOARD, Child, Interpreter
from tui.classroom.programs.python_file import load


class Cs50File:
    def __init__(self, path: Path, seconds: float, interpreter: Interpreter) -> None:
        self._path, self._seconds = path, seconds
        self._children = {
            start: Child(interpreter, path, "cs50", start) for start in ("reused", "warm", "cold")
        }
        self.start = "reused"
        """How each call starts: `reused`, `warm` or `cold`. `child/cs50.py` explains them."""

    def close(self) -> None:
        for child in self._children.values():
            child.close()

    def call(self, names: Sequence[str], layout: str, budget: Budget) -> dict[str, Any]:
        """Call the named functions on the layout, and return a `value` or an `error` for each.

        Functions that were not reached are left out, and the caller has to ask for them again.
        """
        answer = self._ask(self.start, names, layout, budget)
        if self.start == "reused" and not self._children["reused"].is_running:
            self.start = "warm"
            return {}
        if answer.get("may_be_too_slow"):
            answer = self._ask("cold", names, layout, budget)
        if answer["error"]:
            return {names[0]: {"error": answer["error"], "was_stopped": True}}
        return {name: answer[name] for name in names if name in answer}

    def _ask(self, start: str, names: Sequence[str], layout: str, budget: Budget) -> dict[str, Any]:
        child = self._children[start]
        if not child.is_running:
            load(child, self._path, self._seconds, budget)
        seconds = self._seconds * (1 if layout.strip("_") else LONGER_FOR_THE_EMPTY_BOARD)
        return child.ask(budget, seconds, functions=names, layout=layout)
