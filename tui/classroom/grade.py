"""Check every rule of a course assignment, on every 3x3 position, and show the
simplest board on which each fails. This runs the code, and is no sandbox.

It knows two assignments, and tells them apart by the names in each file:
ttt (ttt.py ANSWER_FILE LAYOUT, built on BoardNode) and cs50 (tictactoe.py).
The status is 0 if every check of every file passes, and 1 if not.

examples:
  catsgame grade ttt.py
  catsgame grade --csv grades.csv --reports reports submissions/*/tictactoe.py
"""

import json
import re
import sys
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from os.path import commonpath
from pathlib import Path

from engine.checking.checks import ASSIGNMENTS, positions_in_order
from engine.errors import quoted
from engine.opponents.roster import is_program
from storage.files import written_whole
from tui.classroom.batch import check_sheet, expanded, work_through, write_sheet
from tui.classroom.grade_report import class_lines, grade_fields, report_lines, sheet_rows
from tui.classroom.marking import Marking, Marks
from tui.console.parser import Parser, UsageError, seconds

LIMIT = 120.0


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE.py", nargs="+", help="one for each student")
    add("--assignment", choices=ASSIGNMENTS, help="default: by the names in each file")
    add("--time", type=seconds, metavar="SECONDS", help="of CPU for an answer: 2, or 10 for cs50")
    add("--limit", type=seconds, default=LIMIT, metavar="SECONDS", help=f"for a file: {LIMIT:g}")
    add("--csv", metavar="FILE", help="also write the sheet, with a row for each file")
    add("--reports", metavar="DIR", type=Path, help="also write each student's report there")
    add("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    files = expanded(arguments.files)
    _check(files, arguments)
    positions_in_order()  # Or each of the first files would work it out.
    jobs = [Marking(file, arguments.assignment, arguments.time, arguments.limit) for file in files]
    everyone, was_interrupted = work_through(jobs)

    with suppress(BrokenPipeError):  # The files are wanted whether or not anyone reads on.
        if arguments.json:
            print("\n".join(json.dumps(grade_fields(marks)) for marks in everyone))
        else:
            print(
                "\n".join(class_lines(everyone) if len(everyone) > 1 else report_lines(everyone[0]))
            )
        sys.stdout.flush()
    if arguments.csv:
        write_sheet(arguments.csv, sheet_rows(everyone))
    if arguments.reports:
        _write_reports(arguments.reports, everyone)
    if was_interrupted:
        raise KeyboardInterrupt
    return 0 if all(marks.is_perfect for marks in everyone) else 1


def _check(files: list[str], arguments: Namespace) -> None:
    """Before the grading, which may take long."""
    for file in files:
        if not is_program(file):
            raise UsageError(f"{quoted(file)} is not a FILE.py; for a folder, give FOLDER/*/ttt.py")
    if not any(Path(file).is_file() for file in files):
        raise UsageError(f"there is no file {quoted(files[0], 200)}")
    if arguments.csv:
        check_sheet(arguments.csv, files)
    if arguments.reports:
        try:
            arguments.reports.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            name = quoted(str(arguments.reports))
            raise UsageError(f"{name} cannot be the folder for reports: {error.strerror}") from None


def _write_reports(folder: Path, everyone: list[Marks]) -> None:
    """Each is named for its file's path from the folder that they share, such as ann-ttt.txt."""
    paths = [Path(marks.file).resolve() for marks in everyone]
    shared, uses = commonpath([path.parent for path in paths]), Counter[str]()
    for marks, path in zip(everyone, paths, strict=True):
        name = re.sub(r"[^\w.]+", "-", str(path.relative_to(shared).with_suffix("")))[-200:].lstrip(
            "-"
        )
        uses[name.casefold()] += 1
        name += f"-{uses[name.casefold()]}" if uses[name.casefold()] > 1 else ""
        if marks.status != "not reached":  # That would write over the report of an earlier run.
            with written_whole(folder / f"{name}.txt") as file:
                print("\n".join(report_lines(marks)), file=file)
