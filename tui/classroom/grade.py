"""Check every rule of a course assignment, on every 3x3 position, and show the
simplest board on which each fails. This runs the code, and is no sandbox.

It knows two assignments, and tells them apart by the names in each file:
ttt (ttt.py ANSWER_FILE LAYOUT, built on BoardNode) and cs50 (tictactoe.py).
The status is 0 if every check of every file passes, and 1 if not.

A folder or a zip is a class: each file, folder or zip in it is one student.

examples:
  catsgame grade ttt.py
  catsgame grade submissions.zip --csv grades.csv --reports reports
"""

import json
import os
import re
import shutil
import subprocess
import sys
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.checking.checks import ASSIGNMENTS, positions_in_order
from engine.errors import CannotStartError, quoted
from engine.opponents.roster import is_program
from storage.files import written_whole
from tui.classroom.batch import check_sheet, expanded, partial_sheet, work_through, write_sheet
from tui.classroom.grade_report import class_lines, grade_fields, report_lines, sheet_rows
from tui.classroom.marking import Marking, Marks, Terms
from tui.classroom.submissions import Submission, class_in, is_zip, named_files
from tui.console.parser import Parser, UsageError, seconds

LIMIT = 600.0


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("files", metavar="PATH", nargs="+", help="a FILE.py, a FOLDER or a FILE.zip")
    add("--assignment", choices=ASSIGNMENTS, help="default: by the names in each file")
    add("--time", type=seconds, metavar="SECONDS", help="of CPU for an answer: 2, or 10 for cs50")
    add(
        "--limit",
        type=seconds,
        default=LIMIT,
        metavar="SECONDS",
        help=f"of CPU for a file: {LIMIT:g}",
    )
    add("--python", type=_python, metavar="PATH", help="run them in this Python; default: ours")
    add("--csv", metavar="FILE", help="also write the sheet, with a row for each student")
    add("--reports", metavar="DIR", type=Path, help="also write each student's report there")
    add("--json", action="store_true", help="print one JSON object a line")


def _python(name: str) -> str:
    """Return the absolute path of the named Python, after checking that it is 3.9 or later.

    Symbolic links are not followed, since that would lead out of a virtual environment.
    """
    path, probe = shutil.which(name), "import sys; print(sys.version_info >= (3, 9))"
    if path:
        with suppress(OSError, subprocess.TimeoutExpired):
            run = subprocess.run([path, "-c", probe], input=b"", capture_output=True, timeout=60)
            if b"True" in run.stdout:
                return os.path.abspath(path)
    raise ArgumentTypeError(f"{quoted(name, 200)} is not a program that runs Python 3.9 or later")


def run(arguments: Namespace) -> int:
    python = arguments.python or sys.executable
    terms = Terms(arguments.assignment, arguments.time, arguments.limit, python)
    with TemporaryDirectory(prefix="catsgame-") as scratch:
        submissions = _submissions(expanded(arguments.files), arguments, scratch)
        _check_outputs([each.name for each in submissions], arguments)
        positions_in_order()  # Or each of the first files would work it out.
        everyone, was_interrupted = work_through([Marking(each, terms) for each in submissions])

    with suppress(BrokenPipeError):  # The files are wanted whether or not anyone reads on.
        if arguments.json:
            print("\n".join(json.dumps(grade_fields(marks)) for marks in everyone))
        else:
            print(
                "\n".join(class_lines(everyone) if len(everyone) > 1 else report_lines(everyone[0]))
            )
        sys.stdout.flush()
    if arguments.csv:
        write_sheet(arguments.csv, sheet_rows(everyone), was_interrupted)
    if arguments.reports:
        _write_reports(arguments.reports, submissions, everyone)
    if was_interrupted:
        raise KeyboardInterrupt
    return 0 if all(marks.is_perfect for marks in everyone) else 1


def _submissions(names: list[str], arguments: Namespace, scratch: str) -> list[Submission]:
    classes = [name for name in names if os.path.isdir(name) or is_zip(Path(name))]
    files = [name for name in names if name not in classes]
    if not any(map(os.path.exists, names)):
        raise UsageError(f"there is no file {quoted(names[0], 200)}")
    if other := next((name for name in files if not is_program(name)), None):
        raise UsageError(f"{quoted(other, 200)} is not a FILE.py, a FOLDER or a FILE.zip")
    sheets = [arguments.csv, partial_sheet(arguments.csv)] if arguments.csv else []
    outputs = {Path(each).resolve() for each in (*sheets, arguments.reports) if each}
    submissions = named_files(files)
    for name in classes:
        try:
            submissions += class_in(name, scratch, outputs)
        except CannotStartError as cause:
            raise UsageError(f"{quoted(name, 200)} cannot be graded: {cause}") from None
    return submissions


def _check_outputs(files: list[str], arguments: Namespace) -> None:
    """Check the sheet's path and create the reports folder, before the long work of grading."""
    if arguments.csv:
        check_sheet(arguments.csv, [*files, *arguments.files])
    if arguments.reports:
        try:
            arguments.reports.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            name = quoted(str(arguments.reports))
            raise UsageError(f"{name} cannot be the folder for reports: {error.strerror}") from None


def _write_reports(folder: Path, submissions: list[Submission], everyone: list[Marks]) -> None:
    """Write a report for each submission into the folder.

    A report is named for its student. If the file was given on the command line, the report is
    named for its path, like ann-ttt.txt.
    """
    files = {each: each.path.resolve() for each in submissions if not each.is_in_a_class}
    shared = os.path.commonpath([path.parent for path in files.values()] or [Path()])
    uses = Counter[str]()
    for each, marks in zip(submissions, everyone, strict=True):
        name = files[each].relative_to(shared).with_suffix("") if each in files else each.student
        name = re.sub(r"[^\w.]+", "-", str(name))[-200:].lstrip("-") or "student"
        uses[name.casefold()] += 1
        name += f"-{uses[name.casefold()]}" if uses[name.casefold()] > 1 else ""
        if marks.status != "not reached":  # That would write over the report of an earlier run.
            with written_whole(folder / f"{name}.txt") as file:
                print("\n".join(report_lines(marks)), file=file)
