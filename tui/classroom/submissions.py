"""Who is in a class, and which files are each student's."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from engine.errors import CannotStartError
from tui.classroom.archives import A_CLASS, CLUTTER, is_zip, unpack
from tui.classroom.downloads import GRADESCOPE, Label, Student, label_of, submitters_in
from tui.classroom.own_files import files_in, needed_by, solutions_in
from tui.classroom.programs.source import is_whole_program

ANYONES_NAME = re.compile(
    r"(?i)(?:ttt|tic.?tac.?toe|main|src|code|solution|submission|work|project|assignment|homework"
    r"|hw|lab|pset|week|old|backup|copy|final|v|[\W\d_])+"
)
"""A name for a file or a folder that any student might choose, and so names none of them."""


class Part(NamedTuple):
    """A file or a folder of a submission."""

    path: Path
    shown: Path
    """Its path as the teacher knows it, which may lead through a zip."""
    own_name: str
    """Its place in the student's folder. It is blank for that folder itself."""


class Submission(NamedTuple):
    students: tuple[Student, ...]
    parts: Sequence[Part]
    """Where two have the same place, the later one counts."""
    is_named: bool = False
    """Whether the last part was named on the command line, and so is the file to grade."""
    damage: str = ""
    """Why a part of the submission could not be extracted from the class's zip."""

    @property
    def name(self) -> str:
        return str(self.parts[-1].shown)


def named_files(names: list[str], outputs: Collection[Path] = ()) -> list[Submission]:
    """Return a submission for each of these files, with the files beside it that it needs."""
    paths = [Path(os.path.abspath(name)) for name in names]
    others, submissions = {*map(Path.resolve, paths), *outputs}, list[Submission]()
    for name, path in zip(names, paths, strict=True):
        beside = (
            _labelled(_entries_of(path.parent, outputs), Path(name).parent)
            if label_of(path)
            else {}
        )
        own = (each for each in beside.items() if any(part.path == path for part in each[1]))
        students, parts = next(own, ((), []))
        if students:
            parts.sort(key=lambda part: part.path == path)
        else:
            needed = [*needed_by(path, others), path]
            parts = [Part(each, Path(name), str(each.relative_to(path.parent))) for each in needed]
        submissions.append(Submission(students or _owners_of(path, paths), parts, is_named=True))
    return submissions


def once_each(submissions: list[Submission]) -> list[Submission]:
    """Join the named files that a learning system has given to one student."""
    joined: dict[object, Submission] = {}
    for number, each in enumerate(submissions):
        key = (
            frozenset(part.path for part in each.parts) if label_of(each.parts[-1].path) else number
        )
        joined[key] = each._replace(is_named=False) if key in joined else each
    return [*joined.values()]


def _owners_of(path: Path, among: Sequence[Path] = ()) -> tuple[Student, ...]:
    """Name the student of a file or a folder by the folders that it lies in."""
    labels = (label_of(each, may_be_from_canvas=False) for each in path.parents)
    label = next(filter(None, labels), None)
    return label.students if label else (Student(_short_name(path, among)),)


def _short_name(path: Path, among: Sequence[Path]) -> str:
    """Return the shortest part of a file's path that tells it from the others.

    A name such as ttt.py is every student's, so the folder around it stands for the student.
    """

    def parts_of(path: Path) -> list[str]:
        parts = [*path.parent.parts[1:], path.stem]
        while len(parts) > 1 and _is_anyones(parts[-1]):
            parts.pop()
        return parts

    own = parts_of(path)
    others = {f"/{'/'.join(parts_of(each))}/" for each in among if each != path}
    for length in range(1, len(own) + 1):
        for end in range(len(own), length - 1, -1):
            part = "/".join(own[end - length : end])
            if not any(f"/{part}/" in other for other in others):
                return part
    return f"{path.parent.name}/{path.stem}"


def class_in(
    name: str, scratch: str, outputs: Collection[Path], encoding: str | None = None
) -> list[Submission]:
    """Return a submission for each student in a folder or a zip.

    `outputs` are skipped. They are the sheet and the reports, which an earlier run may have put
    there.
    """
    folder, shown, damaged = Path(os.path.abspath(name)), Path(name), dict[Path, str]()
    whole = Part(folder, shown, "" if folder.is_dir() else folder.name)
    label = label_of(folder, may_be_from_canvas=not folder.is_dir())
    if not folder.is_dir():
        folder = Path(mkdtemp(dir=scratch))
        damaged = unpack(shown, folder, A_CLASS, encoding)
    if _is_one_students(folder) or (label and (not label.upload or len(solutions_in(folder)) < 2)):
        named_for = whole.path.with_suffix("") if whole.own_name else whole.path
        return [Submission(label.students if label else _owners_of(named_for / "ttt.py"), [whole])]
    entries = _entries_of(folder, outputs)
    if not entries:
        raise CannotStartError("it is empty")
    if len(entries) == 1 and (only := entries[0]).is_dir():
        inside = _entries_of(only, outputs)
        if inside and not (label_of(only, may_be_from_canvas=False) or _is_one_students(only)):
            folder, shown, entries = only, shown / only.name, inside

    labelled = _labelled(entries, shown)
    taken = {part.path for parts in labelled.values() for part in parts}
    for missing, students in submitters_in(folder).items():  # They still get a row.
        labelled.setdefault(students, [Part(Path(mkdtemp(dir=scratch)), shown / missing, "")])
    submissions = [Submission(*each) for each in labelled.items()]
    for entry in (each for each in entries if each not in taken):
        student, own_name = (entry.name, "") if entry.is_dir() else (entry.stem, entry.name)
        submissions.append(
            Submission((Student(student),), [Part(entry, shown / entry.name, own_name)])
        )

    def with_damage(submission: Submission) -> Submission:
        own = (
            why
            for file, why in damaged.items()
            for part in submission.parts
            if file.is_relative_to(part.path)
        )
        return submission._replace(damage=next(own, ""))

    return sorted(map(with_damage, submissions), key=lambda each: each.students[0].name.casefold())


def _entries_of(folder: Path, outputs: Collection[Path] = ()) -> list[Path]:
    entries = (each for each in folder.glob("*") if each.resolve() not in outputs)
    return sorted(
        each for each in entries if not CLUTTER.fullmatch(each.name) and each.name != GRADESCOPE
    )


def _labelled(entries: list[Path], shown: Path) -> dict[tuple[Student, ...], list[Part]]:
    """Gather the entries that a learning system has named, by whose they are."""
    labels: dict[Path, Label] = {each: label for each in entries if (label := label_of(each))}
    # Canvas gives a number to one file only. Names that merely look like its own may share one.
    uploads = {each.stem: label.upload for each, label in labels.items() if label.upload}
    uses = Counter(uploads.values())
    found = defaultdict(list)
    for entry, label in sorted(labels.items(), key=lambda each: each[1].upload):
        if uses[label.upload] < 2:
            found[label.students].append(Part(entry, shown / entry.name, label.own_name))
    return {students: parts for students, parts in found.items() if not _are_many_students(parts)}


def _are_many_students(parts: list[Part]) -> bool:
    """Return whether these are whole programs with names such as ann.py and bob.py."""
    are_all_named = all(
        part.path.is_file() and not _is_anyones(Path(part.own_name).stem) for part in parts
    )
    return len(parts) > 1 and are_all_named and all(is_whole_program(part.path) for part in parts)


def _is_anyones(name: str) -> bool:
    """Return whether any student might have chosen this name. A number may be somebody's id."""
    return (
        len(name) < 50
        and bool(ANYONES_NAME.fullmatch(name))
        and bool(re.search("[a-zA-Z]{2}", name))
    )


def _is_one_students(folder: Path) -> bool:
    """Return whether a folder has a solution, and no solution or zip that is named for anybody."""
    entries = _entries_of(folder)
    if submitters_in(folder) or not any(_is_anyones(each.stem) for each in entries):
        return False
    works = [*solutions_in(folder), *filter(is_zip, files_in(folder))]
    paths = [each.relative_to(folder).with_suffix("").parts for each in works]
    is_numbered = len({path[0] for path in paths if path[1:]}) > 1
    return (
        bool(paths)
        and not is_numbered
        and all(_is_anyones(part) for path in paths for part in path)
    )
