"""Among one student's files: which is the program, and which others it needs."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from engine.errors import CannotStartError
from engine.opponents.roster import is_program
from tui.classroom.archives import A_STUDENT, CLUTTER
from tui.classroom.programs.source import (
    BY_FILE_NAME,
    assignment_of,
    imported_by,
    is_whole_program,
    source_of,
)

SECOND_UPLOAD = r"(?:-\d\d?| ?\(\d+\))"
"""What Canvas or a browser adds to a name that is taken, as in ttt-1.py or ttt (1).py."""
USUAL_NAME = re.compile(rf"(?i)(?:ttt|tic.?tac.?toe){SECOND_UPLOAD}?")
OUR_FOLDER = Path(__file__).parents[2].resolve()


def files_in(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder, without clutter and without links that lead out of it."""
    root = folder.resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not CLUTTER.fullmatch(name))
        files = (Path(parent, name) for name in sorted(names) if not CLUTTER.fullmatch(name))
        yield from (
            file for file in files if os.path.isfile(file) and file.resolve().is_relative_to(root)
        )


def within_limits(files: Iterable[Path]) -> list[Path]:
    first = [*islice(files, A_STUDENT.files + 1)]
    A_STUDENT.check(file.stat().st_size for file in first)
    return first


def needed_by(program: Path, not_its_own: Collection[Path]) -> list[Path]:
    """Return what a file that was named by itself takes along from the folder that it lies in.

    That folder may be the class's, or the teacher's. So it is only the modules that it imports
    and, if no other solution is there, the data files that those name.
    """
    folder, needed = program.parent, [program]
    if folder.resolve() == OUR_FOLDER and program.name != "ttt.py":
        return []  # It may not borrow our solution.

    def is_its_own(path: Path) -> bool:
        real = path.resolve()
        is_inside = real.is_relative_to(folder.resolve()) and os.access(path, os.R_OK)
        return is_inside and not any(each.is_relative_to(real) for each in not_its_own)

    looked_at = set[Path]()
    with suppress(CannotStartError):  # The cause is given when the file is run.
        for file in (each for each in needed if is_program(each.name)):
            for found in sorted({*filter(is_its_own, imported_by(file, folder))} - looked_at):
                looked_at.add(found)
                files = [found] if found.is_file() else within_limits(files_in(found))
                if not (is_whole_program(program) and any(map(is_whole_program, files))):
                    needed += [each for each in files if each not in needed]
        text = b"".join(source_of(file) for file in needed if is_program(file.name))
        beside = [each for each in within_limits(files_in(folder)) if each not in needed]
        is_shared = any(is_program(each.name) and each.resolve() in not_its_own for each in beside)
        data = [
            each for each in beside if not is_program(each.name) and os.fsencode(each.name) in text
        ]
        if data and not is_shared and (_rank(program) or {*solutions_in(folder)} <= {*needed}):
            needed += (each for each in filter(is_its_own, data) if not _is_a_sheet(each))
    return needed[1:]


def _is_a_sheet(file: Path) -> bool:
    return file.suffix.lower() == ".csv" and b"passed" in source_of(file).replace(b"\0", b"")


def solutions_in(folder: Path) -> list[Path]:
    """Return the files that look like a solution, and not like a test or a helper of one."""
    programs = (
        file for file in files_in(folder) if is_program(file.name) and os.access(file, os.R_OK)
    )
    found = [file for file in programs if assignment_of(file)]
    left_out = set()
    for file in found:
        for other in {*imported_by(file, file.parent)} & {*found}:
            is_a_user = _rank(other) > _rank(file) or file.name.lower().startswith("test")
            left_out.add(file if is_a_user else other)
    texts_left_out = {source_of(file) for file in left_out}
    return [file for file in found if source_of(file) not in texts_left_out]


def _rank(file: Path) -> int:
    """Say how like the assignment's name a file's is: 2 for that name, and 1 for a longer one."""
    return (file.name.lower() in BY_FILE_NAME) + bool(USUAL_NAME.match(file.name))


def choose_in(folder: Path) -> list[Path]:
    """Return the file to grade, followed by any others that look like a solution too."""
    by_name = sorted(solutions_in(folder), key=lambda file: (_rank(file), -len(str(file))))
    candidates = sorted({source_of(file): file for file in by_name}.values())  # Without copies.
    pool = candidates or [file for file in files_in(folder) if is_program(file.name)]

    def merit(file: Path) -> tuple[int, int]:
        return _rank(file), -len(file.parts) * bool(_rank(file))

    best = max(map(merit, pool), default=None)
    likely = [file for file in pool if merit(file) == best]
    if len(likely) == 1:
        return likely + [file for file in candidates if file not in likely]
    names = [str(file.relative_to(folder)) for file in likely or files_in(folder)]
    listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
    if candidates:
        raise CannotStartError(f"more than one file could be the submission: {listed}")
    if pool:
        raise CannotStartError(f"none of these looks like the assignment: {listed}")
    raise CannotStartError(f"there is no Python file, only {listed}" if names else "it is empty")
