"""Taking questions, giving answers, and stopping a program that does not come to one."""

import builtins
import json
import os
import signal
import sys
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any, NoReturn

ANSWERED = 99
"""The exit status of a process that has given its answer."""
LEAST_SHARE_OF_A_CORE = 0.01
"""A program that gets less is waiting for something, and is not just on a busy machine."""


class Channel:
    def __init__(self) -> None:
        self._questions, self._answers = open(os.dup(0), "rb"), os.dup(1)  # noqa: SIM115
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        builtins.input = lambda *_: self.stop("asked for input")
        self.last_words: dict[str, object] = {"is_last": True}
        """They go with the answer if the program has to be stopped."""
        self._seconds = self._used = 0.0
        if sys.platform != "win32":
            signal.signal(signal.SIGPROF, self._ring)
            signal.signal(signal.SIGALRM, self._ring)

    def questions(self) -> Iterator[Any]:
        """Each starts its own time limit."""
        for line in self._questions:
            question = json.loads(line)
            self.allow(question["seconds"])
            yield question
            self.allow(0)

    def answer(self, **fields: object) -> None:
        os.write(self._answers, json.dumps(fields).encode() + b"\n")

    def stop(self, clause: str, too_slow: bool = False) -> NoReturn:
        """At once, since the program might catch an exception and carry on."""
        spots, frame = [], sys._getframe().f_back
        while frame:
            spots.append((frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back
        where = _innermost(spots[::-1])
        self.answer(
            **{"error": clause + where, "where": where, "too_slow": too_slow} | self.last_words
        )
        os._exit(ANSWERED)

    def allow(self, seconds: float) -> None:
        """Of CPU time or of waiting, from now on. 0 lifts the limit."""
        self._seconds, self._used = seconds, time.process_time()
        if sys.platform != "win32":  # There it is left to the parent to end us.
            for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
                signal.setitimer(timer, min(seconds, 1e6), min(seconds, 1e6))

    def _ring(self, number: int, _: FrameType | None) -> None:
        before, self._used = self._used, time.process_time()
        if number == signal.SIGPROF or self._used - before < LEAST_SHARE_OF_A_CORE * self._seconds:
            self.stop(f"gave no answer within {self._seconds:g} s", too_slow=True)


def told(error: BaseException) -> str:
    """A clause that follows "it", with the file and the line."""
    if isinstance(error, SystemExit):
        return f"exited with {error.code!r:.100}{place(error)}"
    message = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())[:200]
    return f"raised {type(error).__name__}{f': {message}' if message else ''}{place(error)}"


def place(error: BaseException) -> str:
    spots, step = [], error.__traceback__
    while step:
        spots.append((step.tb_frame.f_code.co_filename, step.tb_lineno))
        step = step.tb_next
    if isinstance(error, SyntaxError):
        spots.append((error.filename or "", error.lineno or 0))
    return _innermost(spots)


def _innermost(spots: list[tuple[str, int]]) -> str:
    """The last of these lines that is in the program's own folder."""
    own = [
        (file, line)
        for file, line in spots
        if file.startswith(_FOLDER) and not file.startswith(_NOT_OWN)
    ]
    return "".join(f" ({os.path.basename(file)}, line {line})" for file, line in own[-1:])


_FOLDER = os.path.join(os.getcwd(), "")
_NOT_OWN = os.path.dirname(__file__), os.path.dirname(os.__file__)
