"""Looking through past games: the list with its search, and the games that are still at stake."""

from contextlib import suppress

from engine.errors import NotationError, RuleError
from engine.rules.game import Rules, canonical_form
from engine.wording import sentence
from storage.errors import DatabaseError
from storage.history import EVERY_GAME, NO_GAME
from storage.rows import Entry, Game, is_online
from storage.search import Finder
from tui.game.records import take_help_in
from tui.game.reviewing import Review, would_give_away
from tui.game.session import Session

PAGE = 50


class HistoryCursor:
    """A place in the filtered list of past games, which is read a page at a time.

    If the database cannot be read, the list is empty, and `error` says why.
    """

    def __init__(self, session: Session, start: Game | None = None) -> None:
        self._session = session
        self.player = session.options.player
        self._history = session.store.history
        self._finder = Finder(session.store.database, self.player)
        self.filter, self._line = EVERY_GAME, ""
        self.refusal = ""
        """What is wrong with the words of the search, if anything."""
        self.index = 0
        self.count = 0
        self.error: DatabaseError | None = None
        self._pages: dict[int, list[Entry]] = {}
        if start:
            with suppress(DatabaseError):  # `reload` notes it.
                self.index = self._history.place_of(start)
        self.reload()

    @property
    def current(self) -> Entry | None:
        return next(iter(self.entries(self.index, 1)), None)

    def reload(self) -> None:
        self._pages.clear()
        try:
            self.count, self.error = self._history.count(self.filter), None
        except DatabaseError as error:
            self.count, self.error = 0, error
        self.move(0)

    def prepare_to_search(self) -> None:
        """Read the history's names now, so that the first key does not wait for that."""
        with suppress(DatabaseError, NotationError):
            self._finder.typed("a")

    def knows(self, word: str) -> bool:
        """Return whether a search may begin with this word."""
        with suppress(DatabaseError, NotationError):
            return bool(self._finder.typed(word))
        return False

    def search(self, line: str) -> None:
        """Narrow the list to the games that these words mean. A wrong word leaves none."""
        self._line, self.index = line, 0
        self._filter_by_the_line()

    def catch_up(self) -> None:
        """Read the list again. The cursor stays on its game, unless it was on the newest."""
        count = self.count
        self._finder = Finder(self._session.store.database, self.player)
        self._filter_by_the_line()
        if self.index and self.count > count:
            self.move(self.count - count)

    def _filter_by_the_line(self) -> None:
        try:
            self.filter = self._finder.typed(self._line) if self._line else EVERY_GAME
            self.refusal = ""
        except (NotationError, DatabaseError) as error:
            self.filter, self.refusal = NO_GAME, sentence(error)
        self.reload()

    def review(self, game: Game) -> Review:
        self._session.check_help()
        if is_online(game.id) and not game.match.result:
            raise RuleError("the review of an online game opens when it ends")
        if would_give_away(game.match):
            take_help_in(self._session, game)
        return Review(game)

    def turn(self, by: int) -> Review:
        """Move to the next game in that direction that can be reviewed, and return its review."""
        start = self.index
        while self.move(by):
            if isinstance(game := self.current, Game) and not would_give_away(game.match):
                return self.review(game)
        self.index = start
        raise RuleError(f"there is no {'older' if by > 0 else 'newer'} game")

    def move(self, by: int) -> bool:
        """Move by this many games, stopping at either end. Return whether the cursor moved."""
        before, self.index = self.index, max(0, min(self.index + by, self.count - 1))
        return self.index != before

    def entries(self, start: int, size: int) -> list[Entry]:
        pages = range(start // PAGE, (min(start + size, self.count) - 1) // PAGE + 1)
        return [game for page in pages for game in self._page(page)][start % PAGE :][:size]

    def _page(self, number: int) -> list[Entry]:
        if number not in self._pages:
            try:
                self._pages[number] = self._history.page(number * PAGE, PAGE, self.filter)
            except DatabaseError as error:
                self.error = error
        return self._pages.get(number, [])


def games_at_stake(session: Session, board: Rules) -> dict[Game, str]:
    """Return the unfinished games on a board that can still be rated, with their positions."""
    with suppress(DatabaseError):
        games = session.store.history.at_stake(board)
        return {game: canonical_form(game.match.position) for game in games}
    return {}
