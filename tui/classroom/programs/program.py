"""A player that runs in a process of its own, which can be ended with all that it starts."""

import os
import signal
import subprocess
from contextlib import suppress
from typing import Any

from engine.opponents.player import Player
from engine.rules.game import State
from engine.search.budget import Budget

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
