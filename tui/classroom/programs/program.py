"""A player in a process of its own, and the parent's end of the process that `child/` runs."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO, Any

from engine.errors import CannotStartError, printable, quoted
from engine.opponents.player import Player
from engine.rules.game import State
from engine.search.budget import Budget, OutOfTimeError

LONGER_FOR_THE_EMPTY_BOARD = 10


class Program(Player):
    seconds: float
    """For one answer."""
    copies = 1
    """How many questions it may be asked at the same time."""
    function = shape = ""
    """Of a Python file: what is called, and with what kind of board."""

    def load(self, budget: Budget) -> None:
        """Get ready ahead of the first question. Raises CannotStartError if that is impossible."""

    def time_for(self, position: State) -> float:
        return self.seconds * (1 if position.ply else LONGER_FOR_THE_EMPTY_BOARD)


def start(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, start_new_session=True, **options)


def end(process: subprocess.Popen[bytes]) -> None:
    if os.name == "posix":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    else:
        end_descendants(process.pid)
    process.kill()
    process.wait()


def end_descendants(pid: int) -> None:
    """For Windows, which has no groups to signal, but remembers a parent that has ended."""
    import psutil

    everyone = list(psutil.process_iter(["ppid"]))
    family, descendants = {pid}, []
    while children := [
        each for each in everyone if each.info["ppid"] in family and each.pid not in family
    ]:
        family |= {each.pid for each in children}
        descendants += children
    for each in descendants:
        with suppress(psutil.Error):
            each.kill()
    psutil.wait_procs(descendants, timeout=2)


def how_it_ended(status: int) -> str:
    return f"signal {-status}" if status < 0 else f"status {status}"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
