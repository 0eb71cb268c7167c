"""Someone's Python file as a player: loaded once, in a process of its own, from its own folder."""

import json
import subprocess
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import RLock, Thread
from time import monotonic
from typing import IO, Any

from engine.errors import CannotStartError, PlayerError, TooSlowError, printable, quoted
from engine.opponents.player import Choice
from engine.rules.game import State
from engine.search.budget import Budget, OutOfTimeError
from tui.cli.outside.program import Program, end, how_it_ended, start

HOST = Path(__file__).with_name("host.py")
SECONDS_FOR_A_FILE = 30.0
LEAST_SECONDS_TO_LOAD = 5.0
GRACE = 2.0
"""Seconds past its limit at which a host is ended that its own alarm did not stop."""


class PythonFile(Program):
    """It is loaded again only if its process had to be ended."""

    def __init__(self, file: str, arguments: Namespace, seconds: float | None = None) -> None:
        self.path = Path(file).absolute()
        self.name = printable(self.path.name)
        self.seconds = seconds or SECONDS_FOR_A_FILE
        self.function, self.shape = arguments.function or "", arguments.shape or ""
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._lock = RLock()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            end(process)
            with suppress(OSError):
                if process.stdin:
                    process.stdin.close()

    def load(self, budget: Budget) -> None:
        if not self.path.is_file():
            raise CannotStartError(f"there is no file {quoted(str(self.path), 200)}")
        limit = max(self.seconds, LEAST_SECONDS_TO_LOAD)
        file = self.path.resolve()
        # No bytecode is left in its folder, and the host's own folder is not on its path.
        host = [sys.executable, "-B", "-P", str(HOST)]
        command = [*host, str(file), self.function, self.shape, str(limit)]
        pipe = subprocess.PIPE
        self._process = start(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=file.parent
        )
        self._answers = SimpleQueue()
        Thread(target=_pass_on, args=(self._process.stdout, self._answers), daemon=True).start()
        try:
            found = self._answer(limit, budget)
        except PlayerError as error:
            raise CannotStartError(f"{self.name} cannot be loaded: it {error}") from None
        if "error" in found:
            self.close()
            raise CannotStartError(f"{self.name} {_shown(found['error'])}")
        self.function, self.shape = found["function"], found["shape"]

    def choose(self, position: State, budget: Budget) -> Choice:
        seconds = self.time_for(position)
        with self._lock:
            if self._process is None:
                self.load(budget)
            questions = self._process.stdin if self._process else None
            assert questions
            with suppress(OSError):  # If it has died, its answer says so.
                questions.write(json.dumps([position.layout, seconds]).encode() + b"\n")
                questions.flush()
            answer = self._answer(seconds, budget)
        if "error" in answer:
            raise (TooSlowError if answer["too_slow"] else PlayerError)(_shown(answer["error"]))
        return Choice.among([int(answer["cell"])])

    def _answer(self, seconds: float, budget: Budget) -> dict[str, Any]:
        deadline = monotonic() + seconds + GRACE
        while monotonic() < deadline and not budget.is_spent:
            with suppress(Empty):
                if line := self._answers.get(timeout=0.02):
                    return dict(json.loads(line))
                status = self._process.wait() if self._process else 0
                self.close()
                raise PlayerError(f"ended its process with {how_it_ended(status)}")
        self.close()
        if budget.is_spent:
            raise OutOfTimeError
        raise TooSlowError(f"gave no answer within {seconds:g} s")


def _pass_on(stream: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    with stream:
        for line in stream:
            answers.put(line)
    answers.put(b"")


def _shown(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
