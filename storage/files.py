"""Where data lives, and how a file is written so that it is whole or absent."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from platformdirs import user_data_path

from storage.errors import BadFileError, StorageError

APP_NAME = "catsgame"
SQLITE_MAGIC = b"SQLite format 3\0"


def database_path(given: str | None = None) -> Path:
    """Return the given path, or else $CATSGAME_DB, or else a file in the platform's data folder."""
    name = given or os.environ.get("CATSGAME_DB")
    if name:
        return Path(os.path.expanduser(name)).absolute()
    if sys.platform != "darwin":
        return user_data_path(APP_NAME, appauthor=False) / "games.db"
    # On macOS, only some versions of platformdirs follow $XDG_DATA_HOME. A file that one of them
    # put there is still used, and otherwise the path is the same with all of them.
    library = Path.home() / "Library" / "Application Support" / APP_NAME / "games.db"
    under_xdg = Path(os.environ.get("XDG_DATA_HOME", ""), APP_NAME, "games.db")
    return under_xdg if under_xdg.is_absolute() and under_xdg.exists() else library


def first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


@contextmanager
def written_whole(path: Path, mode_like: Path | None = None) -> Iterator[TextIO]:
    """Open a text file that replaces `path` only once it is complete, and never a database.

    It takes the permissions of the file that it replaces, or of `mode_like`.
    """
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be swapped.
            with path.open("w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.exists() and first_bytes(target, len(SQLITE_MAGIC)) == SQLITE_MAGIC:
            raise BadFileError(f"{str(path)!r} is a database; choose another name to write to")
        partial = target.with_name(f".{target.name}.{os.urandom(4).hex()}.partial")
        try:
            with partial.open("x", encoding="utf-8", newline="") as file:
                with suppress(FileNotFoundError, NotADirectoryError):
                    partial.chmod((mode_like or target).stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StorageError(f"cannot write {str(path)!r}: {error.strerror}") from None
