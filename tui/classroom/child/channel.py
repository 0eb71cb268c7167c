"""The child's link to its parent, which takes questions, sends answers and enforces limits."""

from __future__ import annotations

import builtins
import gc
import json
import os
import random
import signal
import sys
import threading
import time
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

ANSWERED = 99
"""The exit status of a process that has given its answer."""
LEAST_SHARE_OF_A_CORE = 0.01
"""The share of a core below which a program counts as blocked, not just on a busy machine."""
MOST_OUTPUT, MOST_MEMORY = 20_000_000, 2_000_000_000


class Channel:
    def __init__(self) -> None:
        self._questions, self._answers = open(os.dup(0), "rb"), os.dup(1)  # noqa: SIM115
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        builtins.input = lambda *_: self.stop("asked for input")
        self.question: Any = None
        self.last_words: dict[str, object] = {}
        """Extra fields that are sent with the answer if the program has to be stopped."""
        self.is_a_fork = self._has_forked = False
        self._pid = os.getpid()
        self._seconds = self._used = self._reported = 0.0
        if sys.platform != "win32":
            import resource

            signal.signal(signal.SIGPROF, self._ring)
            signal.signal(signal.SIGALRM, self._ring)
            os.register_at_fork(after_in_parent=lambda: setattr(self, "_has_forked", True))
            limits = {resource.RLIMIT_FSIZE: MOST_OUTPUT, resource.RLIMIT_DATA: MOST_MEMORY}
            for kind, most in limits.items():
                with suppress(ValueError):  # The user's own limit is lower.
                    resource.setrlimit(kind, (most, most))

    def next_question(self) -> Any:
        """Wait for the next question and start its time limit. Exit if there are no more."""
        self.allow(0)
        self.question, self.last_words = json.loads(self._questions.readline() or os._exit(0)), {}
        self.allow(self.question["seconds"])
        return self.question

    def answer(self, **fields: object) -> None:
        """Send an answer to the parent, with the CPU time used. A fork then exits."""
        if os.getpid() != self._pid:  # This is a copy that the program itself forked.
            os._exit(0)
        before, self._reported = self._reported, time.process_time()
        fields["used"] = self._reported - before
        os.write(self._answers, json.dumps(fields).encode() + b"\n")
        if self.is_a_fork:
            os._exit(ANSWERED)

    def fork_for_each_question(self, keeps_random_state: bool) -> None:
        """Fork for this question and each later one, and return only in the forks.

        If forking is not possible, return at once, so that this process takes the question itself.
        """
        if self.is_a_fork or threading.active_count() > 1 or not hasattr(os, "fork"):
            return
        random_state = random.getstate()
        self.allow(0)
        gc.freeze()
        while fork := os.fork():
            status = os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
            if status != ANSWERED:
                self.answer(status=status, is_last=True)
            self.next_question()
            self.allow(0)
        self.is_a_fork, self._has_forked, self._pid, self._reported = True, False, os.getpid(), 0.0
        if keeps_random_state:  # Python seeds each fork anew, but the program may have set a seed.
            random.setstate(random_state)
        self.allow(self.question["seconds"])

    @property
    def has_started_a_process(self) -> bool:
        if sys.platform != "win32":
            with suppress(ChildProcessError):
                return os.waitpid(-1, os.WNOHANG) is not None
        return self._has_forked

    def stop(self, clause: str, too_slow: bool = False) -> NoReturn:
        """Send `clause` as the error, and end the process at once.

        Raising an exception would not do, since the program might catch it and carry on.
        """
        spots, frame = [], sys._getframe().f_back
        while frame:
            spots.append((frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back
        where = _innermost(spots[::-1])
        fields = {"error": clause + where, "where": where, "too_slow": too_slow}
        self.answer(**fields | self.last_words | {"is_last": True})
        os._exit(ANSWERED)

    def allow(self, seconds: float) -> None:
        """Limit the program to this much CPU time or waiting from now on. 0 lifts the limit."""
        self._seconds, self._used = seconds, time.process_time()
        if sys.platform != "win32":  # On Windows it is left to the parent to end us.
            for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
                signal.setitimer(timer, min(seconds, 1e6), min(seconds, 1e6))

    def _ring(self, number: int, _: FrameType | None) -> None:
        before, self._used = self._used, time.process_time()
        if number == signal.SIGPROF or self._used - before < LEAST_SHARE_OF_A_CORE * self._seconds:
            self.stop(f"gave no answer within {self._seconds:g} s", too_slow=True)


def described(error: BaseException) -> str:
    """Describe an exception as a clause that follows "it", with the file and the line."""
    if isinstance(error, SystemExit):
        return f"exited with {error.code!r:.100}{place(error)}"
    if isinstance(error, MemoryError):
        return f"took more than {MOST_MEMORY / 1e9:g} GB of memory{place(error)}"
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
    """Name the last of these lines that is in the program's own folder, if there is one."""
    own = [(file, line) for file, line in spots if is_own(file)]
    return "".join(f" ({os.path.basename(file)}, line {line})" for file, line in own[-1:])


def is_own(file: str) -> bool:
    return file.startswith(FOLDER) and not file.startswith(_NOT_OWN)


FOLDER = os.path.join(os.getcwd(), "")
_NOT_OWN = os.path.dirname(__file__), os.path.dirname(os.__file__)
