"""One database file: checking that it is ours and sound, migrating it, and transactions on it.

It keeps SQLite's rollback journal rather than WAL, so that a copy of the one file is a whole
backup, and a read-only folder can still be read.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from weakref import finalize

from sqlalchemy import URL, Connection, NullPool, create_engine, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DBAPIError

from storage import errors
from storage.formats import (
    APPLICATION_ID,
    MIGRATIONS,
    back_up,
    check_header,
    check_sqlite,
    formats_in,
    upgrade,
)


class Database:
    """A database file, opened only when needed. No connection outlives its piece of work.

    So a file that was locked, read-only, full or deleted is simply tried afresh the next time.
    """

    def __init__(self, path: Path, migrations: Path = MIGRATIONS) -> None:
        self.path = path
        self._busy_timeout = 10.0
        self._migrations = migrations
        self._formats = formats_in(migrations)
        self._checked = Event()
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            poolclass=NullPool,
            # The driver's own transactions begin too late to be safe, so BEGIN is sent by hand.
            connect_args={"isolation_level": None},
        )
        event.listen(self._engine, "connect", _forgive_bad_text)

    def with_busy_timeout(self, seconds: float) -> "Database":
        """Return a view of this database that waits this long for another program's lock."""
        view = copy(self)
        view._busy_timeout = seconds
        return view

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._read_transaction())
            except errors.CannotUpgradeError:
                connection = stack.enter_context(self._stand_in()._read_transaction())
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Open a write transaction, which commits at the end of the block or changes nothing."""
        with self.connected() as connection:
            self.begin_writing(connection)
            yield connection
            connection.commit()

    @contextmanager
    def connected(self, may_write: bool = True) -> Iterator[Connection]:
        """Open a connection that holds no lock yet. Whatever it does not commit is rolled back.

        The first that may write checks every page. A reader meets any damage that concerns it.
        """
        is_checked = self._checked.is_set() and os.path.exists(self.path)
        if not is_checked:
            check_sqlite(self.path)
            check_header(self.path)
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {self._busy_timeout * 1000:.0f}")
                if may_write and not is_checked:
                    self._check_pages(connection)
                yield connection
        except DBAPIError as error:
            raise errors.explained(self.path, error.orig) from None

    def check(self) -> None:
        """Check the whole file now, so that the first write does not have to."""
        with self.connected():
            pass

    def begin_writing(self, connection: Connection) -> None:
        connection.exec_driver_sql("PRAGMA secure_delete = ON")  # This overwrites deleted text.
        # Two copies that both read and then write would otherwise refuse to wait for each other.
        self._begin(connection, "BEGIN IMMEDIATE")

    @contextmanager
    def _read_transaction(self) -> Iterator[Connection]:
        with self.connected(may_write=False) as connection:
            self._begin(connection, "BEGIN")
            yield connection

    def _stand_in(self) -> "Database":
        """Return a temporary copy to upgrade and read, for an older file that cannot be written."""
        return _copy_of(self.path, self.path.stat().st_mtime_ns, self._migrations)

    def _begin(self, connection: Connection, statement: str) -> None:
        """Begin a transaction on the current format, migrating first if the file is behind."""
        connection.exec_driver_sql(statement)
        found = self._format_of(connection)
        if found == self._formats[-1]:
            return
        connection.rollback()
        try:
            self._upgrade(connection)
        except errors.UnavailableError as error:
            if found is None or isinstance(error, errors.LockedError):
                raise
            raise errors.CannotUpgradeError(self.path, error.cause, error.advice) from None
        connection.exec_driver_sql(statement)

    def _upgrade(self, connection: Connection) -> None:
        try:
            self._check_pages(connection)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            found = self._format_of(connection)
            if found != self._formats[-1]:  # Another copy may have upgraded it meanwhile.
                upgrade(connection, self.path, found, self._migrations)
            connection.commit()
        except DBAPIError as error:
            raise errors.explained(self.path, error.orig) from None

    def _check_pages(self, connection: Connection) -> None:
        """Refuse a damaged file before anything is written to it. A bad value is not damage."""
        connection.exec_driver_sql("BEGIN")
        self._format_of(connection)
        connection.exec_driver_sql("PRAGMA ignore_check_constraints = ON")
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise errors.damaged(self.path, "it fails SQLite's own check")
        connection.exec_driver_sql("PRAGMA ignore_check_constraints = OFF")
        connection.rollback()
        self._checked.set()

    def _format_of(self, connection: Connection) -> str | None:
        """Return the file's revision, or None if it is new."""
        owner = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
        if not owner and not connection.exec_driver_sql("PRAGMA schema_version").scalar():
            return None
        if owner != APPLICATION_ID:
            raise errors.foreign(self.path)
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if revision is None:
            raise errors.damaged(self.path, "it does not say what format it has")
        if revision not in self._formats:
            advice = "It was left as it is. Upgrade Cat's Game, or name another file with --db."
            raise errors.UnusableError(self.path, "is from a newer version of Cat's Game", advice)
        return str(revision)


class Repository:
    """The base of the classes that each read and write one kind of record."""

    def __init__(self, database: Database) -> None:
        self._database = database


@lru_cache(maxsize=1)
def _copy_of(path: Path, modified: int, migrations: Path) -> Database:
    folder = TemporaryDirectory(prefix="catsgame-")
    database = Database(Path(folder.name, path.name), migrations)
    finalize(database, folder.cleanup)
    back_up(path, database.path)
    return database


def _forgive_bad_text(connection: DBAPIConnection, _: object) -> None:
    """Decode text leniently. By default, one value that is not UTF-8 fails the whole query."""
    connection.text_factory = lambda data: data.decode(errors="replace")
