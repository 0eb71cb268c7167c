"""Helpers that start a process, measure its CPU time, and end it with all that it started."""

import os
import signal
import subprocess
from contextlib import suppress
from time import monotonic
from typing import Any

import psutil

from tui.classroom.programs.confinement import Confinement

MOST_WORKERS = 61
"""The most workers that Windows allows in one process pool."""
LEAST_SECONDS_IDLE = 1.0


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


class Family:
    """The processes of one program.

    They can be found by an environment variable that they inherit.
    """

    def __init__(self, confinement: Confinement | None = None, **variables: str) -> None:
        self._mark = f"CATSGAME_{os.urandom(8).hex().upper()}"
        usual = confinement.environment if confinement else os.environ
        self._environment = {**usual, **variables, self._mark: "1"}
        self._start = confinement.start if confinement else subprocess.Popen[bytes]

    def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
        return self._start(command, start_new_session=True, env=self._environment, **options)

    def end_strays(self) -> None:
        """Kill the processes that `end` missed.

        They had left their group or lost their parent.
        """
        our_start = psutil.Process().create_time()
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError, SystemError):  # macOS raises all three.
                if process.create_time() >= our_start and self._mark in process.environ():
                    process.kill()


def end(process: subprocess.Popen[bytes]) -> None:
    if os.name == "posix":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    else:
        for each in _with_descendants(process.pid):
            with suppress(psutil.Error):
                each.kill()
    process.kill()
    process.wait()


def how_it_ended(status: int) -> str:
    return f"signal {-status}" if status < 0 else f"status {status}"


def _with_descendants(pid: int) -> list[psutil.Process]:
    """Return the process and all its descendants.

    Windows reuses the ids of ended processes, which psutil detects by comparing creation times.
    """
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def cpu_seconds(pid: int) -> float:
    total = 0.0
    for each in _with_descendants(pid):
        with suppress(psutil.Error):
            total += sum(each.cpu_times()[:4])
    return total


class Stopwatch:
    """A timer that charges a process only for CPU time, so that a busy machine fails nobody."""

    def __init__(self, pid: int, used_before: float = 0.0) -> None:
        self._pid, self._used_before = pid, used_before
        self.used, self._last_worked = 0.0, monotonic()

    def has_had(self, seconds: float) -> bool:
        """Return whether the process has used this much CPU time, or has been idle this long."""
        used = cpu_seconds(self._pid) - self._used_before
        if used > self.used:
            self.used, self._last_worked = used, monotonic()
        is_idle = monotonic() > self._last_worked + max(seconds, LEAST_SECONDS_IDLE)
        return used > seconds or is_idle
