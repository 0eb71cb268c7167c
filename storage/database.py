"""One database file: checking that it is ours and sound, migrating it, and transactions on it.

It keeps SQLite's rollback journal rather than WAL, so that a copy of the one file is a whole
backup, and a read-only folder can still be read.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from storage.errors import DatabaseError, UnavailableError, UnusableError
from storage.files import SQLITE_MAGIC, first_bytes

APPLICATION_ID = b"CATS"
"""Marks the file as ours, in the four bytes of its header that SQLite keeps for that."""
MIGRATIONS = Path(__file__).with_name("migrations")
USE_ANOTHER = "It was left as it is. Move it away, or name another file with --db."


class Database:
    """Nothing is opened until it is needed, and no connection outlives its transaction.

    So a file that was locked, read-only, full or deleted is simply tried afresh the next time.
    """

    def __init__(self, path: Path, patience: float = 10.0, migrations: Path = MIGRATIONS) -> None:
        self.path = path
        self.patience = patience
        """Seconds to wait for another program's lock."""
        self._migrations = migrations
        self._formats = sorted(file.name[:4] for file in migrations.glob("versions/[0-9]*.py"))
        self._checked = False
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            poolclass=NullPool,
            # The driver's own transactions begin too late to be safe, so BEGIN is sent by hand.
            connect_args={"isolation_level": None},
        )

    def reading(self) -> AbstractContextManager[Connection]:
        return self._on_current_format("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """Commits at the end of the block, or changes nothing."""
        return self._on_current_format("BEGIN IMMEDIATE")

    def damaged(self, detail: str) -> UnusableError:
        advice = "It was left as it is. Restore a backup, or move it away to start afresh."
        return UnusableError(self.path, f"is damaged ({detail})", advice)

    @contextmanager
    def _on_current_format(self, begin: str) -> Iterator[Connection]:
        try:
            if not self._checked or not os.path.exists(self.path):
                self._check()
            with self._transaction(begin) as connection:
                if self._format_of(connection) == self._formats[-1]:
                    yield connection
                    return
            self._migrate()
            with self._transaction(begin) as connection:
                yield connection
        except DBAPIError as error:
            raise self._explain(error.orig) from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(self.patience * 1000)}")
            connection.exec_driver_sql(begin)
            yield connection

    def _check(self) -> None:
        """Refuse a foreign or damaged file before anything is written to it."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and not self.path.is_file():
                raise UnusableError(self.path, "is not a file", "Name a file with --db.")
            # Read without SQLite, which would tidy away another program's write-ahead log.
            header = first_bytes(self.path, 72) if self.path.exists() else b""
        except OSError as error:
            cause = f"cannot be opened ({error.strerror})"
            raise UnavailableError(self.path, cause, "Check its folder, or use --db.") from None
        if header and not header.startswith(SQLITE_MAGIC):
            raise UnusableError(self.path, "is not a Cat's Game database", USE_ANOTHER)
        if header and header[68:] != APPLICATION_ID:
            raise self._foreign()
        with self._transaction("BEGIN") as connection:
            self._format_of(connection)
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self.damaged("it fails SQLite's own check")
        self._checked = True

    def _format_of(self, connection: Connection) -> str | None:
        """The file's revision, or None if it is new."""
        owner = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
        if not owner and not connection.exec_driver_sql("PRAGMA schema_version").scalar():
            return None
        if owner != int.from_bytes(APPLICATION_ID):
            raise self._foreign()
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if revision is None:
            raise self.damaged("it does not say what format it has")
        if revision not in self._formats:
            advice = "It was left as it is. Upgrade Cat's Game, or name another file with --db."
            raise UnusableError(self.path, "is from a newer version of Cat's Game", advice)
        return str(revision)

    def _migrate(self) -> None:
        # Alembic is slow to import, so only a file that is behind pays for it.
        from alembic import command, config

        with self._transaction("BEGIN IMMEDIATE") as connection:
            revision = self._format_of(connection)
            if revision == self._formats[-1]:
                return  # Another copy got here first.
            if revision is not None:
                self._back_up(self.path.with_name(f"{self.path.name}.format-{revision}.bak"))
            connection.exec_driver_sql(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(self._migrations).replace("%", "%%"))
            command.upgrade(settings, "head")

    def _back_up(self, copy: Path) -> None:
        """From a second connection: backup() never ends on one that is itself writing."""
        try:
            with closing(sqlite3.connect(self.path)) as old, closing(sqlite3.connect(copy)) as new:
                old.backup(new)
        except sqlite3.Error as error:
            cause = f"needs an upgrade, but could not be backed up first ({error})"
            raise UnavailableError(self.path, cause, f"Make room for {copy.name!r}.") from None

    def _foreign(self) -> UnusableError:
        return UnusableError(self.path, "is another program's database", USE_ANOTHER)

    def _explain(self, error: BaseException | None) -> DatabaseError:
        match getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]:
            case "BUSY" | "LOCKED":
                cause, advice = "is locked by another program", "Close that, and try again."
            case "READONLY" | "PERM":
                cause, advice = "is read-only", "Allow writing to it and to its folder."
            case "CANTOPEN":
                cause, advice = "cannot be opened", "Allow writing to it and to its folder."
            case "FULL":
                cause, advice = "is on a full disk", "Make some room, and try again."
            case "IOERR":
                cause, advice = "is on a disk that is full or failing", "Check the disk."
            case _:
                return self.damaged(str(error))
        return UnavailableError(self.path, cause, advice)
