"""The installed `catsgame` as a real process on a real pseudo-terminal."""

import os
import shlex
import signal
import sysconfig
import time
from pathlib import Path

import pexpect
import pyte

SCRIPTS = Path(sysconfig.get_path("scripts"))
CATSGAME = str(SCRIPTS / "catsgame")
PATIENCE = int(os.environ.get("PATIENCE", 60))
"""Seconds before a wait is given up as a failure. No test depends on how long a wait takes."""


def _heed_the_keyboard():
    """A test run in the background inherits these as ignored, which no terminal would give."""
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    def __init__(self, *arguments, program=CATSGAME, size=(80, 24), env=None):
        columns, rows = size
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        colours = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.process = pexpect.spawn(
            program if arguments else shlex.quote(program),  # Alone, pexpect would split it.
            [str(each) for each in arguments],
            dimensions=(rows, columns),
            env=os.environ | colours | (env or {}),
            preexec_fn=_heed_the_keyboard,
        )
        self.process.delaybeforesend = self.process.delayafterread = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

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
                self._stream.feed(self.read(max(0, deadline - time.monotonic())))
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
                self._stream.feed(self.read())
        except pexpect.EOF:
            return self.process.wait()
