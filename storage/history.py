"""Finding, listing and deleting stored games."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, RowMapping, Select, delete, func, select, tuple_

from engine.errors import GameError, quoted
from storage.database import Database
from storage.rows import Game, game_of
from storage.schema import games

Outcome = Literal["won", "lost", "cat", "unfinished"]
BATCH = 500

_OUTCOMES: dict[Outcome, ColumnElement[bool]] = {
    "won": games.c.result == games.c.side,
    "lost": (games.c.result != games.c.side) & (games.c.result != "d"),
    "cat": games.c.result == "d",
    "unfinished": games.c.result.is_(None),
}
_AGE = (games.c.started_at, games.c.number)
_NEWEST_FIRST = [column.desc() for column in _AGE]


class Filter(NamedTuple):
    outcome: Outcome | None = None
    opponent: str | None = None

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        if self.outcome:
            yield _OUTCOMES[self.outcome]
        if self.opponent:
            yield games.c.opponent == self.opponent


EVERY_GAME = Filter()


def count(database: Database, only: Filter = EVERY_GAME) -> int:
    with database.reading() as connection:
        query = select(func.count()).select_from(games).where(*only.conditions())
        return connection.execute(query).scalar_one()


def page(database: Database, start: int, size: int, only: Filter = EVERY_GAME) -> list[Game]:
    """`size` games, newest first, after skipping `start`."""
    # The games that are skipped are counted off in the index alone.
    numbers = select(games.c.number).where(*only.conditions()).order_by(*_NEWEST_FIRST)
    wanted = games.c.number.in_(numbers.offset(start).limit(size))
    return fetch(database, select(games).where(wanted).order_by(*_NEWEST_FIRST))


def place_of(database: Database, game: Game) -> int:
    """How many games are newer than this one."""
    number = select(games.c.number).where(games.c.id == game.id).scalar_subquery()
    newer = tuple_(*_AGE) > tuple_(int(game.started_at.timestamp()), number.correlate(None))
    with database.reading() as connection:
        return connection.execute(select(func.count()).select_from(games).where(newer)).scalar_one()


def every_game(database: Database, newest_first: bool = True) -> Iterator[Game]:
    """In batches, so that neither memory nor a lock is held while a slow reader catches up."""
    query = select(games).order_by(*(_NEWEST_FIRST if newest_first else _AGE)).limit(BATCH)
    batch = query
    while True:
        with database.reading() as connection:
            rows = connection.execute(batch).mappings().all()
        yield from (_checked(database, row) for row in rows)
        if len(rows) < BATCH:
            return
        age, last = tuple_(*_AGE), (rows[-1]["started_at"], rows[-1]["number"])
        batch = query.where(age < last if newest_first else age > last)


def find(database: Database, id_or_start: str) -> list[Game]:
    """The game with that id, or else the first few whose ids begin so."""
    begins_so = games.c.id.between(id_or_start, id_or_start + "\U0010ffff")
    found = fetch(database, select(games).where(begins_so).order_by(games.c.id).limit(3))
    return [game for game in found if game.id == id_or_start] or found


def interrupted(database: Database) -> Game | None:
    """The newest game that was neither finished nor left for another."""
    query = select(games).where(games.c.resumable).order_by(games.c.number.desc()).limit(1)
    return next(iter(fetch(database, query)), None)


def remove(database: Database, game: Game) -> None:
    with database.writing() as connection:
        connection.execute(delete(games).where(games.c.id == game.id))


def fetch(database: Database, query: Select[*tuple[Any, ...]]) -> list[Game]:
    with database.reading() as connection:
        return [_checked(database, row) for row in connection.execute(query).mappings()]


def _checked(database: Database, row: RowMapping) -> Game:
    try:
        return game_of(row)
    except GameError as error:
        raise database.damaged(f"in game {quoted(row['id'])}, {error}") from None
