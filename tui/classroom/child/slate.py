"""A clean slate for each run of a file that is run many times in one process.

A fork for each run is surer, but costs more than most programs do. So the program's own modules are
thrown away after each run, and the process is given up if anything else has changed.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import random
import sys
import threading
from contextlib import suppress
from typing import Any

from tui.classroom.child.channel import FOLDER, Channel, is_own

SECONDS_FOR_A_FORK, SECONDS_OF_LEEWAY = 0.002, 0.5


class Slate:
    def __init__(self, channel: Channel) -> None:
        self._channel, self._seconds_lost = channel, 0.0
        self._path, self._recursion_limit = [*sys.path], sys.getrecursionlimit()
        self._environment = dict(os.environ)
        self._now: dict[str, dict[str, Any]] = {}
        self._before: dict[str, dict[str, Any]] = {}
        """A copy of the namespace of each module that is not the program's own, as imported."""
        real_import = builtins.__import__

        def import_and_note(*arguments: Any, **options: Any) -> Any:
            module = real_import(*arguments, **options)
            if is_own(sys._getframe(1).f_code.co_filename):
                self._note_new_modules()
            return module

        builtins.__import__ = import_and_note
        self._note_new_modules()
        gc.freeze()

    def count_a_start(self, seconds: float) -> None:
        """Record the time of a run's start, which is the part that a fork would not repeat."""
        self._seconds_lost += seconds - SECONDS_FOR_A_FORK

    @property
    def is_slower_than_forks(self) -> bool:
        return self._seconds_lost > SECONDS_OF_LEEWAY and hasattr(os, "fork")

    def wipe(self) -> None:
        self._note_new_modules()
        for name in sys.modules.keys() - self._now.keys():
            vars(sys.modules.pop(name)).clear()
        sys.path[:] = self._path
        sys.setrecursionlimit(self._recursion_limit)
        os.chdir(FOLDER)
        atexit._clear()
        random.seed()

    @property
    def is_clean(self) -> bool:
        is_alone = threading.active_count() == 1 and not self._channel.has_started_a_process
        if not hasattr(os, "fork"):  # A new process for each run would take hours.
            return is_alone
        with suppress(Exception):  # Not all values can be compared.
            return is_alone and self._now == self._before and dict(os.environ) == self._environment
        return False

    def _note_new_modules(self) -> None:
        for name in sorted(sys.modules.keys() - self._now.keys()):
            names = getattr(sys.modules[name], "__dict__", {})
            if not is_own(names.get("__file__") or ""):
                self._now[name], self._before[name] = names, dict(names)
                package, _, part = name.rpartition(".")
                if part in self._now.get(package, ()):
                    self._before[package][part] = self._now[package][part]
