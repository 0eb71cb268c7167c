"""The `catsgame` command in a process of its own, forked from one that has imported everything.

Imports are most of a short command's time. A test of how the command starts uses the real script.
"""

import atexit
import fcntl
import multiprocessing
import os
import signal
import sys
import tempfile
import termios
import time
from multiprocessing.reduction import DupFd

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.preloaded"])


class _Stream:
    """A file descriptor that can be handed to the new process."""

    def __init__(self, number):
        self.number = number

    def __reduce__(self):
        return _received, (DupFd(self.number),)


def _received(handle):
    return handle.detach()


def start(arguments, streams, env, setup=None, folder=None):
    """`streams` are the descriptors of its standard input, output and error."""
    folder = folder or os.getcwd()
    details = [*map(str, arguments)], [*map(_Stream, streams)], dict(env), folder, setup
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
    time.tzset()
    tempfile.tempdir = None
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
