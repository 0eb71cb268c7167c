"""A file that is run as a program, from a fresh state for each question.

Until a program first looks at its arguments, it does the same for every layout. So it runs up to
that moment once, and a copy of the process is forked there for each question.
"""

import atexit
import builtins
import gc
import io
import os
import random  # noqa: F401  Most programs want it, and a fork then need not import it.
import re
import sys
import threading
import time
from contextlib import suppress
from types import ModuleType
from typing import IO, Any
from weakref import WeakSet

from tui.classroom.child.channel import ANSWERED, Channel, told
from tui.classroom.child.nodes import Nodes

LONGER_TO_START = 3
"""Until it reads its arguments, since that part is run only once."""
MOST_OUTPUT = 20_000_000
MOST_IN_A_FILE = 1_000_000
A_DIGIT = re.compile(r"(?<![\d.-])\d(?!\.?\d)")
A_MOVE = re.compile(r"(?im)\bmove ?(?:=|:|is) ?(\d)\b|^(\d)$")


def serve(channel: Channel, file: str, class_name: str, module_name: str, start: str) -> None:
    """A `start` that is `cold` forks before anything has run, so that all random choices vary."""
    Run(channel, file, class_name, module_name).go(is_cold=start == "cold")


class Output(io.BytesIO):
    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel

    def write(self, data: Any) -> int:
        if self.tell() > MOST_OUTPUT:
            self._channel.stop("flooded its output", too_slow=True)
        return super().write(data)

    def close(self) -> None:
        """What was printed is still to be read."""


class Run:
    def __init__(self, channel: Channel, file: str, class_name: str, module_name: str) -> None:
        self._channel, self._file, self._nodes = channel, file, Nodes(class_name)
        self._questions = channel.questions()
        self._question = next(self._questions)
        self._module = sys.modules[module_name] = ModuleType(module_name)
        self._module.__file__ = file
        self._output, self._open_files = Output(channel), WeakSet[IO[Any]]()
        self._has_forked = False
        self._pid, self._clock_at_start = os.getpid(), time.process_time()

    def go(self, is_cold: bool) -> None:
        self._prepare()
        try:
            with open(self._file, "rb") as source:
                code = compile(source.read(), self._file, "exec")
        except (SyntaxError, ValueError) as refusal:
            self._channel.answer(error=told(refusal), is_last=True)
            return
        if is_cold:
            self._fork_for_each_question()
        self._channel.allow(LONGER_TO_START * self._question["seconds"])
        error = self._run(code)
        self._flush()
        self._fork_for_each_question()  # If it never read its arguments, its nodes may answer.
        if os.getpid() == self._pid:  # Or this is a copy that the program forked.
            self._answer(error)
        os._exit(ANSWERED)

    def _prepare(self) -> None:
        real_open = builtins.open

        def open_and_note(*arguments: Any, **options: Any) -> IO[Any]:
            """A program may leave its answer file for the exit to close."""
            file: IO[Any] = real_open(*arguments, **options)
            self._open_files.add(file)
            return file

        def look_up(name: str) -> list[str]:
            if name == "__all__":
                return [*(each for each in vars(sys) if not each.startswith("_")), "argv"]
            if name != "argv":
                raise AttributeError(f"module 'sys' has no attribute {name!r}")
            self._fork_for_each_question()
            self._channel.allow(self._question["seconds"])
            self._channel.last_words["reads_arguments"] = True
            sys.argv = [self._file, *self._question["arguments"]]
            return sys.argv

        if sys.platform != "win32":
            import resource

            resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_OUTPUT, MOST_OUTPUT))
        builtins.open = open_and_note  # type: ignore[assignment]
        sys.stdout = self._stdout = io.TextIOWrapper(self._output, "utf-8", "replace")
        del sys.argv
        vars(sys)["__getattr__"] = look_up

    def _flush(self) -> None:
        for stream in (self._stdout, *self._open_files):
            with suppress(OSError, ValueError):
                stream.flush()

    def _run(self, code: Any) -> BaseException | None:
        """As Python itself would, to the end of its threads and its exit handlers."""
        try:
            exec(code, vars(self._module))
        except SystemExit as error:
            if error.code:
                return error
        except BaseException as error:
            return error
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
        return None

    def _fork_for_each_question(self) -> None:
        """Returns in each copy. Where that cannot be done, this process takes one question."""
        is_too_late = self._has_forked or "argv" in vars(sys) or threading.active_count() > 1
        if is_too_late or not hasattr(os, "fork"):
            return
        self._has_forked, spent = True, time.process_time() - self._clock_at_start
        self._channel.allow(0)
        self._flush()
        gc.freeze()
        while copy := os.fork():
            status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
            if status != ANSWERED:
                self._channel.answer(status=status, is_last=True)
            if (question := next(self._questions, None)) is None:
                os._exit(0)
            self._question = question
            self._channel.allow(0)
        self._pid, self._clock_at_start = os.getpid(), time.process_time() - spent
        self._channel.allow(self._question["seconds"])

    def _answer(self, error: BaseException | None) -> None:
        seconds, layout = time.process_time() - self._clock_at_start, self._question["layout"]
        printed = self._output.getvalue().decode(errors="replace") if "argv" in vars(sys) else ""
        said = [named or alone for named, alone in A_MOVE.findall(printed)]
        fields = {
            "cpu": seconds,
            "lines": self._take_answer_file(),
            "digits": "".join({*A_DIGIT.findall(printed)}),
            "said": int(said[-1]) if said else None,
            "error": told(error) if error else "",
            "reads_arguments": "argv" in vars(sys),
            "has_exited": isinstance(error, SystemExit),
            "is_last": not self._has_forked or _has_children(),
        }
        self._channel.last_words = fields | {"is_last": True, "too_slow": False}  # If a node hangs.
        names, node, is_own = vars(self._module), None, False
        with suppress(Exception):
            is_own = (node := self._nodes.find(names, layout)) is not None
            if not is_own and (error is None or isinstance(error, SystemExit)):
                node = self._nodes.build(names, layout)
        self._channel.answer(**fields, node=node, is_own_node=is_own)

    def _take_answer_file(self) -> list[str] | None:
        with (
            suppress(OSError),
            open(self._question["answer_file"], encoding="utf-8-sig", errors="replace") as file,
        ):
            return [line[:100] for line in file.read(MOST_IN_A_FILE).strip().splitlines()[:100]]
        return None


def _has_children() -> bool:
    try:
        return os.waitpid(-1, os.WNOHANG) is not None
    except ChildProcessError:
        return False
