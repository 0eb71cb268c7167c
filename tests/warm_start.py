"""The `catsgame` command in a process of its own, forked from one that has imported the libraries.

Those imports are most of a short command's time. The project's own code is loaded afresh in each.
"""

import atexit
import fcntl
import multiprocessing
import os
import signal
import sys
import termios
from multiprocessing.reduction import DupFd

LIBRARIES = [
    *("sqlalchemy", "sqlalchemy.dialects.sqlite", "alembic.command", "alembic.config"),
    *("charset_normalizer", "platformdirs", "psutil", "rich.console", "asyncio"),
    *("textual.app", "textual.command", "textual.widgets._static", __name__),
]
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(LIBRARIES)


class _Stream:
    """A file descriptor that can be handed to the new process."""

    def __init__(self, number):
        self.number = number

    def __reduce__(self):
        return _received, (DupFd(self.number),)


def _received(handle):
    return handle.detach()


def start(arguments, streams, env, setup=None):
    """`streams` are the descriptors of its standard input, output and error."""
    details = [*map(str, arguments)], [*map(_Stream, streams)], dict(env), os.getcwd(), setup
    process = _context.Process(target=_run, args=details)
    process.start()
    return process


def _run(arguments, streams, env, folder, setup):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__ = [
        os.fdopen(number, mode, buffering=1, closefd=False) for number, mode in enumerate("rww")
    ]
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    sys.argv = ["catsgame", *arguments]
    if setup:
        setup()
    from tui.cli import main

    status = main()
    atexit._run_exitfuncs()
    sys.exit(status)


def heed_the_keyboard():
    """A test run in the background inherits these as ignored, which no terminal would give."""
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)


def take_the_terminal():
    heed_the_keyboard()
    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY)
