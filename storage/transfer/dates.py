"""Dates as spreadsheets and people write them. One that could mean two days is refused."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta, timezone
from functools import cached_property

from dateutil import parser

from engine.errors import quoted
from storage.errors import BadFileError

YEAR_LAST = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b(.*)")
SERIAL = re.compile(r"\d{5}([.,]\d+)?")
SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
YEARS = range(1970, 3000)
EXAMPLE = "write it like 2026-03-01T18:30:00+00:00"


class DateReader:
    """Reads the dates of one file. A time with no offset is UTC, as in an export."""

    def __init__(self, every_date: Callable[[], Iterable[str]]) -> None:
        self._every_date = every_date

    def read(self, text: str) -> datetime:
        try:
            moment = self._parse(text)
        except BadFileError:
            raise
        except (ValueError, OverflowError):
            raise BadFileError(f"{quoted(text)} is not a date; {EXAMPLE}") from None
        if moment.year not in YEARS:
            raise BadFileError(f"{quoted(text)} is not in the years {YEARS[0]} to {YEARS[-1]}")
        return moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0).astimezone(UTC)

    def _parse(self, text: str) -> datetime:
        if SERIAL.fullmatch(text):  # A spreadsheet's own count of days.
            return SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        if numbers := YEAR_LAST.fullmatch(text):
            text = self._year_first(text, *numbers.groups())
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return _parse_words(text)

    def _year_first(self, text: str, one: str, sign: str, two: str, year: str, time: str) -> str:
        day_first = _evidence(one, sign, two)
        if day_first is None and int(one) != int(two):
            day_first = self._file_is_day_first
            if day_first is None:
                raise BadFileError(f"{quoted(text)} could be day first or month first; {EXAMPLE}")
        day, month = (one, two) if day_first else (two, one)
        return f"{year if len(year) == 4 else '20' + year}-{month:0>2}-{day:0>2}{time}"

    @cached_property
    def _file_is_day_first(self) -> bool | None:
        """What the file's other dates show, if they all show the same."""
        matches = (YEAR_LAST.fullmatch(text) for text in self._every_date())
        shown = {_evidence(*match.group(1, 2, 3)) for match in matches if match} - {None}
        return shown.pop() if len(shown) == 1 else None


def _evidence(one: str, sign: str, two: str) -> bool | None:
    """Whether the day comes first, where one date alone can tell. With dots, it always does."""
    if int(two) > 12:
        return False
    return True if int(one) > 12 or sign == "." else None


def _parse_words(text: str) -> datetime:
    # dateutil would read GMT+2 as two hours behind.
    text = re.sub(r"(?:UTC|GMT) ?(?=[+-]\d)", "", text)
    # dateutil fills in what is missing. Two different fillings agree only if nothing was.
    one, two = (
        parser.parse(text, default=datetime(year, month, month, tzinfo=UTC), tzinfos=_zone)
        for year, month in ((2000, 1), (2004, 3))
    )
    if one != two:
        raise ValueError("a part of the date is missing")
    return one


def _zone(name: str | None, offset: int | None) -> timezone:
    if name and offset is None:
        raise BadFileError(f"the time zone {quoted(name)} is ambiguous; {EXAMPLE}")
    return timezone(timedelta(seconds=offset or 0))
