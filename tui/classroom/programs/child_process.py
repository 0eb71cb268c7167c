"""The parent's end of the process that runs someone's Python file. `child/` is the other end."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO, Any

from engine.errors import CannotStartError, printable, quoted
from engine.search.budget import Budget, OutOfTimeError
from tui.classroom.programs.program import end, how_it_ended, start

PATIENCE, GRACE = 6, 5.0
"""If its own timers fail, it is ended after so many times its limit, and so many seconds more."""


class Child:
    """It is started when it is needed, and again after it has had to be ended."""

    def __init__(self, path: Path, *arguments: str) -> None:
        self._path, self._arguments = path, arguments
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: SimpleQueue[bytes] = SimpleQueue()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            end(process)
            with suppress(OSError):
                if process.stdin:
                    process.stdin.close()

    def ask(self, budget: Budget, seconds: float, **question: object) -> dict[str, Any]:
        """What went wrong is under `error`, as a clause that follows "it"."""
        if budget.is_spent:
            raise OutOfTimeError
        process = self._process or self._start()
        assert process.stdin
        with suppress(OSError):  # If it has died, its answer says so.
            process.stdin.write(json.dumps({"seconds": seconds, **question}).encode() + b"\n")
            process.stdin.flush()
        answer = self._answer(process, seconds, budget)
        if "status" in answer:
            answer["error"] = f"ended its process with {how_it_ended(answer['status'])}"
        if answer.get("is_last"):
            self.close()
        return answer | {"error": printable(answer.get("error", ""))}

    def _start(self) -> subprocess.Popen[bytes]:
        file, pipe = self._path.resolve(), subprocess.PIPE
        # No bytecode is left in its folder, and that folder cannot hide the child.
        command = [
            sys.executable,
            "-B",
            "-P",
            "-m",
            "tui.classroom.child",
            str(file),
            *self._arguments,
        ]
        self._process = start(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=file.parent
        )
        self._answers = SimpleQueue()
        Thread(target=_pass_on, args=(self._process.stdout, self._answers), daemon=True).start()
        return self._process

    def _answer(
        self, process: subprocess.Popen[bytes], seconds: float, budget: Budget
    ) -> dict[str, Any]:
        deadline = monotonic() + PATIENCE * seconds + GRACE
        while monotonic() < deadline:
            with suppress(Empty):
                line = self._answers.get(timeout=0.02)
                with suppress(ValueError, TypeError):
                    return dict(json.loads(line))
                self.close()
                return {"status": process.returncode}
            if budget.is_spent:
                self.close()
                raise OutOfTimeError
        return {"error": f"gave no answer within {seconds:g} s", "too_slow": True, "is_last": True}


def _pass_on(stream: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    with stream:
        for line in stream:
            answers.put(line)
    answers.put(b"")


def source_of(path: Path) -> str:
    """Only to look for names in, so its encoding does not matter."""
    try:
        return path.read_text("latin-1")
    except FileNotFoundError:
        raise CannotStartError(f"there is no file {quoted(str(path), 200)}") from None
    except OSError as error:
        raise CannotStartError(
            f"{quoted(str(path), 200)} cannot be read: {error.strerror}"
        ) from None
