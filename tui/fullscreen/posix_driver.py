"""Textual's driver for Linux and macOS, made to survive any input, Ctrl+Z and a closed window.

This is the only file that uses Textual's private names.
"""

import asyncio
import io
import os
import re
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui.fullscreen.app import CatsGame
from tui.fullscreen.sequences import ESC, KITTY_KEYS_ON_OR_OFF, SequenceReader

SECONDS_BEFORE_RESUMING = 0.05
"""The delay between SIGCONT and taking the terminal back.

A shell's `kill` continues a stopped job only to end it, and that signal must be seen first.
"""
UNWANTED = re.compile(
    r"""\x1b\[< (?:12[89]|1[3-9]\d) ;  # Back and the other extra buttons would pass for the first.
      | \x1b\[ (?:\?2048|48) ;         # Sizes come by signal, and the mouse is counted in cells.
      | \x1b [\]P]""",
    re.VERBOSE,
)


def messages_of(sequence: str) -> list[Message]:
    """Parse one input sequence into Textual's messages.

    Each sequence gets a new parser, so that an unknown one cannot affect the next.
    """
    if sequence == ESC:
        return [events.Key("escape", ESC)]
    if not UNWANTED.match(sequence):
        with suppress(ValueError, OverflowError):  # It trusts the numbers in a sequence.
            messages = list(XTermParser().feed(sequence))
            return messages if sequence.startswith(f"{ESC}[200~") or len(messages) == 1 else []
    return []


class _ForgivingTerminal(io.FileIO):
    """A terminal that drops what is written once the window has closed.

    An error would end Textual's writing thread, and the app would wait for it for ever.
    """

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


class PosixDriver(LinuxDriver):
    """A driver that reads on the event loop, not on a thread, so that an idle game does no work."""

    def __init__(self, app: CatsGame, **options: Any) -> None:
        super().__init__(app, **options)
        terminal = _ForgivingTerminal(self._file.fileno() if self._file else 2, "w", closefd=False)
        self._file = io.TextIOWrapper(io.BufferedWriter(terminal), "utf-8", errors="replace")
        app.suspend_job, app.clear_terminal = self._suspend_job, lambda: self.write(f"{ESC}[2J")
        self._reader = SequenceReader()
        self._has_terminal = False
        self._giving_up: asyncio.TimerHandle | None = None
        self._resuming: asyncio.TimerHandle | None = None
        self._loop.add_signal_handler(signal.SIGTSTP, self._stop)
        self._loop.add_signal_handler(signal.SIGCONT, self._resume_soon)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._has_terminal = True
        self._loop.add_reader(self.fileno, self._read)

    def stop_application_mode(self) -> None:
        if not self._has_terminal:
            return
        # A job that was put in the background would be stopped for setting the terminal right.
        usual = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        super().stop_application_mode()
        signal.signal(signal.SIGTTOU, usual)
        self._has_terminal = False

    def disable_input(self) -> None:
        if self._has_terminal:
            self._loop.remove_reader(self.fileno)
            super().disable_input()

    def write(self, data: str) -> None:
        if self._writer_thread is not None and not KITTY_KEYS_ON_OR_OFF.fullmatch(data):
            super().write(data)

    def close(self) -> None:
        super().close()
        self._writer_thread = None

    def run_input_thread(self) -> None:
        """Do nothing, since `_read` reads the input on the event loop."""

    def _suspend_job(self) -> None:
        """Stop the whole process group, as the terminal's own Ctrl+Z would.

        If a parent such as `make` kept running, the shell would give no prompt.
        """
        self._stop(partial(os.killpg, 0))

    def _get_terminal_size(self) -> tuple[int, int]:
        """Return the size of the terminal that is drawn on.

        Textual would ask standard output, which may be a file.
        """
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self.fileno)
            return columns or 80, rows or 24
        return 80, 24

    def _read(self) -> None:
        try:
            data = os.read(self.fileno, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:  # The window has closed.
            self._loop.remove_reader(self.fileno)
            self._app.exit()
            return
        self._pass_on(self._reader.feed(data))

    def _pass_on(self, sequences: list[str]) -> None:
        for message in chain.from_iterable(map(messages_of, sequences)):
            self.process_message(message)
        if self._giving_up:
            self._giving_up.cancel()
        if seconds := self._reader.seconds_to_wait:
            self._giving_up = self._loop.call_later(
                seconds, lambda: self._pass_on(self._reader.give_up())
            )

    def _stop(self, send: Callable[[int], None] = signal.raise_signal) -> None:
        """Give up the terminal, and stop the process by SIGTSTP's default action.

        The system skips that action where no shell could continue the process.
        """
        self.suspend_application_mode()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        send(signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self._stop)
        self._resume_soon()

    def _resume_soon(self) -> None:
        if self._resuming:
            self._resuming.cancel()
        self._resuming = self._loop.call_later(SECONDS_BEFORE_RESUMING, self._resume)

    def _resume(self) -> None:
        """Set the terminal up again after any stop, since the shell may have used it meanwhile."""
        if self._app.return_code is not None:
            return
        with suppress(OSError):
            if os.tcgetpgrp(self.fileno) != os.getpgrp():  # After `bg`, stop again.
                signal.raise_signal(signal.SIGSTOP)
                return
        had_terminal, first_modes = self._has_terminal, self.attrs_before
        self.close()
        self.start_application_mode()
        if had_terminal:
            self.attrs_before = first_modes
        self._app.refresh(layout=True)
