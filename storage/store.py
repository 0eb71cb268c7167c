"""The one object through which the rest of the program reaches what is stored."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO

from storage.attempts import Attempts
from storage.database import Database
from storage.history import History
from storage.judgements import Judgements
from storage.mistakes import Mistakes
from storage.owner import THIS_COPY
from storage.players import Players
from storage.resets import Resets
from storage.saving import Draft, Unsaved, save_all
from storage.set_aside import SetAside
from storage.settings import Settings
from storage.statistics import Statistics, load_statistics
from storage.totals import Totals, count_totals

if TYPE_CHECKING:  # Play needs neither, so they are imported on demand.
    from storage.transfer.exporting import Exported
    from storage.transfer.importing import Imported


class Store:
    """Every call may raise a DatabaseError. Threads may share it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.path = database.path
        self.history = History(database)
        self.judgements = Judgements(database)
        self.mistakes = Mistakes(database)
        self.attempts = Attempts(database)
        self.players = Players(database)
        self.resets = Resets(database)
        self.settings = Settings(database)
        self.set_aside = SetAside(database)

    @classmethod
    def at(cls, path: Path) -> "Store":
        return cls(Database(path))

    def with_busy_timeout(self, seconds: float) -> "Store":
        """The same store, for a caller that waits this long for another program's lock."""
        return Store(self._database.with_busy_timeout(seconds))

    def save(self, work: Iterable[Unsaved]) -> dict[str, Draft]:
        """Commit all or none. Returns each draft as it is now stored, by the id it came with."""
        with self._database.writing() as connection:
            return save_all(connection, work, THIS_COPY)

    def totals(self) -> Totals:
        with self._database.reading() as connection:
            return count_totals(connection)

    def statistics(self, name: str | None = None) -> Statistics:
        return load_statistics(self._database, name)

    def export_games(self, file: TextIO) -> "Exported":
        from storage.transfer.exporting import export_games

        return export_games(self.history, file)

    def import_games(
        self,
        file: BinaryIO,
        encoding: str | None = None,
        on_progress: Callable[[float], None] = lambda share: None,
    ) -> "Imported":
        from storage.transfer.importing import import_games

        return import_games(self._database, file, encoding, on_progress)
