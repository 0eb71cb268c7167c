"""Saving what play produces, beside other copies of the program."""

import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from engine.rules.game import Rules
from engine.rules.match import Match, Seat
from storage.attempts import Attempt, save_attempt
from storage.players import Setting, enrol, save_setting
from storage.rows import Game, columns_of, new_id, seats_of, spell_moves
from storage.schema import current_season, games, players

CLOCK_SLACK = 1.0
"""The number of seconds by which the system may round a process's starting time."""


def this_copy() -> str:
    """Return the text that marks this process's unfinished games as its own."""
    return _mark_of(os.getpid())


@cache
def _mark_of(process: int) -> str:
    # The number alone would not do, since the system gives it to other processes later.
    return f"{process} {time.time():.3f}"


def is_another_running_copy(owner: str | None) -> bool:
    if owner in (None, this_copy()):
        return False
    import psutil  # Only a resumed game gets this far, so the start-up does not pay for it.

    try:
        pid, moment = str(owner).split()
        process = psutil.Process(int(pid))
        is_the_same = process.create_time() <= float(moment) + CLOCK_SLACK
        return is_the_same and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, ValueError):
        return False


@dataclass(frozen=True)
class Draft:
    """A game that this copy of the program is playing."""

    id: str
    started_at: datetime
    match: Match
    saved_moves: str | None = None
    """The moves as this copy last saw them in the database. None before the first save."""
    left: bool = False
    """Whether the person went on to another game, so that this one is not resumed."""

    @classmethod
    def new(cls, match: Match) -> "Draft":
        return cls(new_id(), datetime.now(UTC).replace(microsecond=0), match)

    @classmethod
    def resuming(cls, game: Game) -> "Draft":
        return cls(game.id, game.started_at, game.match, spell_moves(game.match))

    def renamed(self, new_names: Mapping[str, str]) -> "Draft":
        return replace(self, match=self.match.renamed(new_names))

    @property
    def game(self) -> Game:
        return Game(self.id, self.started_at, self.match)


Unsaved = Draft | Attempt | Setting
"""All the kinds of work that wait in one list while the database cannot be written."""


def save_all(
    connection: Connection, work: Iterable[Unsaved], owner: str | None
) -> dict[str, Draft]:
    saved = {}
    for each in work:
        match each:
            case Draft():
                saved[each.id] = _save_draft(connection, each, owner)
            case Attempt():
                save_attempt(connection, each)
            case Setting():
                save_setting(connection, each)
    return saved


def _save_draft(connection: Connection, draft: Draft, owner: str | None) -> Draft:
    """Write a draft without touching another copy's moves, and return it as it is now stored."""
    this_game = games.c.id == draft.id
    stored = connection.execute(select(games).where(this_game)).first()
    saved = replace(draft, saved_moves=spell_moves(draft.match))
    is_ours = stored is not None and _is_ours(stored, draft)
    if stored is not None and is_ours:  # Another copy may have reviewed it meanwhile.
        match = draft.match.with_help() if stored.assisted else draft.match
        forfeited = match.forfeited or (stored.rated is not None and stored.result is None)
        saved = replace(saved, match=replace(match, forfeited=forfeited))
    match = saved.match
    if not match.has_begun and not (
        match.forfeited or match.result
    ):  # With no move by a person, it is nobody's.
        if is_ours:
            connection.execute(delete(games).where(this_game))
        return replace(draft, id=new_id(), saved_moves=None)

    has_not_moved = saved.saved_moves == draft.saved_moves and not match.resigned
    if stored is None and has_not_moved and draft.left:
        return saved  # It was deleted elsewhere, and leaving it is no reason to bring it back.
    if stored is not None and not is_ours:
        is_the_same = (stored.moves, stored.resigned) == (saved.saved_moves, match.resigned)
        if has_not_moved or is_the_same or stored.online:
            return saved  # It is another copy's, and we have nothing to add.
        saved, stored = replace(saved, id=new_id()), None  # Ours becomes a second game.

    resumable = not match.result and not draft.left
    values: dict[str, Any] = columns_of(saved.game) | {
        "resumable": resumable,
        "owner": owner if resumable else None,
    }
    seats = seats_of(match)
    if stored is None:
        values |= {column: enrol(connection, seat) for column, seat in seats.items()}
    elif stored.online:
        values |= _claimed_seat(connection, stored, seats)
    if (match.result or match.rated) and not (
        stored and stored.ended and stored.rated == match.rated
    ):
        values["ended"] = after_every_other(
            stored.player if stored else values["player"], match.board
        )
    if stored is None or match.result or "ended" in values:
        values |= {"season": current_season, "rival_season": current_season}
    connection.execute((update(games).where(this_game) if stored else insert(games)).values(values))
    return saved


def _is_ours(stored: Row[*tuple[Any, ...]], draft: Draft) -> bool:
    """Return whether a draft may overwrite the stored game.

    Both ends of an online game may write it to one file, and a move may cross a resignation.
    """
    if stored.online:
        is_behind = stored.result and not draft.match.result
        return not is_behind and f"{spell_moves(draft.match)} ".startswith(f"{stored.moves} ")
    is_as_we_left_it = stored.moves == draft.saved_moves and stored.resigned <= draft.match.resigned
    return is_as_we_left_it and not is_another_running_copy(stored.owner)


def _claimed_seat(
    connection: Connection, stored: Row[*tuple[Any, ...]], seats: dict[str, Seat]
) -> dict[str, int]:
    """Return the guests' seats in a stored online game that our players take over, by column.

    When two players of one computer meet online, each is at first stored as the other's guest.
    """
    ids = {
        column: enrol(connection, seat) for column, seat in seats.items() if seat.kind == "player"
    }
    guests = set(connection.scalars(select(players.c.id).where(players.c.folded_name.is_(None))))
    sitting = {"player": stored.player, "rival": stored.rival}
    return {
        column: player
        for column, player in ids.items()
        if sitting[column] in guests and player not in sitting.values()
    }


def after_every_other(player: int | ColumnElement[int], board: Rules) -> ColumnElement[int]:
    """Return the SQL for the end time of a game that ends now.

    It is later than the player's other games on this board, even if the clock was set wrong.
    """
    earlier = games.alias()
    theirs = (earlier.c.player == player) & (earlier.c.board == board.name)
    latest = select(func.coalesce(func.max(earlier.c.ended), 0)).where(theirs).scalar_subquery()
    return func.max(time.time_ns() // 1_000_000, latest + 1)
