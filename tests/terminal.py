"""The installed `catsgame` as a real process on a real pseudo-terminal."""

import os
import shlex
import sysconfig
import termios
import time
from pathlib import Path

import pexpect
import pyte
from pexpect.fdpexpect import fdspawn

from tests import warm_start

SCRIPTS = Path(sysconfig.get_path("scripts"))
CATSGAME = str(SCRIPTS / "catsgame")
PATIENCE = int(os.environ.get("PATIENCE", 60))
"""Seconds before a wait is given up as a failure. No test depends on how long a wait takes."""


class Terminal:
    def __init__(self, *arguments, program=CATSGAME, size=(80, 24), env=None):
        self._screen, self._unseen, self.output = pyte.Screen(*size), b"", b""
        self._stream = pyte.ByteStream(self._screen)
        colours = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.process = self._start(program, arguments, size, os.environ | colours | (env or {}))
        self.process.delaybeforesend = self.process.delayafterread = None

    def _start(self, program, arguments, size, env):
        return pexpect.spawn(
            program if arguments else shlex.quote(program),  # Alone, pexpect would split it.
            [str(each) for each in arguments],
            dimensions=size[::-1],
            env=env,
            preexec_fn=warm_start.heed_the_keyboard,
        )

    @property
    def screen(self):
        """Working it out is slow, so that waits until a test looks."""
        self._stream.feed(self._unseen)
        self._unseen = b""
        return self._screen

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)

    @property
    def text(self):
        screen = self.screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return "\n".join("".join([row[x].data for x in range(screen.columns)]) for row in rows)

    def press(self, keys):
        self.process.send(keys)

    def read(self, timeout=PATIENCE):
        """The next bytes that the program writes, not yet on `screen`."""
        chunk = self.process.read_nonblocking(1 << 16, timeout)
        self.output += chunk
        return chunk

    def wait_until(self, is_so):
        deadline = time.monotonic() + PATIENCE
        while not is_so(self.text):
            try:
                self._unseen += self.read(max(0, deadline - time.monotonic()))
            except (pexpect.EOF, pexpect.TIMEOUT):
                raise AssertionError(
                    f"it never came to that; the screen is:\n{self.text}"
                ) from None

    def wait_for(self, *any_of):
        self.wait_until(lambda text: any(words in text for words in any_of))

    def finish(self):
        """Read to the end, and give the exit status."""
        try:
            while True:
                self._unseen += self.read()
        except pexpect.EOF:
            return self.process.wait()


class WarmTerminal(Terminal):
    """For a test that is not about how the command starts. See `warm_start.py`."""

    def _start(self, program, arguments, size, env):
        return _WarmProcess(arguments, size, env)


class _WarmProcess(fdspawn):
    def __init__(self, arguments, size, env):
        ours, theirs = os.openpty()
        termios.tcsetwinsize(ours, size[::-1])
        super().__init__(ours)
        self._process = warm_start.start(arguments, [theirs] * 3, env, warm_start.take_the_terminal)
        self.pid = self._process.pid
        os.close(theirs)

    def setwinsize(self, rows, cols):
        termios.tcsetwinsize(self.child_fd, (rows, cols))

    def kill(self, number):
        os.kill(self.pid, number)

    def wait(self):
        self._process.join()
        return self._process.exitcode

    def close(self, force):
        self._process.kill()
        self.wait()
        super().close()
