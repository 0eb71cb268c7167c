"""Starting a program so that it can be ended with all that it starts."""

import os
import signal
import subprocess
from contextlib import suppress
from typing import Any

from engine.errors import PlayerError


class TooSlowError(PlayerError):
    """No answer came in time."""


class CannotStartError(PlayerError):
    """The program cannot be asked anything at all."""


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
