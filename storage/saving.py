"""Saving games as they are played, beside other copies and through any trouble with the file."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_state_path
from sqlalchemy import Connection, insert, select, update

from engine.rules.match import Match
from storage.database import Database
from storage.errors import StorageError
from storage.files import APP_NAME, written_whole
from storage.owner import THIS_COPY, is_another_running_copy
from storage.rows import Game, columns_of, new_id, read_match, spell_moves
from storage.schema import current_season, games, recovered


@dataclass(eq=False)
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


class Outbox:
    """Drafts wait here until they are committed. Those still waiting at exit are set aside."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.waiting: list[Draft] = []

    def put(self, draft: Draft) -> None:
        if draft not in self.waiting:
            self.waiting.append(draft)

    def flush(self) -> None:
        """Commit every waiting draft. On a StorageError, they all go on waiting."""
        if not self.waiting:
            return
        with self._database.writing() as connection:
            ids = [_save(connection, draft, THIS_COPY) for draft in self.waiting]
        for draft, saved_id in zip(self.waiting, ids, strict=True):
            draft.id, draft.saved_moves = saved_id, spell_moves(draft.match)
        self.waiting.clear()

    def set_aside(self) -> Path | None:
        """Write the waiting drafts to a file for `recover`. None if no folder will take it."""
        for folder, prefix in _places_aside(self._database):
            path = folder / f"{prefix}{new_id()}.json"
            with suppress(OSError, StorageError):
                folder.mkdir(parents=True, exist_ok=True)
                with written_whole(path) as file:
                    json.dump([_to_json(draft) for draft in self.waiting], file)
                return path
        return None


def recover(database: Database) -> bool:
    """Commit the games that earlier runs had to set aside, and say whether there were any."""
    found = False
    for folder, prefix in _places_aside(database):
        paths = []
        with suppress(OSError):
            paths = [path for path in folder.iterdir() if path.name.startswith(prefix)]
        for path in paths:
            found = True
            # A file that is gone was taken by another copy. One that is unreadable is left alone.
            with suppress(OSError, ValueError, KeyError, TypeError):
                drafts = map(_from_json, json.loads(path.read_text(encoding="utf-8")))
                note = insert(recovered).values(file_name=path.name).prefix_with("OR IGNORE")
                with database.writing() as connection:
                    if connection.execute(note).rowcount:
                        for draft in drafts:
                            _save(connection, draft, owner=None)
                path.unlink()
    return found


def _save(connection: Connection, draft: Draft, owner: str | None) -> str:
    """Write a draft, and give the id that it is stored under."""
    resumable = not draft.match.result and not draft.left
    values = columns_of(draft.match) | {
        "resumable": resumable,
        "owner": owner if resumable else None,
    }
    this_game = games.c.id == draft.id
    stored = connection.execute(select(games).where(this_game)).first()
    if stored and stored.moves == draft.saved_moves and not is_another_running_copy(stored.owner):
        values["assisted"] |= stored.assisted
        connection.execute(update(games).where(this_game).values(season=current_season), values)
        return draft.id

    adds_nothing = values["moves"] in (draft.saved_moves, stored and stored.moves)
    if adds_nothing and (draft.left or stored):
        return draft.id
    # If the stored game is another copy's, or has moved on, ours becomes a game of its own.
    values |= {"id": new_id() if stored else draft.id, "started_at": draft.started_at}
    connection.execute(insert(games).values(season=current_season), values)
    return str(values["id"])


def _places_aside(database: Database) -> Iterator[tuple[Path, str]]:
    """Folders to try, each with the start of the file names that belong to this database."""
    yield database.path.parent, f"{database.path.name}.unsaved-"
    tag = sha256(bytes(database.path)).hexdigest()[:16]
    yield user_state_path(APP_NAME, appauthor=False), f"{tag}.unsaved-"


def _to_json(draft: Draft) -> dict[str, Any]:
    """A stored format like any other: every later release must be able to read it."""
    match = draft.match
    return {
        "id": draft.id,
        "started_at": draft.started_at.isoformat(),
        "match": [match.board.name, match.x, match.o, spell_moves(match), match.assisted],
        "saved_moves": draft.saved_moves,
        "left": draft.left,
    }


def _from_json(fields: dict[str, Any]) -> Draft:
    started_at, match = datetime.fromisoformat(fields["started_at"]), read_match(*fields["match"])
    return Draft(fields["id"], started_at, match, fields["saved_moves"], fields["left"])
