"""Doing many pieces of work at once, one on each core."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import TypeVar

MOST_BATCHES = 1000

Job = TypeVar("Job")
Done = TypeVar("Done")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_processes(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
    """Whatever ends the caller ends the workers too."""
    workers, context = min(usable_cores(), len(jobs)), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, _leave_ctrl_c_to_the_parent) as pool:
        try:
            yield from pool.map(work, jobs, chunksize=1 + len(jobs) // MOST_BATCHES)
        except BrokenProcessPool:
            raise OSError("a worker process was ended, perhaps for lack of memory") from None
        finally:
            for worker in multiprocessing.active_children():
                worker.kill()


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
