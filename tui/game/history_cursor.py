"""Looking through past games: a place in the filtered history, and what a review may show."""

from contextlib import suppress

from engine.errors import NotationError, RuleError
from engine.review.comments import Judgement
from engine.rules.game import Rules, Side, State, canonical_form
from engine.wording import sentence
from storage.errors import DatabaseError
from storage.rows import Entry, Game, is_online
from storage.search import EVERY_GAME, NO_GAME, Finder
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
        self._history, self._finder = session.store.history, Finder(session.store.database)
        self.has_names = any(session.preferences.names())
        self.filter = EVERY_GAME
        self.refusal = ""
        """What is wrong with the words of the search, if anything."""
        self.index = 0
        self.count = 0
        self.error: DatabaseError | None = None
        self._pages: dict[int, list[Entry]] = {}
        self._judged: dict[str, Judgement | None] = {}
        if start:
            with suppress(DatabaseError):  # `reload` notes it.
                self.index = self._history.place_of(start)
        self.reload()

    @property
    def current(self) -> Entry | None:
        return next(iter(self.entries(self.index, 1)), None)

    def reload(self) -> None:
        self._pages.clear()
        self._judged.clear()
        try:
            self.count, self.error = self._history.count(self.filter), None
        except DatabaseError as error:
            self.count, self.error = 0, error
        self.move(0)

    def prepare_to_search(self) -> None:
        """Read the history's names now, so that the first key does not wait for that."""
        with suppress(DatabaseError, NotationError):
            self._finder.typed("a")

    def search(self, line: str) -> None:
        """Narrow the list to the games that these words mean. A wrong word leaves none."""
        try:
            self.filter, self.refusal = self._finder.typed(line), ""
        except (NotationError, DatabaseError) as error:
            self.filter, self.refusal = NO_GAME, sentence(error)
        self.index = 0
        self.reload()

    def slips(self, game: Game, side: Side) -> int | None:
        """Count one side's mistakes in a game, or return None if it has not been judged."""
        if game.match.person or not game.match.result:
            return game.slips
        if game.id not in self._judged:
            with suppress(DatabaseError):
                self._judged[game.id] = self._session.store.judgements.load(game)
        judgement = self._judged.get(game.id)
        return len(judgement.slips(side)) if judgement else None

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


class Spoilers:
    """A watch for reviews that give away an unfinished game.

    Any review can be steered to the position of such a game, and then counts as help in it.
    """

    def __init__(self, session: Session, board: Rules) -> None:
        self._session, self._at_stake = session, dict[str, list[Game]]()
        with suppress(DatabaseError):
            for game in session.store.history.at_stake(board):
                self._at_stake.setdefault(canonical_form(game.match.position), []).append(game)

    def notice(self, shown: State) -> bool:
        """Mark the unfinished games at this position as helped. Return whether there were any."""
        same = self._at_stake.pop(canonical_form(shown), []) if self._at_stake else []
        for game in same:
            with suppress(DatabaseError):
                take_help_in(self._session, game)
        return bool(same)
