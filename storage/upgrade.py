"""Bringing a new or an older file to the current format, after a backup."""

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

    if found is not None:
        _back_up(path, path.with_name(f"{path.name}.format-{found}.bak"))
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(settings, "head")


def _back_up(path: Path, backup: Path) -> None:
    """From a second connection: backup() never ends on one that is itself writing."""
    partial = backup.with_suffix(".partial")  # The caller's lock keeps other copies away from it.
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(partial)) as new:
            new.execute("PRAGMA journal_mode = OFF")
            old.backup(new)
        partial.replace(backup)
    except (sqlite3.Error, OSError) as error:
        cause = f"needs an upgrade, but could not be backed up first ({error})"
        raise UnavailableError(path, cause, f"Make room for {backup.name!r}.") from None
