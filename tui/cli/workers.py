"""Doing many pieces of work at once, one on each core."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_processes(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
    """The results in any order. Whatever ends the caller ends the workers too."""
    context = multiprocessing.get_context("spawn")
    with context.Pool(min(usable_cores(), len(jobs)), _leave_ctrl_c_to_the_parent) as pool:
        yield from pool.imap_unordered(work, jobs)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
