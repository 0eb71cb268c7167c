"""Unpacking the zips of a class and of a student, within limits."""

import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from engine.errors import CannotStartError
from engine.opponents.roster import is_program

CLUTTER = re.compile(
    r"(?i)\.[^.].*|__macosx|__pycache__|site-packages|venv|thumbs\.db|desktop\.ini"
)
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


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def unpack(archive: Path, folder: Path, size: Size, encoding: str | None = None) -> dict[Path, str]:
    """Unpack a zip into the folder. Return a message for each damaged program or zip in it."""
    damaged = {}
    try:
        with ZipFile(archive) as file:
            mended = (_mended(member, encoding) for member in file.infolist())
            members = {member.filename: member for member in mended}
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


def _mended(member: ZipInfo, encoding: str | None) -> ZipInfo:
    """Return a zip member with its name repaired.

    Some programs write backslashes, and others write UTF-8 without saying so. A member that is
    clutter is replaced by the folder around it, since that may be all that a student has.
    """
    name = member.orig_filename
    if not member.flag_bits & IS_UTF8:
        try:
            name = name.encode("cp437").decode(encoding or "utf-8")
        except UnicodeError:
            if encoding:
                raise CannotStartError(f"its names are not in {encoding}") from None
            # In Big5 and Shift-JIS, a character's second byte may read as a backslash.
            name = re.sub(r"(?<=[^\x00-\x7f])\\", "%5C", name)
    parts = [*map(_shortened, re.split(r"[/\\]", name))]
    wanted = [*takewhile(lambda part: not CLUTTER.fullmatch(part), parts)]
    member.filename = "/".join(wanted)
    return member if wanted == parts else ZipInfo(f"./{member.filename}/")


def _shortened(name: str) -> str:
    """Shorten a name that is over a file system's 255 bytes. A character may take four bytes."""
    return f"{name[:50]}…{name[-10:]}" if len(name.encode()) > 255 else name
