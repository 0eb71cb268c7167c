"""Which part of a sequence to show when it does not all fit."""

from textual.geometry import clamp


def window(count: int, focus: int, room: int) -> range:
    """Up to `room` of `count` indexes, with `focus` as near the middle as the ends allow."""
    first = clamp(focus - room // 2, 0, max(0, count - room))
    return range(first, min(count, first + room))
