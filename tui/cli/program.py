"""Someone's tic-tac-toe program as a player: run once for each answer, and never trusted."""

import os
import signal
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import BinaryIO

from engine.errors import quoted
from engine.opponents.choice import Choice
from engine.rules.position import Position
from storage.encoding import encoding_by_mark
from tui.cli.workers import usable_cores

MOST_OUTPUT = 1_000_000
"""Bytes, for the answer file, standard output and standard error together."""
SECONDS_BETWEEN_LOOKS = 0.002
FILE_NAMES = ("answer.txt", "stdout", "stderr")
CELLS = {str(cell): cell for cell in range(9)}


class ProgramError(Exception):
    """The program gave no usable answer. The message says what it did instead."""


class Program:
    def __init__(self, command: list[str], tries: int, seconds: float) -> None:
        self.command, self.tries, self.seconds = command, tries, seconds
        self.answers = 0
        self.varied = False
        """Whether it ever gave two different answers to one position."""
        self.level_progress = (1, 0.0)
        """The move being asked about, counted from 1, and the share of its answers that are in."""
        self._abandoned = Event()

    def __call__(self, positions: list[Position]) -> list[Choice]:
        """Ask about each position `tries` times, with one copy of the program on each core."""
        tallies: dict[Position, Counter[int]] = {position: Counter() for position in positions}
        questions = positions * self.tries
        pool = ThreadPoolExecutor(usable_cores())
        try:
            for done, cell in enumerate(pool.map(self._ask, questions)):
                tallies[questions[done]][cell] += 1
                self.answers += 1
                self.level_progress = positions[0].ply + 1, (done + 1) / len(questions)
        except BaseException:
            self._abandoned.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)
        self.varied |= any(len(tally) > 1 for tally in tallies.values())
        return [Choice(dict(tally)) for tally in tallies.values()]

    def _ask(self, position: Position) -> int:
        with TemporaryDirectory(prefix="catsgame-") as folder:
            files = answer, output, errors = [Path(folder, name) for name in FILE_NAMES]
            with output.open("wb") as stdout, errors.open("wb") as stderr:
                process = self._start([str(answer), position.layout], stdout, stderr)
            try:
                status = self._watch(process, files)
                if status:
                    how = f"signal {-status}" if status < 0 else f"status {status}"
                    last_words = "".join(f": {quoted(line)}" for line in _lines(errors)[-1:])
                    raise ProgramError(f"crashed with {how}{last_words}")
                return _read_cell(_lines(answer) or _lines(output), position)
            except ProgramError as error:
                raise ProgramError(
                    f"on the layout {position.layout}, the program {error}"
                ) from None

    def _start(
        self, arguments: list[str], stdout: BinaryIO, stderr: BinaryIO
    ) -> subprocess.Popen[bytes]:
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            return subprocess.Popen(
                self.command + arguments,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        except OSError as error:
            name = quoted(self.command[0])
            raise ProgramError(
                f"{name} could not be started ({error.strerror}); "
                "a script may need its interpreter first, like: -- python3 mybot.py"
            ) from None

    def _watch(self, process: subprocess.Popen[bytes], files: list[Path]) -> int:
        """Wait for the exit status, and leave nothing running."""
        deadline = monotonic() + self.seconds
        try:
            while not self._abandoned.wait(SECONDS_BETWEEN_LOOKS):
                status = process.poll()
                if sum(map(_size, files)) > MOST_OUTPUT:
                    raise ProgramError(f"flooded its output with over {MOST_OUTPUT:,} bytes")
                if status is not None:
                    return status
                if monotonic() > deadline:
                    raise ProgramError(f"gave no answer within {self.seconds:g} s (see --time)")
            raise ProgramError("was stopped")
        finally:
            with suppress(AttributeError, OSError):  # Windows has no process groups to signal.
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _lines(path: Path) -> list[str]:
    """The lines that have anything on them."""
    data = path.read_bytes() if path.is_file() else b""
    text = data.decode(encoding_by_mark(data), "replace")
    return [line.strip() for line in text.splitlines() if line.strip()]


def _read_cell(lines: list[str], position: Position) -> int:
    if not lines:
        raise ProgramError("wrote no answer, in the answer file or on standard output")
    cell = CELLS.get(lines[0])
    if cell is None:
        raise ProgramError(f"answered {quoted(lines[0])}, which is not a cell from 0 to 8")
    if position.mark_at(cell):
        raise ProgramError(f"answered {cell}, a cell that is taken (cells count from 0)")
    return cell
