"""Handling closed streams, broken pipes, unencodable characters and terminating signals."""

import codecs
import errno
import io
import os
import signal
import stat
import sys
from collections.abc import Callable
from typing import Any

AS_ASCII = {
    "│": "|",
    "─": "-",
    "┼": "+",
    "×": "x",
    "…": "...",
    "·": ".",
    "–": "-",
    "−": "-",
    "α": "alpha",
    "β": "beta",
    "∞": "inf",
    "≤": "<=",
    "≥": ">=",
    "→": "->",
}


class _Pipe(io.FileIO):
    """A pipe that raises BrokenPipeError where Windows would report an invalid argument."""

    def write(self, data: Any) -> int:
        try:
            return os.write(self.fileno(), data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError from None
            raise


def prepare_streams() -> None:
    """Replace closed standard streams with the null device, and make encoding errors harmless."""
    codecs.register_error("catsgame.ascii", _as_ascii)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until the exit
    if stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode):
        pipe = io.BufferedWriter(_Pipe(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(pipe, sys.stdout.encoding)
    streams: list[Any] = [sys.stdin, sys.stdout, sys.stderr]
    for stream in streams:
        stream.reconfigure(errors="replace" if stream is sys.stdin else "catsgame.ascii")


def silence_output() -> None:
    """Send standard output to the null device, so that Python's flush at exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _as_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return AS_ASCII.get(error.object[error.start], "?"), error.start + 1


_BY_NAME = "HUP INT QUIT TERM BREAK USR1 USR2 ALRM VTALRM PROF XCPU IO PWR STKFLT".split()  # noqa: SIM905


def on_ending_signals(handler: Callable[[], object]) -> None:
    """Call `handler` on the signals that would end the process.

    A signal that is already ignored, as under nohup, stays ignored.
    """
    named = [getattr(signal, f"SIG{name}", None) for name in _BY_NAME]
    real_time = range(getattr(signal, "SIGRTMIN", 1), getattr(signal, "SIGRTMAX", 0) + 1)
    for number in (*filter(None, named), *real_time):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: handler())
