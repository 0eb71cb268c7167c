"""How long a search may run, and how it is stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

NODES_BETWEEN_CHECKS = 32
MOST_SECONDS_OFF = 0.3
"""The most time that may be spent off the clock, so that a slow machine still replies in time."""


class OutOfTimeError(Exception):
    """The budget is spent.

    No node stores anything as the search unwinds, so the table stays sound.
    """


class Budget:
    """A limit in seconds, in nodes or in both, that another thread can cut short.

    A search that is limited only by nodes gives the same answer on every machine.
    """

    def __init__(
        self, seconds: float = inf, nodes: float = inf, clock: Callable[[], float] = monotonic
    ) -> None:
        self.nodes = 0
        """The number of nodes searched so far."""
        self.stopped = False
        self._parent: Budget | None = None
        self._clock, self._time_off = clock, 0.0
        self._deadline, self._last_node = clock() + seconds, nodes

    def afresh(self) -> "Budget":
        """Return a budget that ends when this one does, but counts its own nodes from 0."""
        budget = Budget()
        budget._parent = self
        return budget

    def stop(self) -> None:
        self.stopped = True

    @property
    def is_spent(self) -> bool:
        if self._parent and self._parent.is_spent:
            return True
        return self.stopped or self.nodes >= self._last_node or self._now() >= self._deadline

    @property
    def is_endless(self) -> bool:
        return self._deadline == self._last_node == inf

    def count_node(self) -> None:
        self.nodes += 1
        if not self.nodes % NODES_BETWEEN_CHECKS and self.is_spent:
            raise OutOfTimeError

    @contextmanager
    def at_most(self, seconds: float = inf, nodes: float = inf) -> Iterator[None]:
        """Put a tighter limit on the work inside the block."""
        whole = self._deadline, self._last_node
        self._deadline = min(self._deadline, self._now() + seconds)
        self._last_node = min(self._last_node, self.nodes + nodes)
        try:
            yield
        finally:
            self._deadline, self._last_node = whole

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """Stop the clock for one-time work, so a run's first search is as good as later ones."""
        started = self._clock()
        yield
        self._time_off = min(self._time_off + self._clock() - started, MOST_SECONDS_OFF)

    def _now(self) -> float:
        return self._clock() - self._time_off
