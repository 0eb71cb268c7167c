"""Timing the installed game from outside, by the bytes that it writes to its terminal."""

from contextlib import suppress
from time import perf_counter

import pexpect

from tests.terminal import Terminal


def time_until(terminal: Terminal, words: str, keys: str = "", since: float | None = None) -> float:
    """Seconds from pressing the keys until the words are drawn."""
    started, seen = since or perf_counter(), b""
    terminal.press(keys)
    while words.encode() not in seen:
        seen += terminal.read()
    return perf_counter() - started


def settle(terminal: Terminal, quiet: float = 0.15) -> None:
    """Wait until nothing more is drawn."""
    with suppress(pexpect.TIMEOUT):
        while True:
            terminal.read(quiet)


def launch(words: str, *arguments: object, **options: object) -> tuple[Terminal, float]:
    started = perf_counter()
    terminal = Terminal(*arguments, **options)
    return terminal, time_until(terminal, words, since=started)
