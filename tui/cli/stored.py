"""Opening the store for a command."""

from argparse import Namespace
from contextlib import suppress

from storage.errors import UnavailableError
from storage.files import database_path
from storage.store import Store
from tui.cli.parser import complain


def open_store(arguments: Namespace) -> Store:
    store = Store.at(database_path(arguments.db))
    with suppress(UnavailableError):  # A read-only file can still be read.
        for complaint in store.set_aside.take_in():
            complain(complaint)
    return store
