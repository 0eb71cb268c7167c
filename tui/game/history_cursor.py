"""Looking through past games: a place in the filtered history, and what a review may show."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from engine.errors import RuleError
from engine.rules.game import Rules, State, canonical_form
from storage.errors import DatabaseError
from storage.history import EVERY_GAME, Status
from storage.rows import Entry, Game, is_online
from tui.game.options import cycled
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
        self._history, self._names = session.store.history, session.preferences.names()
        self.has_names = any(self._names)
        self.filter = EVERY_GAME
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

    def next_filter(self, field: str) -> None:
        """Set one field of the filter to its next value, or clear it after the last."""
        values: Sequence[str] = self._names if field == "player" else get_args(Status)
        if field in ("opponent", "board"):
            with suppress(DatabaseError):  # `reload` notes it.
                values = self._history.choices("board" if field == "board" else "opponent")
        value: Any = cycled([None, *values], getattr(self.filter, field))
        self.filter, self.index = self.filter._replace(**{field: value}), 0
        self.reload()

    def check_review(self, game: Game) -> None:
        self._session.check_help()
        if is_online(game.id) and not game.match.result:
            raise RuleError("the review of an online game opens when it ends")

    def review(self, game: Game) -> Review:
        self.check_review(game)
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
