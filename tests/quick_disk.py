"""Importing this keeps SQLite from waiting for the disk, which matters only if the power fails."""

import sqlite3
from contextlib import suppress

from sqlalchemy import Engine, event


@event.listens_for(Engine, "connect")
def _do_not_sync(connection, _):
    with suppress(sqlite3.DatabaseError):  # The game will find out what is wrong with the file.
        connection.execute("PRAGMA busy_timeout = 0")
        connection.execute("PRAGMA synchronous = OFF")
