"""The teacher's sheet. New rows are merged into it, and all else that it holds is kept."""

import csv
import io
import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from engine.checking.checks import ASSIGNMENTS
from engine.errors import printable, quoted
from engine.opponents.roster import is_program
from storage.errors import BadFileError
from storage.files import written_whole
from storage.transfer.formulas import as_prose
from storage.transfer.sheet import encoding_of, find_header
from tui.console.parser import UsageError, complain

Row = dict[str, str]
LARGEST_SHEET = 20_000_000
BYTE_ORDER_MARK = "\ufeff"
"""The mark that starts a new sheet. Without it, Excel does not read the file as UTF-8."""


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


class Gradebook:
    def __init__(self, name: str, programs: list[str], marks_of_ours: Sequence[str]) -> None:
        """Check that the sheet can be saved, and that an existing file is a sheet that we wrote.

        Such a sheet has all the columns in `marks_of_ours`.
        """
        if is_program(name) or os.path.realpath(name) in map(os.path.realpath, programs):
            raise UsageError(f"--csv would write over {quoted(name)}; name a CSV file")
        self._path, self._marks_of_ours = Path(name), marks_of_ours
        check_writable(self._path)
        self._read()

    def save(self, rows: Sequence[Row], if_absent: Sequence[Row] = ()) -> None:
        """Replace each student's row, or add it at the end, and print what was done.

        A row that is also in `if_absent` is added only if the student has none yet.
        """
        lines, heading, separator = self._read()
        header = lines[heading]
        header += [""] * (max(map(len, lines[heading:])) - len(header))
        columns = _columns_of(header)
        for name in dict.fromkeys(name for row in rows for name in row if name not in columns):
            header.append(name)
            columns.append(name)
        for line in lines[heading:]:
            line += [""] * (len(columns) - len(line))
        waiting, changes = lines[heading + 1 :], []
        for row in rows:
            cells = {name: as_prose(cell) for name, cell in row.items()}
            place = place_of(cells, [dict(zip(columns, line, strict=False)) for line in waiting])
            line = [""] * len(columns) if place is None else waiting.pop(place)
            if place is None:
                lines.append(line)
            elif row in if_absent:
                continue
            old = dict(zip(columns, line, strict=True))
            if old.get("student_id") and not cells.get("student_id"):
                cells |= {name: old[name] for name in ("student", "student_id") if name in old}
            change = "is a new row:" if place is None else f"was {_standing(old)}, and is now"
            changes.append(f"{cells.get('student', cells['file'])} {change} {_standing(cells)}")
            stale = dict.fromkeys(ASSIGNMENTS.get(old.get("assignment", ""), ()), "")
            for name, cell in (stale | cells).items():
                if name in columns:
                    line[columns.index(name)] = cell
        with written_whole(self._path) as file:
            file.write(BYTE_ORDER_MARK)
            csv.writer(file, delimiter=separator, lineterminator="\n").writerows(lines)
        for change in changes:
            complain(printable(f"in {self._path.name}, {change}"))

    def _read(self) -> tuple[list[list[str]], int, str]:
        """Return the lines, the index of the one that names the columns, and the separator."""
        path = self._path
        if not path.is_file() or not path.stat().st_size:
            return [[]], 0, ","
        data = path.read_bytes() if path.stat().st_size <= LARGEST_SHEET else b""
        try:
            file = io.StringIO(data.decode(encoding_of(data)), newline="")
            number, separator, _ = find_header(file, self._marks_of_ours)
            file.seek(0)
            reader = csv.reader(file, delimiter=separator, strict=True)
            ends = [(line, reader.line_num) for line in reader]  # A cell may hold line breaks.
        except (BadFileError, csv.Error, UnicodeError) as cause:
            why = f"is no sheet of this command's, so it is left alone: {cause}"
            raise UsageError(f"{quoted(str(path), 200)} {why}") from None
        return [line for line, _ in ends], sum(end < number for _, end in ends), separator


def _standing(row: Row) -> str:
    if row.get("passed"):
        return f"{row['passed']} of {row['of']}" if row.get("of") else row["passed"]
    status = row.get("status") or row.get("verdict") or "blank"
    return quoted("not complete" if status == "graded" else status)


def _columns_of(header: list[str]) -> list[str]:
    """Return the columns' names, with those that identify a student put back in lower case."""
    lacking = {"student", "student_id", "file", "status", "passed"} - {*header}
    return [name.lower() if name.lower() in lacking else name for name in map(str.strip, header)]


def _folded(cell: str) -> str:
    """Return a cell without a leading apostrophe or zeros, which a spreadsheet may drop."""
    return unicodedata.normalize("NFC", os.path.normpath(cell)).casefold().strip().lstrip("'0")


def place_of(row: Row, others: list[Row]) -> int | None:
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
