"""When a mistake comes back, and how long a streak is. Days are the player's own, local ones."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

DAYS_BETWEEN = (1, 3, 7)
"""The days until a mistake comes back after the first, second and third success in a row.

With a fourth success, it is learned.
"""
DAY = timedelta(days=1)


def next_due(attempts: Iterable[tuple[date, bool]], today: date) -> date | None:
    """Return the day on which a mistake is next due, or None once it is learned.

    Each attempt is given as its day, and whether its first try was right.
    """
    due, successes = date.min, 0
    for day, is_success in attempts:
        day = day if day <= today + DAY else today - DAY  # It was made under a clock set wrong.
        if not is_success:
            due, successes = day + DAY, 0
        elif day >= due:  # Solving it again early shows nothing.
            if successes == len(DAYS_BETWEEN):
                return None
            due, successes = day + DAYS_BETWEEN[successes] * DAY, successes + 1
    return due


def streak(days: Collection[date], today: date) -> int:
    """Count the consecutive days that end today, yesterday or tomorrow.

    Tomorrow counts because the player may have been in a time zone farther east.
    """
    last = next((day for day in (today + DAY, today, today - DAY) if day in days), None)
    length = 0
    while last and last - length * DAY in days:
        length += 1
    return length
