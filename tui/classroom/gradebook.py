"""The teacher's sheet. New rows are merged into it, and all else that it holds is kept."""

import csv
import io
import os
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from engine.checking.checks import ASSIGNMENTS
from engine.errors import quoted
from engine.opponents.roster import is_program
from storage.files import written_whole
from storage.transfer.formulas import as_prose
from storage.transfer.sheet import LINES_BEFORE_HEADER, SEPARATORS, encoding_of
from tui.console.parser import UsageError

Row = dict[str, str]
LARGEST_SHEET = 20_000_000
BYTE_ORDER_MARK = "\ufeff"
"""Without this, Excel takes UTF-8 for the system's code page."""


def check_writable(path: Path) -> None:
    """Raise UsageError if a file could not be saved there. Call this before the long work."""
    try:
        if path.is_file() or path.is_dir():
            path.open("r+b").close()  # Windows refuses this while a spreadsheet has the file open.
        if path.is_file() or not path.exists():
            with TemporaryFile(dir=Path(os.path.realpath(path)).parent, buffering=0) as trial:
                trial.write(b"room")
    except OSError as error:
        raise UsageError(f"cannot write {quoted(str(path), 200)}: {error.strerror}") from None


class _Table(NamedTuple):
    lines: list[list[str]]
    heading: int = 0
    """The index of the line that names the columns."""
    separator: str = ","


class Gradebook:
    def __init__(self, name: str, programs: list[str], marks_of_ours: Collection[str]) -> None:
        """Check that the sheet can be saved. One of ours has all the columns in `marks_of_ours`."""
        if is_program(name) or os.path.realpath(name) in map(os.path.realpath, programs):
            raise UsageError(f"--csv would write over {quoted(name)}; name a CSV file")
        self._path, self._marks_of_ours = Path(name), {*marks_of_ours}
        check_writable(self._path)
        self._read()

    def save(self, rows: Sequence[Row], if_absent: Sequence[Row] = ()) -> None:
        """Put each row in place of the same student's, or else at the end.

        A row that is also in `if_absent` replaces none.
        """
        lines, heading, separator = self._read()
        header = lines[heading]
        header += [""] * (max(map(len, lines[heading:])) - len(header))
        columns = _columns_of(header)
        for name in dict.fromkeys(name for row in rows for name in row if name not in columns):
            header.append(name)
            columns.append(name)
        waiting = lines[heading + 1 :]
        for row in rows:
            cells = {name: as_prose(cell) for name, cell in row.items()}
            place = _place_of(cells, [dict(zip(columns, line, strict=False)) for line in waiting])
            line = [] if place is None else waiting.pop(place)
            if place is None:
                lines.append(line)
            elif row in if_absent:
                continue
            line += [""] * (len(columns) - len(line))
            old = dict(zip(columns, line, strict=True))
            if old.get("student_id") and not cells.get("student_id"):
                cells |= {name: old[name] for name in ("student", "student_id") if name in old}
            stale = dict.fromkeys(ASSIGNMENTS.get(old.get("assignment", ""), ()), "")
            for name, cell in (stale | cells).items():
                if name in columns:
                    line[columns.index(name)] = cell
        for line in lines[heading:]:
            line += [""] * (len(columns) - len(line))
        with written_whole(self._path) as file:
            file.write(BYTE_ORDER_MARK)
            csv.writer(file, delimiter=separator, lineterminator="\n").writerows(lines)

    def _read(self) -> _Table:
        path = self._path
        if not path.is_file() or not path.stat().st_size:
            return _Table([[]])
        data = path.read_bytes() if path.stat().st_size <= LARGEST_SHEET else b""
        encoding = encoding_of(data)
        for separator in SEPARATORS:
            try:
                text = io.StringIO(data.decode(encoding), newline="")
                lines = [*csv.reader(text, delimiter=separator, strict=True)]
            except (csv.Error, UnicodeError):
                continue
            for number, line in enumerate(lines[:LINES_BEFORE_HEADER]):
                if self._marks_of_ours <= {*_columns_of(line)}:
                    return _Table(lines, number, separator)
        name = quoted(str(path), 200)
        raise UsageError(
            f"{name} is no sheet of this command's, so it is left alone; name another file"
        )


def _columns_of(header: list[str]) -> list[str]:
    """Return the columns' names. Those by which a row is found may have been put in capitals."""
    lacking = {"student", "student_id", "file", "status", "passed"} - {*header}
    return [name.lower() if name.lower() in lacking else name for name in map(str.strip, header)]


def _folded(cell: str) -> str:
    """Leave out what a spreadsheet may change: a guarding apostrophe, or an id's leading zeros."""
    return unicodedata.normalize("NFC", os.path.normpath(cell)).casefold().strip().lstrip("'0")


def _place_of(row: Row, others: list[Row]) -> int | None:
    """Find the one row of the same student: by their id, or else by their name.

    An audit's rows have neither, and go by the file.
    """

    def same(column: str, other: Row) -> bool:
        return bool(row.get(column)) and _folded(row[column]) == _folded(other.get(column, ""))

    def may_be(other: Row) -> bool:
        return not (row.get("student_id") and other.get("student_id")) or same("student_id", other)

    ways = (["student_id"], ["student", "file"], ["student"]) if "student" in row else (["file"],)
    for columns in ways:
        places = [
            number
            for number, other in enumerate(others)
            if may_be(other) and all(same(column, other) for column in columns)
        ]
        if len(places) == 1:
            return places[0]
    return None
