"""Keeps games and options in the store, and never lets its troubles stop play."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.opponents.ladder import Played, outcome_of
from engine.rules.match import Match
from storage.errors import DatabaseError, StorageError, UnusableError
from storage.rows import Entry, Game, spell_moves
from storage.saving import Draft
from storage.store import Store
from storage.totals import Totals

# Seconds to wait for a lock. Another copy's commit takes milliseconds, so a long wait is no use.
BUSY_TIMEOUT_AT_START = 1.5
BUSY_TIMEOUT_IN_PLAY = 0.2
BUSY_TIMEOUT_IN_TROUBLE = 0.01
BUSY_TIMEOUT_AT_EXIT = 0.5


class LastRun(NamedTuple):
    """What earlier runs left behind."""

    interrupted: list[Entry]
    latest: Entry | None
    complaints: list[str]


class Scorekeeper:
    """The one owner of the drafts. Raises UnusableError at the start for a file to leave alone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.settings: dict[str, str] = {}
        self.names: list[str] = []
        self.last_run: LastRun | None = None
        """None until the store could be read, and what was set aside could be taken in."""
        self.trouble: DatabaseError | None = None
        """Why games are not being saved, while that lasts."""
        self._counted = Totals()
        self._in_play: Draft | None = None
        self._waiting: dict[str, Draft] = {}
        self._waiting_settings: dict[str, str] = {}

        self._attempt(self._synchronise, BUSY_TIMEOUT_AT_START)
        if isinstance(self.trouble, UnusableError):
            raise self.trouble

    @property
    def game(self) -> Game | None:
        """The game in play, once it has been recorded."""
        return self._in_play.game if self._in_play else None

    @property
    def totals(self) -> Totals:
        """The latest count of the stored games, and those that wait to join them."""
        return self._counted.plus(draft.match for draft in self._waiting.values())

    def recent(self, player: str, board: str) -> list[Played]:
        """One player's latest finished games against the computer, as far as they can be read."""
        recent = [
            Played(match.opponent.name, outcome_of(match.result, match.person), match.assisted)
            for match in (draft.match for draft in reversed(self._waiting.values()))
            if match.result
            and match.person
            and (match.people[0], match.board.name) == (player, board)
        ]
        with suppress(DatabaseError):
            recent += self._store.with_busy_timeout(self._busy_timeout).history.recent(
                player, board
            )
        return recent

    def resume(self, game: Game) -> None:
        self._in_play = Draft.resuming(game)

    def record(self, match: Match) -> None:
        """Commit the game in play as it now stands, before the change is shown."""
        if self._in_play:
            self._put(replace(self._in_play, match=match))
        elif match.opening is not None:  # A game's time is that of a person's first move.
            self._put(Draft.new(match))

    def leave(self) -> None:
        """The person goes on to another game."""
        if self._in_play and not self._in_play.match.result:
            self._put(replace(self._in_play, left=True))
        self.forget()

    def rename(self, old: str, new: str) -> None:
        self.amend(lambda store: store.players.rename(old, new))
        if draft := self._in_play:
            self._in_play = replace(draft, match=draft.match.renamed(old, new))

    def forget(self) -> None:
        """The game in play was deleted."""
        self._in_play = None

    def remember(self, changes: dict[str, str]) -> None:
        self._waiting_settings |= changes
        self._attempt(self._write)

    def amend(self, change: Callable[[Store], object]) -> None:
        """Change the history, after the games that are waiting have joined it. This one raises."""
        store = self._store.with_busy_timeout(BUSY_TIMEOUT_AT_EXIT)
        self._write(store)
        store.set_aside.take_in()
        change(store)
        self.catch_up()

    def catch_up(self) -> None:
        """Write whatever is waiting, and count again, since other programs write too."""
        self._attempt(self._synchronise)

    def close(self) -> Path | None:
        """A last try at saving. Gives the file in which games were set aside, if they had to be."""
        self._attempt(self._write, BUSY_TIMEOUT_AT_EXIT)
        if not self._waiting:
            return None
        if path := self._store.set_aside.keep(self._waiting.values()):
            return path
        games = "; ".join(spell_moves(draft.match) for draft in self._waiting.values())
        raise StorageError(f"{self.trouble} These games could not be saved anywhere: {games}")

    def _put(self, draft: Draft) -> None:
        self._in_play = self._waiting[draft.id] = draft
        self._attempt(self._write if self.last_run else self._synchronise)

    @property
    def _busy_timeout(self) -> float:
        return BUSY_TIMEOUT_IN_TROUBLE if self.trouble else BUSY_TIMEOUT_IN_PLAY

    def _attempt(self, work: Callable[[Store], None], busy_timeout: float | None = None) -> None:
        try:
            work(self._store.with_busy_timeout(busy_timeout or self._busy_timeout))
        except DatabaseError as error:
            self.trouble = error
        else:
            self.trouble = None

    def _synchronise(self, store: Store) -> None:
        # Reading comes first: a read-only file has these to show.
        self.settings = self.settings or store.settings.load()
        self.names, self._counted = store.players.names(), store.totals()
        self._write(store)
        if self.last_run is None:
            # A game that is still set aside may be further on than its stored copy.
            complaints = []
            if store.set_aside.files():
                complaints, self._counted = store.set_aside.take_in(), store.totals()
            latest = next(iter(store.history.page(0, 1)), None)
            self.last_run = LastRun(store.history.interrupted(), latest, complaints)

    def _write(self, store: Store) -> None:
        if self._waiting:
            saved = store.save(self._waiting.values())
            self._counted, self._waiting = self.totals, {}
            if self._in_play:
                self._in_play = saved.get(self._in_play.id, self._in_play)
        if self._waiting_settings:
            store.settings.save(self._waiting_settings)
            self._waiting_settings = {}
