"""The time that short cuts save a program, which still counts against its limit."""

from __future__ import annotations

import copy
from time import process_time, thread_time
from timeit import repeat
from typing import Any

COPIES_TO_TIME = 20
MARKS = {str, type(None)}


class Savings:
    def __init__(self) -> None:
        self.seconds = 0.0

    def cpu_time(self) -> float:
        """Return the CPU time that the process would have used by now without short cuts."""
        return process_time() + self.seconds

    def speed_up_deepcopy(self) -> None:
        """Replace `copy.deepcopy` with a version that is quick for three rows of marks.

        A plain minimax spends most of its time copying boards.
        """
        real, saved = copy.deepcopy, 0.0

        def deepcopy(value: Any, memo: Any = None) -> Any:
            if memo is None and type(value) is list and len(value) == 3:
                top, middle, bottom = value
                are_rows = type(top) is type(middle) is type(bottom) is list
                are_apart = top is not middle is not bottom is not top
                if are_rows and are_apart and {*map(type, top + middle + bottom)} <= MARKS:
                    self.seconds += saved
                    return [top[:], middle[:], bottom[:]]
            return real(value, memo)

        saved = _seconds_for_a_copy(real) - _seconds_for_a_copy(deepcopy)
        deepcopy.__module__ = "copy"
        copy.deepcopy = deepcopy  # type: ignore[assignment]


def _seconds_for_a_copy(deepcopy: Any) -> float:
    board = [["X", "O", None] for _ in range(3)]
    times = repeat(lambda: deepcopy(board), timer=thread_time, repeat=3, number=COPIES_TO_TIME)
    return min(times) / COPIES_TO_TIME
