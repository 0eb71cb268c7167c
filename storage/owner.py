"""Which running copy of the program an unfinished game belongs to."""

import os
import time

THIS_COPY = f"{os.getpid()} {time.time():.3f}"
"""A process number, and a moment at which it was ours, since numbers are used again."""
CLOCK_SLACK = 1.0
"""Seconds by which the system may round a process's starting time."""


def is_another_running_copy(owner: str | None) -> bool:
    if owner in (None, THIS_COPY):
        return False
    import psutil  # Only a resumed game gets this far, so the start-up does not pay for it.

    try:
        pid, moment = str(owner).split()
        process = psutil.Process(int(pid))
        is_the_same = process.create_time() <= float(moment) + CLOCK_SLACK
        return is_the_same and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, ValueError):
        return False
