"""Who is in a class, and which files are each student's."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from engine.errors import CannotStartError
from tui.classroom.archives import A_CLASS, CLUTTER, is_zip, unpack
from tui.classroom.downloads import GRADESCOPE, Label, Student, label_of, submitters_in
from tui.classroom.own_files import USUAL_NAME, needed_by, solutions_in
from tui.classroom.programs.source import BY_FILE_NAME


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
    others, submissions = {*map(Path.resolve, paths), *outputs}, []
    for name, path in zip(names, paths, strict=True):
        label = label_of(path)
        if label and label.own_name:
            beside = _labelled(_entries_of(path.parent, outputs), Path(name).parent)
            parts = [each for each in beside.get(label.students, ()) if each.path != path]
        else:
            needed = needed_by(path, others)
            parts = [Part(each, each, str(each.relative_to(path.parent))) for each in needed]
        parts.append(Part(path, Path(name), (label and label.own_name) or path.name))
        label = label or next(filter(None, map(label_of, path.parents)), None)
        students = label.students if label else (Student(_short_name(path, paths)),)
        submissions.append(Submission(students, parts, is_named=True))
    return submissions


def _short_name(path: Path, among: list[Path]) -> str:
    """Return the shortest part of a file's path that tells it from the others.

    A name such as ttt.py is every student's, so the folder around it stands for the student.
    """

    def parts_of(path: Path) -> list[str]:
        parts = [*path.parent.parts[1:], path.stem]
        while len(parts) > 1 and USUAL_NAME.fullmatch(parts[-1]):
            parts.pop()
        return parts

    own, others = (
        parts_of(path),
        {f"/{'/'.join(parts_of(each))}/" for each in among if each != path},
    )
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
    label = label_of(folder)
    if label or (folder.is_dir() and _is_one_students(folder)):
        students = label.students if label else (Student(_short_name(folder / "ttt.py", [])),)
        return [Submission(students, [Part(folder, shown, "" if folder.is_dir() else folder.name)])]
    if not folder.is_dir():
        folder = Path(mkdtemp(dir=scratch))
        damaged = unpack(shown, folder, A_CLASS, encoding)
    entries = _entries_of(folder, outputs)
    if not entries:
        raise CannotStartError("it is empty")
    if len(entries) == 1 and (only := entries[0]).is_dir():
        inside = _entries_of(only, outputs)
        if inside and not (label_of(only) or _is_one_students(only)):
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
    return dict(found)


def _is_one_students(folder: Path) -> bool:
    entries = _entries_of(folder)
    has_the_file = any(entry.name in BY_FILE_NAME for entry in entries)
    if not has_the_file or any(entry.is_dir() or is_zip(entry) for entry in entries):
        return False
    return all(USUAL_NAME.match(file.name) for file in solutions_in(folder))
