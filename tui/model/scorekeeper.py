"""Keeps games, options and totals in the database, and never lets its troubles stop play."""

from collections.abc import Callable
from pathlib import Path

from storage import history
from storage.database import Database
from storage.errors import DatabaseError, StorageError, UnavailableError
from storage.rows import Game, spell_moves
from storage.saving import Draft, Outbox, recover
from storage.settings import load_settings, save_settings
from storage.totals import Totals, load_totals

# Seconds to wait for a lock. Another copy's commit takes milliseconds, so a long wait is no use.
PATIENCE_AT_START = 1.5
PATIENCE_AT_EXIT = 0.5
PATIENCE_IN_PLAY = 0.2
PATIENCE_IN_TROUBLE = 0.01


class Scorekeeper:
    """Raises UnusableError at the start for a file that must be left alone."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.totals = Totals()
        self.settings: dict[str, str] = {}
        self.interrupted: Game | None = None
        self.latest: Game | None = None
        self.trouble: DatabaseError | None = None
        """Why games are not being saved, while that lasts."""
        self._outbox = Outbox(database)
        self._unsaved_settings: dict[str, str] = {}
        self._has_read = self._has_recovered = self._totals_are_stale = False

        database.patience = PATIENCE_AT_START
        try:
            self._synchronise()
            # Only now, since a game that is still set aside may be further on than it looks.
            self.interrupted = history.interrupted(database)
            self.latest = next(iter(history.page(database, 0, 1)), None)
        except UnavailableError as error:
            self._note(error)
        else:
            self._note(None)

    def save(self, draft: Draft) -> None:
        """Commit a game that has changed, before the change is shown."""
        if result := draft.match.result:
            self.totals[draft.match.person, result] += 1
            self._totals_are_stale = True
        self._outbox.put(draft)
        self.catch_up()

    def is_waiting(self, draft: Draft) -> bool:
        return draft in self._outbox.waiting

    def remember(self, changes: dict[str, str]) -> None:
        self._unsaved_settings |= changes
        self.catch_up()

    def amend(self, change: Callable[[Database], object]) -> None:
        """Change the history, after the games that are waiting have joined it. This one raises."""
        self._synchronise()
        recover(self.database)
        change(self.database)
        self._totals_are_stale = True
        self.catch_up()

    def catch_up(self) -> None:
        """Write whatever is waiting, and note whether that worked."""
        try:
            self._synchronise()
        except DatabaseError as error:
            self._note(error)
        else:
            self._note(None)

    def close(self) -> Path | None:
        """A last try at saving. Gives the file in which games were set aside, if they had to be."""
        if self.trouble or self._outbox.waiting:
            self.database.patience = PATIENCE_AT_EXIT
            self.catch_up()
        if not self._outbox.waiting:
            return None
        if path := self._outbox.set_aside():
            return path
        games = "; ".join(spell_moves(draft.match) for draft in self._outbox.waiting)
        raise StorageError(f"{self.trouble} These games could not be saved anywhere: {games}")

    def _synchronise(self) -> None:
        database = self.database
        if not self._has_read:  # Reading comes first: a read-only file has these to show.
            self.settings = load_settings(database)
            self.totals += load_totals(database)
            self._has_read = True
        self._outbox.flush()
        if self._unsaved_settings:
            save_settings(database, self._unsaved_settings)
            self._unsaved_settings = {}
        if not self._has_recovered:
            self._totals_are_stale |= recover(database)
            self._has_recovered = True
        if self._totals_are_stale:
            self.totals = load_totals(database)
            self._totals_are_stale = False

    def _note(self, trouble: DatabaseError | None) -> None:
        self.trouble = trouble
        self.database.patience = PATIENCE_IN_TROUBLE if trouble else PATIENCE_IN_PLAY
