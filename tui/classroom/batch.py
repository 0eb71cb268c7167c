"""Helpers that run many programs or games in parallel, show progress and write the CSV sheet."""

import csv
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from glob import glob
from pathlib import Path
from typing import Protocol, TypeVar

from engine.errors import quoted
from engine.opponents.roster import is_program
from storage.files import written_whole
from storage.transfer.formulas import as_prose
from tui.classroom.programs.processes import usable_cores
from tui.console.parser import UsageError
from tui.console.progress import progress

MOST_BATCHES = 1000
Found = TypeVar("Found", covariant=True)


class Job(Protocol[Found]):
    @property
    def progress(self) -> tuple[str, float]: ...

    def run(self) -> Found: ...

    def stop(self) -> None:
        """Make `run` return at once. Any thread may call this."""


def expanded(patterns: Iterable[str]) -> list[str]:
    """Expand patterns such as */tictactoe.py, which Windows shells leave to the program."""
    return [
        name
        for each in patterns
        for name in ([each] if Path(each).exists() else sorted(glob(each)) or [each])
    ]


def work_through(jobs: Sequence[Job[Found]]) -> tuple[list[Found], bool]:
    """Run the jobs in threads. Return their results, and whether Ctrl+C cut them short."""
    with ThreadPoolExecutor(usable_cores()) as pool:
        futures: list[Future[Found]] = []

        def report() -> tuple[str, float]:
            done = sum(future.done() for future in futures)
            return (
                jobs[0].progress
                if len(jobs) == 1
                else (f"{done} of {len(jobs)} files", done / len(jobs))
            )

        try:
            futures += [pool.submit(job.run) for job in jobs]
            with progress(report):
                while wait(futures, timeout=0.2).not_done:  # Or Windows would not interrupt it.
                    pass
        except KeyboardInterrupt:
            for job in jobs:
                job.stop()
            return [future.result() for future in futures], True
        return [future.result() for future in futures], False


def check_sheet(name: str, programs: list[str]) -> None:
    """Raise UsageError if the sheet would overwrite a program or a folder, or has no folder.

    Call this before the work, which may take a long time.
    """
    if (
        is_program(name)
        or os.path.realpath(name) in map(os.path.realpath, programs)
        or Path(name).is_dir()
    ):
        raise UsageError(f"--csv would write over {quoted(name)}; name a CSV file")
    if not Path(name).absolute().parent.is_dir():
        raise UsageError(f"there is no folder for {quoted(name)}")


def partial_sheet(name: str) -> Path:
    return Path(f"{os.path.splitext(name)[0]}.partial.csv")


def write_sheet(name: str, rows: Iterable[Sequence[str]], was_interrupted: bool) -> None:
    """Write the rows as a CSV file.

    An interrupted run never replaces an existing sheet, which may be a finished one. Its rows go to
    a .partial.csv file instead.
    """
    path = Path(name)
    if was_interrupted and path.is_file():
        path = partial_sheet(name)
        print(
            f"{quoted(name, 200)} is kept. These rows are in {quoted(str(path), 200)}.",
            file=sys.stderr,
        )
    with written_whole(path) as file:
        csv.writer(file, lineterminator="\n").writerows(
            [as_prose(cell) for cell in row] for row in rows
        )


def in_processes(work: Callable[[int], Found], jobs: range) -> Iterator[Found]:
    """Yield `work(job)` for each job, in order, computed in worker processes.

    The workers are killed when the caller stops, even if it stops with an exception.
    """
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
