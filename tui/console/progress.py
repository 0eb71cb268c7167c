"""A progress bar on standard error, for work that turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

SECONDS_BEFORE_SHOWING = 0.4
SECONDS_BETWEEN_UPDATES = 0.1

Report = Callable[[], tuple[str, float | None]]
"""A function that returns what is going on, and the share that is done if that is known."""


@contextmanager
def progress(report: Report) -> Iterator[None]:
    """Show a progress bar while the block runs, and then wipe it. Only a terminal gets one."""
    if not sys.stderr.isatty():
        yield
        return
    finished = Event()
    painter = Thread(target=_paint, args=(report, finished))
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()


def _paint(report: Report, finished: Event) -> None:
    if finished.wait(SECONDS_BEFORE_SHOWING):
        return
    # Quick work never pays for these imports.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(24), TaskProgressColumn()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=None)
        while not finished.is_set():
            words, share = report()
            total = None if share is None else 1
            bar.update(task, description=words, completed=share, total=total, refresh=True)
            finished.wait(SECONDS_BETWEEN_UPDATES)
