"""Someone's Python file as a player: one whose function is called, or one that is run."""

import re
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from threading import RLock

from engine.checking.checks import CS50
from engine.errors import CannotStartError, PlayerError, TooSlowError, printable
from engine.opponents.player import Choice
from engine.rules.game import State
from engine.search.budget import Budget
from tui.classroom.programs.program import Child, Program, source_of
from tui.classroom.programs.script import Script

SECONDS_FOR_A_FILE = 30.0
LEAST_SECONDS_TO_LOAD = 5.0
GUARD_THE_GAME = 'put the part that plays under: if __name__ == "__main__":'


def assignment_of(source: str) -> str | None:
    """By the names in a file: `ttt`, `cs50`, or None if it looks like neither."""
    defined = {*re.findall(r"(?m)^(?:def )?(\w+) ?[(=]", source)} & {*CS50}
    if re.search(r"(?m)^\s*(class |from .* import .*)?\bBoardNode\b", source):
        return "ttt"
    reads_arguments = re.search(r"(?m)^[^#\n]*\b(argv|argparse)\b", source)
    is_a_program = reads_arguments and re.search(r"\b(open|write_text)\(", source)
    if len(defined) > 3 or ("minimax" in defined and not is_a_program):
        return "cs50"
    has_a_move = re.search(r"(?m)^def move\(", source)
    return "ttt" if is_a_program or (reads_arguments and not has_a_move) else None


def python_file(file: str, arguments: Namespace, seconds: float | None = None) -> Program:
    path, seconds = Path(file).absolute(), seconds or SECONDS_FOR_A_FILE
    name, shape, source = arguments.function or "", arguments.shape or "", ""
    with suppress(CannotStartError):  # Loading says so.
        source = source_of(path)
    if name:
        is_a_script = name == "BoardNode" or re.search(rf"(?m)^class {re.escape(name)}\b", source)
    else:
        is_a_script = assignment_of(source) == "ttt"
    if shape == "boardnode" or (is_a_script and not shape):
        return Script(path, seconds, name or "BoardNode")
    return Functions(path, seconds, name, shape)


class Functions(Program):
    """It is loaded again only if its process had to be ended."""

    def __init__(self, path: Path, seconds: float, function: str, shape: str) -> None:
        self._path, self.name, self.seconds = path, printable(path.name), seconds
        self.function, self.shape = function, shape
        self.child, self._lock = Child(path, "functions", function, shape), RLock()

    def close(self) -> None:
        self.child.close()

    def load(self, budget: Budget) -> None:
        if self.child.is_running:
            return
        source_of(self._path)
        found = self.child.ask(budget, max(self.seconds, LEAST_SECONDS_TO_LOAD))
        if "shape" in found:
            self.function, self.shape = found["function"], found["shape"]
            return
        self.close()
        if unknown := found.get("unknown_shape"):
            why = "\n".join(map(printable, unknown.split("\n")))
        elif found.get("too_slow"):
            where = found.get("where", "")
            why = f"does not finish loading{where}. If it starts a game, {GUARD_THE_GAME}"
        elif "where" in found:
            why = f"starts a game or a program when it is loaded{found['where']}; {GUARD_THE_GAME}"
        else:
            why = f"cannot be loaded: it {found['error']}"
        raise CannotStartError(f"{self.name} {why}")

    def choose(self, position: State, budget: Budget) -> Choice:
        with self._lock:
            self.load(budget)
            answer = self.child.ask(budget, self.time_for(position), layout=position.layout)
        if answer["error"]:
            raise (TooSlowError if answer.get("too_slow") else PlayerError)(answer["error"])
        return Choice.among([int(answer["cell"])])
