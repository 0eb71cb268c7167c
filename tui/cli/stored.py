"""Opening the store for a command."""

from argparse import Namespace
from contextlib import suppress

from engine.errors import quoted
from engine.rules.names import meant_name, parse_name
from storage.errors import UnavailableError
from storage.files import database_path
from storage.store import Store
from tui.console.parser import UsageError, complain
from tui.wording.narration import a_few


def open_store(arguments: Namespace) -> Store:
    store = Store.at(database_path(arguments.db))
    with suppress(UnavailableError):  # A read-only file can still be read.
        for complaint in store.set_aside.take_in():
            complain(complaint)
    return store


def named_player(store: Store, arguments: Namespace) -> str | None:
    """Return the player that --player names, ignoring case, or None for everyone."""
    if not arguments.player:
        return None if arguments.player is None else ""
    names = store.players.names()
    if (name := meant_name(parse_name(arguments.player), names)) in ("", *names):
        return name
    known = f"the players are {a_few(names)}" if names else "nobody has given a name yet"
    raise UsageError(f"there is no player {quoted(arguments.player)}; {known}")
