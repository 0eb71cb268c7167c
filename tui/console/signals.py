"""The signals that would end the process on the spot, with the terminal or a file left as it is."""

import signal
from collections.abc import Callable

_BY_NAME = "HUP INT QUIT TERM BREAK USR1 USR2 ALRM VTALRM PROF XCPU IO PWR STKFLT".split()  # noqa: SIM905


def on_ending_signals(handler: Callable[[], object]) -> None:
    """Call `handler` instead. A signal that we were told to ignore, as by nohup, stays ignored."""
    named = [getattr(signal, f"SIG{name}", None) for name in _BY_NAME]
    real_time = range(getattr(signal, "SIGRTMIN", 1), getattr(signal, "SIGRTMAX", 0) + 1)
    for number in (*filter(None, named), *real_time):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: handler())
