"""Opening the database for a command."""

from argparse import Namespace
from contextlib import suppress

from storage.database import Database
from storage.errors import UnavailableError
from storage.files import database_path
from storage.saving import recover


def open_database(arguments: Namespace) -> Database:
    database = Database(database_path(arguments.db))
    with suppress(UnavailableError):  # A read-only file can still be read.
        recover(database)
    return database
