"""A class as it is downloaded: who is in it, and which of each student's files is to be graded."""

import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from engine.errors import CannotStartError
from engine.opponents.roster import is_program
from tui.classroom.programs.program import OUR_FOLDER, source_of
from tui.classroom.programs.python_file import assignment_of

CLUTTER = re.compile(
    r"(?i)\.[^.].*|__macosx|__pycache__|site-packages|venv|thumbs\.db|desktop\.ini"
)
USUAL_NAME = re.compile(r"(?i)ttt|tic.?tac.?toe")
MOST_ZIPS = 10
"""The most zip files that are unpacked for one student."""
HAS_A_PASSWORD, IS_UTF8 = 0x1, 0x800


class Size(NamedTuple):
    megabytes: int
    files: int

    def check(self, sizes: Iterable[int]) -> None:
        total = 0
        for count, size in enumerate(sizes, 1):
            total += size
            if count > self.files or total > self.megabytes * 10**6:
                raise CannotStartError(
                    f"it holds more than {self.megabytes} MB or {self.files:,} files"
                )


A_CLASS, A_STUDENT = Size(500, 20_000), Size(50, 2_000)


class Submission(NamedTuple):
    student: str
    name: str
    """The submission's path as the teacher knows it, which may lead through a zip."""
    path: Path
    is_in_a_class: bool = True
    """Whether it came from a class's folder or zip, and was not named on the command line."""
    damage: str = ""
    """Why a part of the submission could not be extracted from the class's zip."""


class Copy(NamedTuple):
    """A copy of the file to grade, in a folder where it cannot harm the student's own files."""

    path: Path
    name: str
    note: str = ""


def named_files(names: list[str]) -> list[Submission]:
    """Return a submission for each file that was named on the command line.

    The student's name is the shortest part of the file's path that tells it from the others.
    """
    paths = [Path(os.path.abspath(name)) for name in names]
    parts = [(*path.parent.parts[1:], path.stem) for path in paths]

    def student(own: tuple[str, ...]) -> str:
        others = {f"/{'/'.join(each)}/" for each in parts if each != own}
        for length in range(1, len(own)):
            for end in range(len(own), length - 1, -1):
                part = "/".join(own[end - length : end])
                if not any(f"/{part}/" in other for other in others):
                    return part
        return "/".join(own)

    return [
        Submission(student(own), name, path, is_in_a_class=False)
        for own, name, path in zip(parts, names, paths, strict=True)
    ]


def class_in(name: str, scratch: str, outputs: Collection[Path]) -> list[Submission]:
    """Return a submission for each entry of a class's folder or zip.

    `outputs` are skipped. They are the sheet and the reports, which an earlier run may have put
    there.
    """

    def entries_of(folder: Path) -> list[Path]:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name.casefold())
        return [e for e in entries if not CLUTTER.fullmatch(e.name) and e.resolve() not in outputs]

    folder, damaged = Path(name), dict[Path, str]()
    if not folder.is_dir():
        folder = Path(mkdtemp(dir=scratch))
        damaged = _unpack(Path(name), folder, A_CLASS)
    entries = entries_of(folder)
    if len(entries) == 1 and entries[0].is_dir():
        inside = entries_of(entries[0])
        entries = entries if _are_one_students(inside) else inside
    if not entries:
        raise CannotStartError("it is empty")
    return [
        Submission(
            entry.name if entry.is_dir() else entry.stem,
            str(name / entry.relative_to(folder)),
            entry.absolute(),
            damage=next((why for file, why in damaged.items() if file.is_relative_to(entry)), ""),
        )
        for entry in entries
    ]


def _are_one_students(entries: list[Path]) -> bool:
    """Return whether these entries of a lone folder are one student's work, not a whole class."""
    if not entries:
        return True
    has_the_file = any(entry.name in ("ttt.py", "tictactoe.py") for entry in entries)
    if not has_the_file or any(entry.is_dir() or is_zip(entry) for entry in entries):
        return False
    return all(USUAL_NAME.match(file.name) for file in _solutions(entries[0].parent))


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def working_copy(submission: Submission, folder: Path) -> Copy:
    _, name, path, is_in_a_class, damage = submission
    if damage:
        raise CannotStartError(damage)
    if not is_in_a_class:
        source_of(path)
        _copy({path, *_neighbours(path)}, path.parent, folder)
        return Copy(folder / path.name, name)
    files, root = (_files_in(path), path) if path.is_dir() else ([path], path.parent)
    _copy(_checked(files), root, folder)
    if not _candidates(folder):
        _unpack_own_zips(folder)
    chosen, *others = _choose(folder)
    rivals = " and ".join(str(other.relative_to(folder)) for other in others)
    shown = Path(name) if path.is_dir() else Path(name).parent
    note = f"{chosen.name} was graded, but {rivals} could also be the submission" if others else ""
    return Copy(chosen, str(shown / chosen.relative_to(folder)), note)


def _neighbours(file: Path) -> list[Path]:
    """Return the files beside this one, which it may import or read.

    A file in our own folder gets none, unless it is ttt.py, so that it cannot borrow our solution.
    """
    if file.parent.resolve() == OUR_FOLDER.resolve() and file.name != "ttt.py":
        return []
    with suppress(CannotStartError):
        return [each for each in _checked(_files_in(file.parent)) if os.access(each, os.R_OK)]
    return [
        each for each in file.parent.glob("*.py") if each.is_file() and os.access(each, os.R_OK)
    ]


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not CLUTTER.fullmatch(name))
        files = (Path(parent, name) for name in sorted(names) if not CLUTTER.fullmatch(name))
        yield from filter(os.path.isfile, files)


def _checked(files: Iterable[Path]) -> list[Path]:
    first = [*islice(files, A_STUDENT.files + 1)]
    A_STUDENT.check(file.stat().st_size for file in first)
    return first


def _copy(files: Iterable[Path], root: Path, folder: Path) -> None:
    for file in files:
        copy = folder / file.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _unpack_own_zips(folder: Path) -> None:
    """Replace each of a student's zips with a folder of the same name that holds its contents."""
    for _ in range(MOST_ZIPS):
        if archive := next(filter(is_zip, _files_in(folder)), None):
            damaged = _unpack(archive.replace(folder / ".archive"), archive, A_STUDENT)
            if damaged:
                raise CannotStartError("; ".join(damaged.values()))


def _unpack(archive: Path, folder: Path, size: Size) -> dict[Path, str]:
    """Unpack a zip into the folder. Return a message for each damaged program or zip in it."""
    damaged = {}
    try:
        with ZipFile(archive) as file:
            members = {member.filename: member for member in map(_mended, file.infolist())}
            size.check(member.file_size for member in members.values())
            if any(member.flag_bits & HAS_A_PASSWORD for member in members.values()):
                raise CannotStartError("the zip cannot be unpacked: it has a password")
            for name, member in members.items():
                try:
                    file.extract(member, folder)
                except Exception as error:  # Each kind of compression has its own errors.
                    if is_program(name) or is_zip(folder / name):
                        damaged[folder / name] = f"{Path(name).name} cannot be unpacked: {error}"
    except CannotStartError:
        raise
    except Exception as error:
        raise CannotStartError(f"the zip cannot be unpacked: {error}") from None
    return damaged


def _mended(member: ZipInfo) -> ZipInfo:
    """Return a zip member with its name repaired.

    Some programs write backslashes, and others write UTF-8 without saying so. A member that is
    clutter is replaced by the folder around it, since that may be all that a student has.
    """
    if not member.flag_bits & IS_UTF8:
        with suppress(UnicodeError):
            member.filename = member.filename.encode("cp437").decode()
    parts = [*map(_shortened, re.split(r"[/\\]", member.filename))]
    wanted = [*takewhile(lambda part: not CLUTTER.fullmatch(part), parts)]
    member.filename = "/".join(wanted)
    return member if wanted == parts else ZipInfo(f"./{member.filename}/")


def _shortened(name: str) -> str:
    """Shorten a name that is over a file system's 255 bytes. A character may take four bytes."""
    return f"{name[:50]}…{name[-10:]}" if len(name.encode()) > 255 else name


def _candidates(folder: Path) -> list[Path]:
    """Return the files that look like a solution, leaving out identical copies."""
    sources = _solutions(folder)
    by_name = sorted(sources, key=lambda file: (bool(USUAL_NAME.match(file.name)), -len(str(file))))
    return sorted({sources[file]: file for file in by_name}.values())


def _solutions(folder: Path) -> dict[Path, str]:
    """Return the source of each file that looks like a solution and is not a test or a helper."""
    files = (
        file for file in _files_in(folder) if is_program(file.name) and os.access(file, os.R_OK)
    )
    sources = {file: source_of(file) for file in files if assignment_of(file)}
    imports = [
        (file, other)
        for file in sources
        for name in re.findall(r"(?m)^(?:from|import) (\w+)", sources[file])
        if (other := file.with_name(f"{name}.py")) in sources and other != file
    ]
    for file, other in imports:
        is_a_user = USUAL_NAME.match(other.name) or file.name.lower().startswith("test")
        sources.pop(file if is_a_user else other, None)
    return sources


def _choose(folder: Path) -> list[Path]:
    """Return the file to grade, followed by any others that look like a solution too."""
    programs = [file for file in _files_in(folder) if is_program(file.name)]
    candidates = _candidates(folder)
    pool = candidates or programs
    likely = [file for file in pool if USUAL_NAME.match(file.name)] or pool
    if len(likely) == 1:
        return likely + [file for file in candidates if file not in likely]
    names = [str(file.relative_to(folder)) for file in likely or _files_in(folder)]
    listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
    if candidates:
        raise CannotStartError(f"more than one file could be the submission: {listed}")
    if programs:
        raise CannotStartError(f"none of these looks like the assignment: {listed}")
    raise CannotStartError(f"there is no Python file, only {listed}" if names else "it is empty")
