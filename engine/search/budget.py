"""How long a search may run, and how it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

NODES_BETWEEN_CHECKS = 32


class OutOfTimeError(Exception):
    """Unwinds a search. No node on the way up stores anything, so the table stays sound."""


class Budget:
    """A time limit that another thread can cut short. It also counts the nodes searched."""

    def __init__(self, seconds: float = inf) -> None:
        self.nodes = 0
        self.stopped = False
        self._deadline = monotonic() + seconds

    def stop(self) -> None:
        self.stopped = True

    @property
    def is_spent(self) -> bool:
        return self.stopped or monotonic() >= self._deadline

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def count_node(self) -> None:
        self.nodes += 1
        if not self.nodes % NODES_BETWEEN_CHECKS and self.is_spent:
            raise OutOfTimeError

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """Hold one stage of the work to a part of the time."""
        whole = self._deadline
        self._deadline = min(whole, monotonic() + seconds)
        try:
            yield
        finally:
            self._deadline = whole
