"""Saving what play produces, beside other copies of the program."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select, update

from engine.rules.match import Match
from storage.players import Setting, enrol, save_setting
from storage.puzzles import Attempt, save_attempt
from storage.rows import Game, columns_of, is_online, new_id, spell_moves
from storage.schema import current_season, games

THIS_COPY = f"{os.getpid()} {time.time():.3f}"
"""The owner of our unfinished games: a process number, which may be used again, and a moment."""
CLOCK_SLACK = 1.0
"""Seconds by which the system may round a process's starting time."""


def is_another_running_copy(owner: str | None) -> bool:
    if owner in (None, THIS_COPY):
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
    """A game in the hands of this copy of the program."""

    id: str
    started_at: datetime
    match: Match
    saved_moves: str | None = None
    """The moves as this copy last saw them in the database. None before the first save."""
    left: bool = False
    """The person went on to another game, so this one is not resumed."""

    @classmethod
    def new(cls, match: Match) -> "Draft":
        return cls(new_id(), datetime.now(UTC).replace(microsecond=0), match)

    @classmethod
    def resuming(cls, game: Game) -> "Draft":
        return cls(game.id, game.started_at, game.match, spell_moves(game.match))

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
    """Write a draft without ever touching another copy's moves, and give it as it is now stored."""
    this_game = games.c.id == draft.id
    stored = connection.execute(select(games).where(this_game)).first()
    is_ours = (
        stored is not None
        and stored.moves == draft.saved_moves
        and (stored.resigned <= draft.match.resigned or is_online(draft.id))  # A move may cross it.
        and not is_another_running_copy(stored.owner)
    )
    if draft.match.opening is None:  # With no move by a person, it is nobody's game.
        if is_ours:
            connection.execute(delete(games).where(this_game))
        return replace(draft, id=new_id(), saved_moves=None)

    resumable = not draft.match.result and not draft.left
    values = columns_of(draft.match) | {
        "resumable": resumable,
        "owner": owner if resumable else None,
    }
    saved = replace(draft, saved_moves=spell_moves(draft.match))
    if stored is not None and is_ours:
        values["assisted"] |= stored.assisted
        del values["player"], values["rival"]  # Another copy may have renamed them.
        connection.execute(update(games).where(this_game).values(season=current_season), values)
        return saved

    has_not_moved = saved.saved_moves == draft.saved_moves and not draft.match.resigned
    if stored is None:
        if has_not_moved and draft.left:
            return saved  # It was deleted elsewhere, and leaving it is no reason to bring it back.
    elif has_not_moved or (stored.moves, stored.resigned) == (
        saved.saved_moves,
        draft.match.resigned,
    ):
        return saved  # It is another copy's, and we have nothing to add.
    else:
        saved = replace(saved, id=new_id())  # It is another copy's, so ours becomes a second game.
    values |= {seat: enrol(connection, str(values[seat])) for seat in ("player", "rival")}
    values |= {"id": saved.id, "started_at": saved.started_at}
    connection.execute(insert(games).values(season=current_season), values)
    return saved
