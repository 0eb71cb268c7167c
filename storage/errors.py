"""What can go wrong with stored data. Each message names the cause, in words fit for a person."""

from pathlib import Path


class StorageError(Exception):
    """The database, or a file that was to be written, could not be used."""


class DatabaseError(StorageError):
    def __init__(self, path: Path, cause: str, advice: str) -> None:
        super().__init__(f"{str(path)!r} {cause}. {advice}")
        self.cause = cause
        """A few words that complete "the database …"."""


class UnusableError(DatabaseError):
    """Not ours, damaged, or from a newer version. Such a file is never written to."""


class UnavailableError(DatabaseError):
    """Locked, read-only or full. Trying again later may work."""


class BadFileError(ValueError):
    """A file that was named for import or export is the wrong thing, or has a fault in it."""
