"""The days that a word in a search may mean, such as `dec`, `25 dec`, `2026-12` or `today`."""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from storage.schema import YEARS

Span = tuple[date, date]
"""A run of local days, with both ends included."""

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH = "|".join(month[:end] for month in MONTHS for end in range(len(month), 2, -1))
_PERIOD = "|".join(unit[:end] for unit in ("week", "month", "year") for end in range(5, 0, -1))
DATE_PHRASE = (
    rf"\d\d? (?:{_MONTH})\b|(?:{_MONTH}) (?:0?[1-9]|[1-3]\d)(?!\S)|(?:this|last) (?:{_PERIOD})\b"
)
"""A pattern for the dates that take two words."""


def spans_meant_by(word: str, years: Iterable[int] = ()) -> Iterator[tuple[Span, bool]]:
    """Yield each span that a word may mean, and whether the word was typed in full.

    A date with no year is tried in each of `years`.
    """
    for name, span in _recent_spans(datetime.now().astimezone().date()).items():
        if word and name.startswith(word):
            yield span, word == name
    if found := re.fullmatch(r"(\d{4})(?:-(0?[1-9]|1\d)(?:-(0?[1-9]|[1-3]\d))?)?(-0?)?", word):
        spans = _span(*(int(part or 0) for part in found.groups()[:3]))
        yield from ((span, not found[4]) for span in spans)
        return
    found = re.fullmatch(r"(\d\d? )?([a-z]+)( \d\d?)?", word)
    for year in years:
        if str(year).startswith(word):
            yield from ((span, False) for span in _span(year))
        for month, name in enumerate(MONTHS, 1):
            if re.fullmatch("0?[1-9]|[1-3][0-9]", word):
                yield from ((span, False) for span in _span(year, month, int(word)))
            if found and name.startswith(found[2]):
                spans = _span(year, month, int(found[1] or found[3] or 0))
                yield from ((span, found[2] in (name, name[:3])) for span in spans)


def _recent_spans(today: date) -> dict[str, Span]:
    day = timedelta(1)
    monday = today - today.weekday() * day
    first, new_year = today.replace(day=1), date(today.year, 1, 1)
    return {
        "today": (today, today),
        "yesterday": (today - day, today - day),
        "this week": (monday, today),
        "last week": (monday - 7 * day, monday - day),
        "this month": (first, today),
        "last month": ((first - day).replace(day=1), first - day),
        "this year": (new_year, today),
        "last year": (date(today.year - 1, 1, 1), new_year - day),
    }


def _span(year: int, month: int = 0, day: int = 0) -> Iterator[Span]:
    """Yield a year, a month or a day, or nothing if there is no such date."""
    with suppress(ValueError):
        if YEARS.start < year < YEARS.stop - 1:
            last_day = day or monthrange(year, month or 12)[1]
            yield date(year, month or 1, day or 1), date(year, month or 12, last_day)
