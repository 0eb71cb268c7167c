"""Whose file it is, read without SQLite, which would tidy away another program's log."""

from pathlib import Path

from storage.errors import UnavailableError, UnusableError, foreign
from storage.files import SQLITE_MAGIC, first_bytes

APPLICATION_ID = int.from_bytes(b"CATS")
"""Marks the file as ours, in the four bytes of its header that SQLite keeps for that."""

HEADER_SIZE = 100
WRITE_VERSION, SCHEMA_CHANGES, OWNER = slice(18, 19), slice(40, 44), slice(68, 72)
WRITE_AHEAD_LOG = b"\2"


def check_header(path: Path) -> None:
    """Passes a file that is ours, and one in which nobody has stored anything yet."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            raise UnusableError(path, "is not a file", "Name a file with --db.")
        header = first_bytes(path, HEADER_SIZE) if path.exists() else b""
        was_cut_off = not any(header) and Path(f"{path}-journal").exists()
    except OSError as error:
        cause = f"cannot be opened ({error.strerror})"
        raise UnavailableError(path, cause, "Check its folder, or use --db.") from None
    if not header or was_cut_off:
        return
    if not header.startswith(SQLITE_MAGIC):
        raise foreign(path, "is not a Cat's Game database")
    has_tables = any(header[SCHEMA_CHANGES]) or header[WRITE_VERSION] == WRITE_AHEAD_LOG
    owner = int.from_bytes(header[OWNER])
    if owner != APPLICATION_ID and (owner or has_tables):
        raise foreign(path)
