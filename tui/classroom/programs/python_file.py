"""Someone's Python file as a player: one whose function is called, or one that is run."""

import re
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Any

from engine.checking.checks import CS50
from engine.errors import CannotStartError, PlayerError, TooSlowError, printable
from engine.opponents.player import Choice
from engine.rules.game import State
from engine.search.budget import Budget
from tui.classroom.programs.program import Child, Interpreter, Program, source_of
from tui.classroom.programs.script import Script

SECONDS_FOR_A_FILE = 30.0
LEAST_SECONDS_TO_LOAD = 5.0
GUARD_THE_GAME = 'put the line if __name__ == "__main__": above the part that plays'


def assignment_of(path: Path) -> str | None:
    """Return the assignment that a file is for: `ttt`, `cs50` or None.

    This goes by the names in the file, or else by those in the neighbouring files that it imports.
    """
    source = source_of(path)
    imported = (path.with_name(f"{name}.py") for name in re.findall(r"(?m)^from (\w+) ", source))
    with_neighbours = "\n".join([source, *map(source_of, filter(Path.is_file, imported))])
    has_a_move = re.search(r"(?m)^def move\(", source)
    return _assignment_in(source) or (None if has_a_move else _assignment_in(with_neighbours))


def _assignment_in(source: str) -> str | None:
    if re.search(r"(?m)^\s*(class |from .* import .*)?\bBoardNode\b", source):
        return "ttt"
    defined = {*re.findall(r"(?m)^(?:def )?(\w+) ?[(=]", source)} & {*CS50}
    reads_arguments = re.search(r"(?m)^[^#\n]*\b(argv|argparse)\b", source)
    is_a_program = reads_arguments and re.search(r"\b(open|write_text)\(", source)
    minimax_needs_more = re.search(r"(?m)^def minimax\([^,()]*,\s*\w[^=,)]*[,)]", source)
    signs_of_cs50 = [len(defined) > 3, not is_a_program, not minimax_needs_more]
    if (len(defined) > 3 or "minimax" in defined) and sum(signs_of_cs50) >= 2:
        return "cs50"
    has_a_move = re.search(r"(?m)^def move\(", source)
    return "ttt" if is_a_program or (reads_arguments and not has_a_move) else None


def python_file(file: str, arguments: Namespace, seconds: float | None = None) -> Program:
    path, seconds = Path(file).absolute(), seconds or SECONDS_FOR_A_FILE
    name, shape, is_a_script = arguments.function or "", arguments.shape or "", False
    with suppress(CannotStartError):  # The error is reported when the file is loaded.
        if name:
            is_a_class = re.search(rf"(?m)^class {re.escape(name)}\b", source_of(path))
            is_a_script = name == "BoardNode" or bool(is_a_class)
        else:
            is_a_script = assignment_of(path) == "ttt"
    if shape == "boardnode" or (is_a_script and not shape):
        return Script(path, seconds, Interpreter(), name or "BoardNode")
    return Functions(path, seconds, name, shape)


def load(child: Child, path: Path, seconds: float, budget: Budget) -> dict[str, Any]:
    """Load the file in the child and return its first answer, or raise CannotStartError."""
    source_of(path)
    found = child.ask(budget, max(seconds, LEAST_SECONDS_TO_LOAD))
    if "shape" in found:
        return found
    child.close()
    if unknown := found.get("unknown_shape"):
        why = "\n".join(map(printable, unknown.split("\n")))
    elif found.get("too_slow"):
        where = found.get("where", "")
        why = f"does not finish loading{where}. If it starts a game, {GUARD_THE_GAME}"
    elif "where" in found:
        why = f"starts a game or a program when it is loaded{found['where']}; {GUARD_THE_GAME}"
    else:
        why = f"cannot be loaded: it {found['error']}"
    raise CannotStartError(f"{printable(path.name)} {why}")


class Functions(Program):
    """A Python file that plays by having one of its functions called.

    It is loaded again only if its process had to be ended.
    """

    def __init__(self, path: Path, seconds: float, function: str, shape: str) -> None:
        self._path, self.name, self.seconds = path, printable(path.name), seconds
        self.function, self.shape = function, shape
        self._child, self._lock = Child(Interpreter(), path, "functions", function, shape), RLock()

    def close(self) -> None:
        self._child.close()

    def load(self, budget: Budget) -> None:
        if not self._child.is_running:
            found = load(self._child, self._path, self.seconds, budget)
            self.function, self.shape = found["function"], found["shape"]

    def choose(self, position: State, budget: Budget) -> Choice:
        with self._lock:
            self.load(budget)
            answer = self._child.ask(budget, self.time_for(position), layout=position.layout)
        if answer["error"]:
            raise (TooSlowError if answer.get("too_slow") else PlayerError)(answer["error"])
        return Choice.among([int(answer["cell"])])
