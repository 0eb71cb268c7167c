"""A file's format: whether it is ours, and bringing it up to date after a backup."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from storage.errors import UnavailableError, UnusableError, foreign
from storage.files import SQLITE_MAGIC, first_bytes

APPLICATION_ID = int.from_bytes(b"CATS")
"""The mark of our files, in the four bytes of the header that SQLite keeps for that purpose."""

HEADER_SIZE = 100
WRITE_VERSION, SCHEMA_CHANGES, OWNER = slice(18, 19), slice(40, 44), slice(68, 72)
WRITE_AHEAD_LOG = b"\2"
OLDEST_SQLITE = (3, 15)
"""The first version of SQLite that can compare row values, which the list of games needs."""


def check_sqlite(path: Path) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        cause = f"needs SQLite {oldest} or newer, and this Python has {sqlite3.sqlite_version}"
        raise UnusableError(path, cause, "Use a Python that has a newer one.")


def check_header(path: Path) -> None:
    """Raise an error unless the file is ours, or nobody has stored anything in it yet.

    The header is read without SQLite, which would tidy away another program's log.
    """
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


MIGRATIONS = Path(__file__).with_name("migrations")
BACKUP = ".format-"
"""The part of a backup's name between the database's name and the old format's number."""


def formats_in(migrations: Path) -> list[str]:
    return sorted(file.name[:4] for file in migrations.glob("versions/[0-9]*.py"))


def upgrade(connection: Connection, path: Path, found: str | None, migrations: Path) -> None:
    """Back up the file, unless it is new, and migrate it to the current format.

    This runs in the caller's transaction, so that the application id and the tables are written
    together or not at all.
    """
    # Alembic is slow to import, so only a file that is behind pays for it.
    from alembic import command, config

    # This write comes first, so that a read-only file is not backed up in vain.
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    if found is not None:
        back_up(path, path.with_name(f"{path.name}{BACKUP}{found}.bak"))
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(settings, "head")


def back_up(path: Path, backup: Path) -> None:
    """Copy the database to `backup`, on a second connection since the first is in a transaction."""
    partial = backup.with_suffix(".partial")  # The caller's lock keeps other copies away from it.
    try:
        for leftover in (partial, Path(f"{partial}-journal")):
            leftover.unlink(missing_ok=True)
        partial.touch(0o600)  # SQLite fills an empty file, so the games are never open to others.
        with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(partial)) as new:
            # Reading first takes the lock, for which `backup` itself would wait for ever.
            old.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
            old.backup(new)
        partial.chmod(path.stat().st_mode & 0o777 | 0o200)
        partial.replace(backup)
    except (sqlite3.Error, OSError) as error:
        cause = f"needs an upgrade, but could not be backed up first ({error})"
        advice = f"Check that {backup.name!r} can be written in its folder."
        raise UnavailableError(path, cause, advice) from None


def backups_of(path: Path) -> list[Path]:
    """List the copies that upgrades have made of a database, with any that were cut short."""
    return [each for each in path.parent.iterdir() if each.name.startswith(path.name + BACKUP)]
