"""Check every rule of a course assignment, on every 3x3 position, and show the
simplest board on which each fails. Each program runs in a copy of its folder,
confined to that and with no network.

It knows two assignments, and tells them apart by the names in each file:
ttt (ttt.py ANSWER_FILE LAYOUT, built on BoardNode) and cs50 (tictactoe.py).
The status is 0 if every check of every file passes, and 1 if not.

A folder or a zip is a class: a download from Canvas, Moodle or Gradescope, or
one file, folder or zip for each student.

examples:
  catsgame grade ttt.py
  catsgame grade submissions.zip --csv grades.csv --reports reports
"""

import json
import os
import re
import shutil
import sys
import unicodedata
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path
from subprocess import SubprocessError
from tempfile import TemporaryDirectory

from engine.checking.checks import ASSIGNMENTS, positions_in_order
from engine.errors import CannotStartError, printable, quoted
from engine.opponents.roster import is_program
from storage.files import written_whole
from tui.classroom.archives import is_zip
from tui.classroom.batch import expanded, is_confined, work_through
from tui.classroom.downloads import Student
from tui.classroom.grade_report import class_lines, grade_fields, report_lines, sheet_row
from tui.classroom.gradebook import Gradebook, Row, check_writable, place_of
from tui.classroom.marking import Marking, Terms
from tui.classroom.programs.confinement import Python
from tui.classroom.submissions import Submission, class_in, named_files, once_each
from tui.console.parser import Parser, UsageError, seconds

LIMIT = 600.0
MARKS_OF_A_SHEET = ("file", "status", "passed")
HEADING = "Student: {student}\nId: {student_id}\n"
"""The first line of a report. A later run reads it to tell whose report the file is."""
HEADING_PATTERN = re.compile("Student: (?P<student>.*)\nId: (?P<student_id>.*)\n")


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
    add("--csv", metavar="FILE", help="add or replace each student's row in this sheet")
    add("--encoding", metavar="NAME", help="of a zip's names, if not UTF-8")
    add("--trust", action="store_true", help="run them with your own rights, not confined")
    add("--reports", metavar="DIR", type=Path, help="also write each student's report there")
    add("--json", action="store_true", help="print one JSON object a line")


def _python(name: str) -> Python:
    if path := shutil.which(name):
        with suppress(OSError, ValueError, TypeError, SubprocessError):
            return Python.at(os.path.abspath(path))
    raise ArgumentTypeError(f"{quoted(name, 200)} is not a program that runs Python 3.9 or later")


def run(arguments: Namespace) -> int:
    python = arguments.python or Python.at(sys.executable)
    with TemporaryDirectory(prefix="catsgame-") as scratch:
        submissions = _submissions(expanded(arguments.files), arguments, scratch)
        programs = [*(each.name for each in submissions), *arguments.files]
        sheet = arguments.csv and Gradebook(arguments.csv, programs, MARKS_OF_A_SHEET)
        students = [student for each in submissions for student in each.students]
        reports = _report_files(arguments.reports, students) if arguments.reports else []
        confined = is_confined(python, arguments.trust)
        terms = Terms(arguments.assignment, arguments.time, arguments.limit, python, confined)
        positions_in_order()  # Or each of the first files would work it out.
        found, was_interrupted = work_through([Marking(each, terms) for each in submissions])
    everyone = [
        marks._replace(student=student)
        for submission, marks in zip(submissions, found, strict=True)
        for student in submission.students
    ]

    with suppress(BrokenPipeError):  # The files are wanted whether or not anyone reads on.
        if arguments.json:
            print("\n".join(json.dumps(grade_fields(marks)) for marks in everyone))
        else:
            print(
                "\n".join(class_lines(everyone) if len(everyone) > 1 else report_lines(everyone[0]))
            )
        sys.stdout.flush()
    if sheet:  # A student who was not reached keeps the row and the report of an earlier run.
        not_reached = [sheet_row(marks) for marks in everyone if marks.status == "not reached"]
        sheet.save([*map(sheet_row, everyone)], not_reached)
    for (path, owner), marks in zip(reports, everyone, strict=False):
        if marks.status != "not reached":
            with written_whole(path) as file:
                print(HEADING.format(**owner), *report_lines(marks), sep="\n", file=file)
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
    outputs = {Path(each).resolve() for each in (arguments.csv, arguments.reports) if each}
    name = names[0]
    try:
        submissions = once_each(named_files(files, outputs))
        for name in classes:
            submissions += class_in(name, scratch, outputs, arguments.encoding)
    except CannotStartError as cause:
        raise UsageError(f"{quoted(name, 200)} cannot be graded: {cause}") from None
    return submissions


def _report_files(folder: Path, students: list[Student]) -> list[tuple[Path, Row]]:
    """Return the file and the heading of each student's report, and check that it can be written.

    A student who has a report keeps its file. They are found as in the sheet, by id or by name.
    """
    earlier = {}
    with suppress(OSError):  # The cause is given below, when a report cannot be written there.
        folder.mkdir(parents=True, exist_ok=True)
    for path in folder.glob("*.txt"):
        with suppress(OSError):
            if found := HEADING_PATTERN.match(path.read_text("utf-8", "replace")):
                earlier[path] = found.groupdict()
    uses, reports = Counter[str](), []
    for student in students:
        owner = {"student": printable(student.name), "student_id": printable(student.id or "")}
        name, place = _file_name(student), place_of(owner, [*earlier.values()])
        if place is not None:
            path = [*earlier][place]
            name, owner = path.stem, owner if student.id else earlier[path]
        uses[name.casefold()] += 1
        path = folder / f"{name}{f'-{count}' if (count := uses[name.casefold()]) > 1 else ''}.txt"
        check_writable(path)
        earlier.pop(path, None)
        reports.append((path, owner))
    return reports


def _file_name(student: Student) -> str:
    signs = unicodedata.normalize("NFC", f"{student.name} {student.id or ''}")
    words = "".join(
        each if unicodedata.category(each)[0] in "LMN" or each in "_." else " " for each in signs
    )
    return "-".join(words.split()).encode()[-200:].decode(errors="ignore").lstrip(".") or "student"
