"""What can go wrong with stored data. Each message names the cause, in words fit for a person."""

from pathlib import Path


class StorageError(Exception):
    """The database, or a file that was to be written, could not be used."""


class DatabaseError(StorageError):
    def __init__(self, path: Path, cause: str, advice: str) -> None:
        super().__init__(f"{str(path)!r} {cause}. {advice}")
        self.cause = cause
        """A few words that complete "the database …"."""
        self.advice = advice


class UnusableError(DatabaseError):
    """The file is not ours, is damaged, or is from a newer version. It is never written to."""


class UnavailableError(DatabaseError):
    """The file is locked, read-only, on a full disk or otherwise failing. A later try may work."""


class LockedError(UnavailableError):
    """Another program is at work on the file."""


class CannotUpgradeError(UnavailableError):
    """The file has an older format, and cannot be written."""


class BadFileError(ValueError):
    """A file that was named for import or export is the wrong thing, or has a fault in it."""


def foreign(path: Path, cause: str = "is another program's database") -> UnusableError:
    advice = "It was left as it is. Move it away, or name another file with --db."
    return UnusableError(path, cause, advice)


def damaged(path: Path, detail: str) -> UnusableError:
    advice = "It was left as it is. Restore a backup, or move it away to start afresh."
    return UnusableError(path, f"is damaged ({detail})", advice)


def explained(path: Path, error: BaseException | None) -> DatabaseError:
    """Translate one of SQLite's errors into a DatabaseError with a cause and advice."""
    match getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]:
        case "CORRUPT" | "NOTADB":
            return damaged(path, str(error))
        case "BUSY" | "LOCKED":
            return LockedError(path, "is locked by another program", "Close that, and try again.")
        case "READONLY" | "PERM":
            cause, advice = "is read-only", "Allow writing to it and to its folder."
        case "CANTOPEN":
            cause, advice = "cannot be opened", "Allow writing to it and to its folder."
        case "FULL":
            cause, advice = "is on a full disk", "Make some room, and try again."
        case "IOERR":
            cause, advice = "is on a disk that is full or failing", "Check the disk."
        case _:
            cause, advice = f"gave an error ({error})", "Nothing in it was changed."
    return UnavailableError(path, cause, advice)
