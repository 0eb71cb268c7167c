"""The one object through which the rest of the program reaches what is stored."""

from collections.abc import Iterable
from pathlib import Path

from storage.attempts import Attempts
from storage.database import Database
from storage.erasing import Eraser
from storage.history import History
from storage.judgements import Judgements
from storage.mistakes import Mistakes
from storage.players import Players, Settings
from storage.resets import Resets
from storage.saving import Draft, Unsaved, save_all, this_copy
from storage.set_aside import SetAside
from storage.statistics import Statistics
from storage.totals import Totals, count_totals


class Store:
    """All the repositories of one database. Any call may raise a DatabaseError.

    Threads may share a store.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.path = database.path
        self.history = History(database)
        self.judgements = Judgements(database)
        self.mistakes = Mistakes(database)
        self.attempts = Attempts(database)
        self.players = Players(database)
        self.statistics = Statistics(database)
        self.resets = Resets(database)
        self.eraser = Eraser(database)
        self.settings = Settings(database)
        self.set_aside = SetAside(database)

    @classmethod
    def at(cls, path: Path) -> "Store":
        return cls(Database(path))

    def with_busy_timeout(self, seconds: float) -> "Store":
        """Return a view of this store that waits this long for another program's lock."""
        return Store(self.database.with_busy_timeout(seconds))

    def save(self, work: Iterable[Unsaved]) -> dict[str, Draft]:
        """Commit all the work or none of it.

        Return each draft as stored, by the id it came with.
        """
        with self.database.writing() as connection:
            return save_all(connection, work, this_copy())

    def totals(self) -> Totals:
        with self.database.reading() as connection:
            return count_totals(connection)
