"""The transposition table: what earlier searching proved about a position."""

CAPACITY = 500_000
"""Positions kept for one board. `docs/performance.md` gives the memory that this takes."""


class Table:
    """A lower and an upper bound for each position.

    A search that was cut off proves only a bound, so an entry is never taken for an exact score.
    Every entry is true whenever it is read. Forgetting one costs time and nothing else, which is
    why the table may overflow, and why threads may share it without a lock.
    """

    def __init__(self, capacity: int = CAPACITY) -> None:
        self._generation_size = capacity // 2
        self._young: dict[int, tuple[int, int]] = {}
        self._old: dict[int, tuple[int, int]] = {}

    def __len__(self) -> int:
        return len(self._young) + len(self._old)

    def narrow(self, key: int, lower: int, upper: int) -> tuple[int, int]:
        """The given bounds, tightened by whatever the table knows."""
        known = self._young.get(key) or self._old.get(key)
        if known is None:
            return lower, upper
        return max(lower, known[0]), min(upper, known[1])

    def store(self, key: int, lower: int, upper: int) -> None:
        if len(self._young) >= self._generation_size:
            self._old, self._young = self._young, {}
        self._young[key] = lower, upper
