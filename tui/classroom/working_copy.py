"""A copy of one student's files, in which their program runs and can harm nothing of theirs."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from engine.errors import CannotStartError
from tui.classroom.archives import A_STUDENT, is_zip, unpack
from tui.classroom.own_files import SECOND_UPLOAD, choose_in, files_in, solutions_in, within_limits
from tui.classroom.programs.source import source_of
from tui.classroom.submissions import Submission

MOST_ZIPS = 10
"""The most zip files that are unpacked for one student."""


class Copy(NamedTuple):
    path: Path
    """The file to grade."""
    name: str
    """That file's path as the teacher knows it."""
    note: str = ""


def working_copy(submission: Submission, folder: Path) -> Copy:
    if submission.damage:
        raise CannotStartError(submission.damage)
    if submission.is_named:
        source_of(submission.parts[-1].shown)
    sources, shown = dict[Path, Path](), dict[Path, Path]()
    for part in submission.parts:
        for file in within_limits(files_in(part.path)) if part.path.is_dir() else [part.path]:
            within = file.relative_to(part.path)
            place = folder / part.own_name / within
            sources[place], shown[place] = file, part.shown / within
            if not within.name:  # The parts are in order, so this may be a later upload.
                sources[_first_name(place)], shown[_first_name(place)] = file, part.shown
    within_limits(sources.values())
    for place, file in sources.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, place)
    if not submission.is_named and not solutions_in(folder):
        _unpack_own_zips(folder)

    def as_known(file: Path) -> Path:
        known = next(each for each in (file, *file.parents) if each in shown)
        return shown[known] / file.relative_to(known)

    for file in sorted(files_in(folder), reverse=True):  # Then `import logic` finds logic-1.py.
        if not (first := _first_name(file)).exists():
            shown[shutil.copyfile(file, first)] = as_known(file)
    if submission.is_named:
        return Copy(folder / submission.parts[-1].own_name, submission.name)
    chosen, *others = choose_in(folder)
    rivals = " and ".join(str(other.relative_to(folder)) for other in others)
    note = f"{chosen.name} was graded, but {rivals} could also be the submission" if others else ""
    return Copy(chosen, str(as_known(chosen)), note)


def _first_name(file: Path) -> Path:
    """Return a file's name without the ending of a second upload. A zip keeps its name."""
    stem = file.stem if is_zip(file) else re.sub(f"(?<=.){SECOND_UPLOAD}$", "", file.stem)
    return file.with_name(stem + file.suffix)


def _unpack_own_zips(folder: Path) -> None:
    """Replace each of a student's zips with a folder of the same name that holds its contents."""
    for _ in range(MOST_ZIPS):
        archive = next(filter(is_zip, files_in(folder)), None)
        if archive and (
            damaged := unpack(archive.replace(folder / ".archive"), archive, A_STUDENT)
        ):
            raise CannotStartError("; ".join(damaged.values()))
