"""Bringing a new or an older file to the current format, after a backup."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from storage.errors import UnavailableError
from storage.header import APPLICATION_ID

MIGRATIONS = Path(__file__).with_name("migrations")


def formats_in(migrations: Path) -> list[str]:
    return sorted(file.name[:4] for file in migrations.glob("versions/[0-9]*.py"))


def upgrade(connection: Connection, path: Path, found: str | None, migrations: Path) -> None:
    """In the caller's transaction, so that the mark and the tables come together or not at all."""
    # Alembic is slow to import, so only a file that is behind pays for it.
    from alembic import command, config

    # This write comes first, so that a read-only file is not backed up in vain.
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    if found is not None:
        back_up(path, path.with_name(f"{path.name}.format-{found}.bak"))
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(settings, "head")


def back_up(path: Path, backup: Path) -> None:
    """From a second connection, since the first is in a transaction."""
    partial = backup.with_suffix(".partial")  # The caller's lock keeps other copies away from it.
    try:
        for leftover in (partial, Path(f"{partial}-journal")):
            leftover.unlink(missing_ok=True)
        partial.touch(0o600)  # SQLite fills an empty file, so the games are never open to others.
        with closing(sqlite3.connect(path)) as old:
            old.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(partial)])
        partial.chmod(path.stat().st_mode & 0o777 | 0o200)
        partial.replace(backup)
    except (sqlite3.Error, OSError) as error:
        cause = f"needs an upgrade, but could not be backed up first ({error})"
        raise UnavailableError(path, cause, f"Make room for {backup.name!r}.") from None
