"""Whose a file is, by the names that Canvas, Moodle and Gradescope give in their downloads."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from engine.errors import CannotStartError

CANVAS = re.compile(
    r"(?P<name>\S*?)_?(?:LATE_|late_)?(?:(?<=_)|^)"
    r"(?!\d\d?_\d{3,}_(?:\d{3,}_|(?:text|link)\.html))"  # This is the 3 of team_3, and no id.
    r"(?P<id>\d+|anon_[^\W_]+)_(?:(?P<upload>\d{3,})_(?P<file>.+)|(?:text|link)\.html)"
)
MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission(?:_[a-z]+)?(?:_(?P<file>.*))?"
)
A_GROUP = re.compile(r"(?i)\b(?:team|groupe?|groep|grupp?[eo]|[eé]quip[eo])\d*\b")
"""A name after which Moodle puts the number of a group, which may also be some student's id."""
GRADESCOPE = "submission_metadata.yml"
TEXT_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
"""The YAML loader that reads every value as text, and so keeps an id's leading zeros.

The quick one, written in C, is missing where PyYAML was built without a compiler.
"""


class Student(NamedTuple):
    name: str
    id: str | None = None


class Label(NamedTuple):
    """What a learning system's name for a file or a folder says."""

    students: tuple[Student, ...]
    """The students who handed it in. A group's work has several."""
    own_name: str = ""
    """The name that the student gave it. It is blank for the student's own folder."""
    upload: int = 0
    """A number that Canvas gives to each file, and that grows with time."""


def label_of(path: Path, may_be_from_canvas: bool = True) -> Label | None:
    if students := submitters_in(path.parent).get(path.name):
        return Label(students, "" if path.is_dir() else path.name)
    if found := MOODLE.fullmatch(path.name):
        student = Student(found["name"], None if A_GROUP.search(found["name"]) else found["id"])
        return Label((student,), found["file"] or "")
    if may_be_from_canvas and (found := CANVAS.fullmatch(path.name)):
        student = Student(found["name"] or found["id"], found["id"])
        return Label((student,), found["file"] or path.name, int(found["upload"] or 0))
    return None


@cache
def submitters_in(folder: Path) -> dict[str, tuple[Student, ...]]:
    """Return the students of each submission in a folder from Gradescope, by its name."""
    with suppress(FileNotFoundError, NotADirectoryError), (folder / GRADESCOPE).open("rb") as file:
        try:
            return {
                name: tuple(
                    Student(each[":name"], each.get(":sid") or None)
                    for each in entry.get(":submitters") or [{":name": name}]
                )
                for name, entry in yaml.load(file, TEXT_LOADER).items()
            }
        except (yaml.YAMLError, AttributeError, LookupError, TypeError):
            raise CannotStartError(f"its {GRADESCOPE} cannot be read") from None
    return {}
