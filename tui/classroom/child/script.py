"""A file that is run as a program, from a fresh state for each question.

There are three ways to start a run:

- `cold` forks before anything has run, so that all random choices vary.
- `warm` runs the program up to its first look at its arguments, and forks there. Until then it does
  the same for every layout.
- `reused` runs all of it again in the same process, and turns `warm` if that proves slower.
"""

from __future__ import annotations

import atexit
import datetime
import gc
import io
import os
import random
import re
import sys
import threading
import time
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from tui.classroom.child.channel import FOLDER, MOST_OUTPUT, Channel, described
from tui.classroom.child.loading import compiled, parsed
from tui.classroom.child.nodes import Nodes
from tui.classroom.child.slate import Slate

LONGER_TO_START = 3
"""How many times its time limit a program may take before it reads its arguments.

It gets longer for that part, since that part is run only once.
"""
MOST_IN_A_FILE = 1_000_000
EARLIER_ANSWER = "This is from an earlier run.\n"
"""What the answer file holds at the start, since at home it is seldom new.

Writing over a file is slow, so this is tried only on the boards with one empty cell.
"""
BUFFERED = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}
A_DIGIT = re.compile(r"(?<![\d.-])\d(?!\.?\d)")
A_MOVE = re.compile(r"(?im)\bmove ?(?:=|:|is) ?(\d)\b|^(\d)$")


def serve(channel: Channel, file: str, class_name: str, module_name: str, start: str) -> None:
    channel.next_question()
    try:
        code = compiled(parsed(file), file)
    except (SyntaxError, ValueError) as refusal:
        channel.answer(error=described(refusal), is_last=True)
        return
    runner = Runner(channel, code, Nodes(class_name), module_name, start)
    while True:
        channel.answer(**runner.run())
        channel.next_question()


class Output(io.BytesIO):
    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel

    def write(self, data: Any) -> int:
        if self.tell() > MOST_OUTPUT:
            self._channel.stop("flooded its output", too_slow=True)
        return super().write(data)

    def close(self) -> None:
        """Stay open, since what the program printed has yet to be read."""


class Runner:
    def __init__(
        self, channel: Channel, code: CodeType, nodes: Nodes, module_name: str, start: str
    ) -> None:
        self._channel, self._code, self._nodes = channel, code, nodes
        self._module_name, self._start = module_name, start
        self._output = Output(channel)
        self._usual_stdout, self._started = sys.stdout, 0.0
        self._watch_the_arguments()
        sys.modules.pop(module_name, None)
        self._slate = Slate(channel)

    def run(self) -> dict[str, object]:
        channel = self._channel
        if self._start == "cold":
            channel.fork_for_each_question(keeps_random_state=False)
            _move_the_clock()
        module = sys.modules[self._module_name] = ModuleType(self._module_name)
        module.__file__, self._output = self._code.co_filename, Output(channel)
        sys.stdout = stdout = io.TextIOWrapper(self._output, "utf-8", "replace")
        self._started = time.process_time()
        channel.allow(LONGER_TO_START * channel.question["seconds"])
        error = self._execute(module)
        _flush([stdout, sys.stdout])
        if self._start != "reused" or channel.is_a_fork or self._answer() in ("", EARLIER_ANSWER):
            _flush(gc.get_objects())  # It may have left a file open, however it opened it.
        if "argv" not in vars(sys):  # Its nodes may still answer.
            self._end_the_start()
        answer = self._read(module, error)
        if channel.is_a_fork or self._start != "reused":
            return answer | {"is_last": not channel.is_a_fork or channel.has_started_a_process}
        self._wipe()
        return answer | {"is_last": not self._slate.is_clean}

    def _watch_the_arguments(self) -> None:
        def look_up(name: str) -> list[str]:
            if name == "__all__":
                return [*(each for each in vars(sys) if not each.startswith("_")), "argv"]
            if name != "argv":
                raise AttributeError(f"module 'sys' has no attribute {name!r}")
            self._end_the_start()
            self._channel.last_words["reads_arguments"] = True
            if self._channel.question["layout"].count("_") == 1:
                with suppress(OSError), open(self._answer_file, "w") as file:
                    file.write(EARLIER_ANSWER)
            sys.argv = [self._code.co_filename, *self._channel.question["arguments"]]
            return sys.argv

        del sys.argv
        vars(sys)["__getattr__"] = look_up

    def _end_the_start(self) -> None:
        """Mark the point from which the run depends on its layout, and fork here if it is warm."""
        seconds = time.process_time() - self._started
        self._slate.count_a_start(seconds)
        if self._start == "warm" or self._slate.is_slower_than_forks:
            _flush(gc.get_objects())
            self._channel.fork_for_each_question(keeps_random_state=True)
            self._started = time.process_time() - seconds
        self._channel.allow(self._channel.question["seconds"])

    @property
    def _answer_file(self) -> str:
        return os.path.join(FOLDER, self._channel.question["answer_file"])

    def _answer(self) -> str:
        with (
            suppress(OSError),
            open(self._answer_file, encoding="utf-8-sig", errors="replace") as file,
        ):
            return file.read(MOST_IN_A_FILE)
        return ""

    def _wipe(self) -> None:
        vars(sys).pop("argv", None)
        sys.stdout = self._usual_stdout
        self._nodes.forget()
        self._slate.wipe()

    def _execute(self, module: ModuleType) -> BaseException | None:
        """Run the program as Python would, to the end of its threads and its exit handlers.

        Return the exception that ended it, if any.
        """
        try:
            exec(self._code, vars(module))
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

    def _read(self, module: ModuleType, error: BaseException | None) -> dict[str, object]:
        """Collect what the run wrote, printed and built."""
        seconds, layout = time.process_time() - self._started, self._channel.question["layout"]
        reads_arguments, is_imported = "argv" in vars(sys), self._module_name != "__main__"
        is_heard = reads_arguments and not is_imported
        printed = self._output.getvalue().decode(errors="replace") if is_heard else ""
        said = [named or alone for named, alone in A_MOVE.findall(printed)]
        fields = {
            "cpu": seconds,
            **self._take_answer_file(),
            "digits": "".join({*A_DIGIT.findall(printed)}),
            "said": int(said[-1]) if said else None,
            "error": described(error) if error else "",
            "reads_arguments": reads_arguments,
            "has_exited": isinstance(error, SystemExit),
        }
        self._channel.last_words = fields | {"too_slow": False}  # In case a node hangs.
        names, node, is_own = vars(module), None, False
        with suppress(Exception):
            is_own = (node := self._nodes.find(names, layout)) is not None
            if not is_own and (is_imported or error is None or isinstance(error, SystemExit)):
                node = self._nodes.build(names, layout)
        if is_imported and node:
            fields["error"] = ""
        return fields | {"node": node, "is_own_node": is_own}

    def _take_answer_file(self) -> dict[str, object]:
        text = self._answer()
        with suppress(OSError):
            os.remove(self._answer_file)
        own = text.removeprefix(EARLIER_ANSWER)
        lines = [line[:100] for line in own.strip().splitlines()[:100]]
        return {"lines": lines or None, "has_appended": own != text}


def _flush(objects: list[Any]) -> None:
    for stream in [each for each in objects if type(each) in BUFFERED]:
        with suppress(OSError, ValueError):
            stream.flush()


def _move_the_clock() -> None:
    """Put the clock ahead at random. At home runs are seconds apart, so a seed from it varies."""
    real, ahead = time.time_ns, random.SystemRandom().randrange(10**15)

    class Later(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Later:
            return cls.fromtimestamp(time.time(), tz)

    vars(time).update(time_ns=lambda: real() + ahead, time=lambda: (real() + ahead) / 1e9)
    vars(datetime)["datetime"] = Later
