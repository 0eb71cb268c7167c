"""Keeps games, attempts and options in the store, and never lets its troubles stop play."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.opponents.rating import Played
from engine.rules.game import Rules
from engine.rules.match import Match
from storage.attempts import Attempt
from storage.errors import DatabaseError, StorageError, UnusableError
from storage.players import Remembered, Setting
from storage.rows import Entry, Game, is_online, spell_moves
from storage.saving import Draft, Unsaved
from storage.statistics import Career
from storage.store import Store
from storage.totals import Totals

# Seconds to wait for a lock. Another copy's commit takes milliseconds, so a long wait is no use.
BUSY_TIMEOUT_AT_START = 1.5
BUSY_TIMEOUT_IN_PLAY = 0.2
BUSY_TIMEOUT_IN_TROUBLE = 0.01
BUSY_TIMEOUT_FOR_A_CHANGE = 0.5


class LastRun(NamedTuple):
    """What earlier runs left behind."""

    interrupted: list[Entry]
    latest: Entry | None
    complaints: list[str]


class Scorekeeper:
    """Holds all the unsaved work. Raises UnusableError at the start for a file to leave alone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.settings = Remembered()
        """As they were at the start and were chosen since, whatever another copy chooses."""
        self.players: dict[int, str] = {}
        """The names of this computer's, by their ids."""
        self.renamed: dict[str, str] = {}
        """The new names that have been noticed, by the old ones, until the session takes them."""
        self.last_run: LastRun | None = None
        """None until the store could be read, and what was set aside could be taken in."""
        self.trouble: DatabaseError | None = None
        """Why nothing is being saved, while that lasts."""
        self._counted = Totals()
        self._careers: dict[tuple[str, Rules], tuple[Counter[Played], Career]] = {}
        """Each with the count of the games that it was read for."""
        self._in_play: Draft | None = None
        self._unsaved: dict[object, Unsaved] = {}
        """In order. Newer work replaces what waits under the same key."""

        self._try(self._synchronise, BUSY_TIMEOUT_AT_START)
        if isinstance(self.trouble, UnusableError):
            raise self.trouble

    @property
    def game(self) -> Game | None:
        """The game in play, once it has been recorded."""
        return self._in_play.game if self._in_play else None

    @property
    def names(self) -> list[str]:
        return [name for name in self.players.values() if name]

    @property
    def totals(self) -> Totals:
        """The latest count of the stored games, and those that wait to join them."""
        return self._counted.plus(self._unsaved_games)

    @property
    def _unsaved_games(self) -> list[Game]:
        return [work.game for work in self._unsaved.values() if isinstance(work, Draft)]

    def career(self, player: str, board: Rules) -> Career:
        """As far as the games can be read, and with those that wait to be saved."""
        counted = self._counted.of(player).rated(board)
        read_for, career = self._careers.get((player, board), (None, Career(board)))
        if not counted:
            career = Career(board)
        elif counted != read_for:
            with suppress(DatabaseError):
                career = self._impatient_store.statistics.career(player, board, counted)
                self._careers[player, board] = counted, career
        waiting = Totals().plus(self._unsaved_games).of(player).rated(board)
        return career.plus(tuple(waiting.elements()))

    def unnamed_has_played(self) -> bool:
        with suppress(DatabaseError):
            return self._impatient_store.players.unnamed_has_played()
        return True

    def resume(self, game: Game) -> None:
        """A game with a friend elsewhere never resumes by itself, so it is stored as left."""
        self._in_play = replace(Draft.resuming(game), left=is_online(game.id))

    def record(self, match: Match) -> None:
        """Commit the game in play as it now stands, before the change is shown."""
        if self._in_play:
            self._put(replace(self._in_play, match=match))
        elif match.opening is not None:  # A game's time is that of a person's first move.
            self._put(Draft.new(match))

    def keep_past_game(self, game: Game) -> None:
        """One with a friend elsewhere, other than the game in play."""
        self._unsaved[game.id] = Draft(game.id, game.started_at, game.match, left=True)
        self._try(self._write)

    def leave(self) -> None:
        """The person goes on to another game."""
        if self._in_play and not (self._in_play.match.result or self._in_play.left):
            self._put(replace(self._in_play, left=True))
        self.forget()

    def forget(self) -> None:
        """The game in play was deleted."""
        self._in_play = None

    def remember(self, changes: Iterable[Setting]) -> None:
        for change in changes:
            self._unsaved[change.name, change.player] = change
            self.settings[change.player or "", change.name] = change.value
        self._try(self._write)

    def keep_attempt(self, attempt: Attempt) -> None:
        self._unsaved[object()] = attempt
        self._try(self._write)

    def change_history(self, change: Callable[[Store], object]) -> None:
        """Save what is waiting, then make the change. Raises DatabaseError instead of retrying."""
        store = self._store.with_busy_timeout(BUSY_TIMEOUT_FOR_A_CHANGE)
        self._write(store)
        store.set_aside.take_in()
        self._read_players(store)
        change(store)
        self.catch_up()

    def catch_up(self) -> None:
        """Write whatever is waiting, and count again, since other programs write too."""
        self._try(self._synchronise)

    def close(self) -> Path | None:
        """Try once more to save. Returns the file in which work was set aside, if it had to be."""
        self._try(self._write, BUSY_TIMEOUT_IN_PLAY)
        if not self._unsaved:
            return None
        if path := self._store.set_aside.keep(self._unsaved.values()):
            return path
        games = "; ".join(spell_moves(game.match) for game in self._unsaved_games)
        lost = f"These games could not be saved anywhere: {games}"
        raise StorageError(f"{self.trouble} {lost if games else 'Nothing could be saved.'}")

    def _put(self, draft: Draft) -> None:
        self._in_play = self._unsaved[draft.id] = draft
        self._try(self._write if self.last_run else self._synchronise)

    @property
    def _busy_timeout(self) -> float:
        return BUSY_TIMEOUT_IN_TROUBLE if self.trouble else BUSY_TIMEOUT_IN_PLAY

    @property
    def _impatient_store(self) -> Store:
        return self._store.with_busy_timeout(self._busy_timeout)

    def _try(self, work: Callable[[Store], None], busy_timeout: float | None = None) -> None:
        try:
            work(self._store.with_busy_timeout(busy_timeout or self._busy_timeout))
        except DatabaseError as error:
            self.trouble = error
        else:
            self.trouble = None

    def _synchronise(self, store: Store) -> None:
        # Reading comes first: a read-only file has these to show.
        if self.last_run is None:
            self.settings = store.settings.load()
        self._read_players(store)
        self._counted = store.totals()
        self._write(store)
        if self.last_run is None:
            # A game that is still set aside may be further on than its stored copy.
            complaints = []
            if store.set_aside.files():
                complaints, self._counted = store.set_aside.take_in(), store.totals()
                self.settings, self.players = store.settings.load(), store.players.by_id()
            latest = next(iter(store.history.page(0, 1)), None)
            self.last_run = LastRun(store.history.interrupted(), latest, complaints)

    def _read_players(self, store: Store) -> None:
        """A player is known by their id, so a new name is noticed, whichever copy gave it."""
        known, self.players = self.players, store.players.by_id()
        renamed = {old: self.players.get(each, old) for each, old in known.items()}
        if renamed := {old: new for old, new in renamed.items() if old != new}:
            self.renamed |= renamed
            self.settings = store.settings.load()
            if self._in_play:
                self._in_play = self._in_play.renamed(renamed)
            for key, work in self._unsaved.items():
                self._unsaved[key] = work.renamed(renamed) if isinstance(work, Draft) else work

    def _write(self, store: Store) -> None:
        if self._unsaved:
            if any(
                isinstance(each, Draft) and each.saved_moves is None
                for each in self._unsaved.values()
            ):
                self._read_players(store)  # A new game must not bring back a name that has changed.
            saved = store.save(self._unsaved.values())
            self._counted, self._unsaved = self.totals, {}
            if self._in_play:
                self._in_play = saved.get(self._in_play.id, self._in_play)
