"""A place in the filtered history, which the list and the review both move through."""

from contextlib import suppress

from storage import history
from storage.database import Database
from storage.errors import DatabaseError
from storage.rows import Game

PAGE = 50


class HistoryCursor:
    """Reads a page at a time. If the database cannot be read, it is empty, and `error` says why."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.filter = history.EVERY_GAME
        self.index = 0
        self.count = 0
        self.error: DatabaseError | None = None
        self._pages: dict[int, list[Game]] = {}
        self.reload()

    @property
    def current(self) -> Game | None:
        return next(iter(self.games(self.index, 1)), None)

    def reload(self) -> None:
        self._pages.clear()
        try:
            self.count, self.error = history.count(self.database, self.filter), None
        except DatabaseError as error:
            self.count, self.error = 0, error
        self.move(0)

    def filter_by(self, only: history.Filter) -> None:
        self.filter, self.index = only, 0
        self.reload()

    def turn_to(self, game: Game) -> None:
        with suppress(DatabaseError):  # `reload` has noted it.
            self.index = history.place_of(self.database, game)

    def move(self, by: int) -> bool:
        """Stops at either end. Says whether it moved."""
        before, self.index = self.index, max(0, min(self.index + by, self.count - 1))
        return self.index != before

    def games(self, start: int, size: int) -> list[Game]:
        pages = range(start // PAGE, (min(start + size, self.count) - 1) // PAGE + 1)
        return [game for page in pages for game in self._page(page)][start % PAGE :][:size]

    def _page(self, number: int) -> list[Game]:
        if number not in self._pages:
            try:
                self._pages[number] = history.page(self.database, number * PAGE, PAGE, self.filter)
            except DatabaseError as error:
                self.error = error
        return self._pages.get(number, [])
