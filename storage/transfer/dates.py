"""Dates in the spellings that `docs/commands.md` lists. Any other is refused, never guessed."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone
from functools import cached_property

from engine.errors import quoted
from storage.errors import BadFileError
from storage.schema import YEARS

EXAMPLE = "write it like 2026-03-01T18:30:00+00:00"
ISO_8601 = re.compile(
    r"\d{4}-?(\d\d-?\d\d|W\d\d-?\d)(T\d\d(:?\d\d){0,2}(?:(?<=:\d\d:\d\d)\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?)?"
)
SERIAL = re.compile(r"\d{5}([.,]\d+)?")
SERIAL_ZERO = datetime.fromisoformat("1899-12-30")

WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)
ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b", re.IGNORECASE)
TIME = re.compile(
    r"""(?: T | ,?\ (?:at\ )? ) (?P<hour>\d\d?)
    (?: (?P<sign>[:.h]) (?P<minute>\d\d|(?<=:)\d) (?: (?P=sign) (?P<second>\d\d?) (?:[.,]\d+)? )?
      | (?=\ ?[ap]\.?m) )
    (?: \ ? (?P<half>[ap])\.?m\b\.? )?
    (?: \ ? (?P<zone>[a-z]+) )?
    (?: \ ? (?P<ahead>[+-]) (?P<hours>\d\d?) :? (?P<minutes>[0-5]\d)? (?:\ \(.*\))? )?
    (?= (?:\ \d{4})? $)""",
    re.VERBOSE | re.IGNORECASE,
)
"""A pattern for a time of day with its zone. The time comes last, or just before the year."""
WEEK_AND_DAY = re.compile(r"\d{4}-?W\d\d-?\d")
YEAR_FIRST = re.compile(r"(\d{4})([/.-]?) ?(\d\d?)\2 ?(\d\d?)\.?")
YEAR_LAST = re.compile(r"(\d\d?)([/. -]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?")
IN_WORDS = [
    order.format(month=month, year=year)
    for order in ("%d {month} {year}", "{month} %d {year}")
    for month in ("%b", "%B")
    for year in ("%Y", "%y")
] + ["%Y %b %d", "%Y %B %d"]


class DateReader:
    """A reader for the dates of one file."""

    def __init__(self, every_date: Callable[[], Iterable[str]]) -> None:
        self._every_date = every_date

    def read(self, text: str, zone: timezone | None = None) -> datetime:
        """Read a date, and return it in UTC. A time with no zone is in `zone`, or else is local."""
        try:
            moment = self._parse(text)
            if moment.year in YEARS:
                moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
        except BadFileError:
            raise
        except (ValueError, OverflowError, OSError):
            raise BadFileError(f"{quoted(text)} is not a date; {EXAMPLE}") from None
        if moment.year not in YEARS:
            raise BadFileError(f"{quoted(text)} is not in the years {YEARS[0]} to {YEARS[-1]}")
        return moment

    def _parse(self, text: str) -> datetime:
        if ISO_8601.fullmatch(text):
            return datetime.fromisoformat(text)
        if SERIAL.fullmatch(text):  # A spreadsheet's own count of days.
            return SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        day, clock = _split(text)
        return datetime.combine(self._read_day(day, text), _read_time(clock) if clock else time())

    def _read_day(self, day: str, text: str) -> datetime:
        if WEEK_AND_DAY.fullmatch(day):
            return datetime.fromisoformat(day)
        if (numbers := YEAR_FIRST.fullmatch(day)) and (numbers[2] or len(day) == len("20260301")):
            return datetime(int(numbers[1]), int(numbers[3]), int(numbers[4]), tzinfo=UTC)
        if numbers := YEAR_LAST.fullmatch(day):
            one, sign, two, year = numbers.groups()
            if sign == "-" and len(one) == len(year) and int(two) <= 12 and int(year) <= 31:
                raise BadFileError(
                    f"{quoted(text)} could start with the day or the year; {EXAMPLE}"
                )
            order = "%d %m" if self._is_day_first(numbers, text) else "%m %d"
            return _by_format(f"{one} {two} {year}", [f"{order} %Y", f"{order} %y"])
        return _by_format(" ".join(re.split(r"[ ,./-]+", day)).replace("Sept ", "Sep "), IN_WORDS)

    def _is_day_first(self, numbers: re.Match[str], text: str) -> bool:
        if (shown := _shows_day_first(numbers)) is not None:
            return shown
        orders = self._orders_in_file
        if int(numbers[1]) == int(numbers[3]) or (numbers[2] == "." and False not in orders):
            return True  # It makes no difference; or it has dots, which go with the day first.
        if len(orders) != 1:
            raise BadFileError(f"{quoted(text)} could be day first or month first; {EXAMPLE}")
        return True in orders

    @cached_property
    def _orders_in_file(self) -> set[bool | None]:
        """The orders of the file's unambiguous dates: True for day first, False for month."""
        dates = (YEAR_LAST.fullmatch(_split(text)[0]) for text in self._every_date())
        return {_shows_day_first(numbers) for numbers in dates if numbers} - {None}


def _shows_day_first(numbers: re.Match[str]) -> bool | None:
    return True if int(numbers[1]) > 12 else False if int(numbers[3]) > 12 else None


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    """Split a date into its day, without any weekday or "th", and its time."""
    text = ORDINAL.sub("", WEEKDAY.sub("", " ".join(text.split())))
    clock = TIME.search(text)
    return (text[: clock.start()] + text[clock.end() :] if clock else text), clock


def _by_format(day: str, formats: list[str]) -> datetime:
    for each in formats:
        with suppress(ValueError):
            return datetime.strptime(day, each).replace(tzinfo=UTC)
    raise ValueError(day)


def _read_time(clock: re.Match[str]) -> time:
    hour, minute, second, hours, minutes = (
        int(clock[part] or 0) for part in ("hour", "minute", "second", "hours", "minutes")
    )
    if half := clock["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if half in "Pp" else 0)
    if (zone := clock["zone"]) and zone.upper() not in ("Z", "UTC", "GMT"):
        raise BadFileError(f"the time zone {quoted(zone)} is ambiguous; {EXAMPLE}")
    if not zone and not clock["ahead"]:
        return time(hour, minute, second)
    offset = timedelta(hours=hours, minutes=minutes)
    return time(hour, minute, second, tzinfo=timezone(-offset if clock["ahead"] == "-" else offset))
