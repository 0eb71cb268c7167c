"""Merging imported games with the stored ones, so that none is lost and none is there twice.

An id does not settle which game a row is. A game may have gone on since it was exported, it may
have gone two ways on two machines, and two sheets may both number their games from 1. A second
game with one id is stored as a *branch*, whose id has a `~` and six signs added.
"""

import re
from datetime import timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Integer,
    MetaData,
    Row,
    Table,
    exists,
    false,
    func,
    insert,
    select,
    union,
    update,
)

from engine.rules.match import Seat
from storage.players import enrol
from storage.rows import LONGEST_TEXT, MILLISECOND, Game, columns_of, seats_of
from storage.schema import EPOCH, games, last_reset, resets

JUDGED = ("examined", "judged", "kept", "accuracy")
NOT_IMPORTED = ("resumable", "owner", "season", "rival_season", *JUDGED)
SETTING = ("board", "opponent", "side")
PROGRESS = ("moves", "result", "resigned", "assisted", "rated", "ended", "copied", "opening")
BRANCH = re.compile(r"~[0-9a-f]{6}$")
BRANCH_LENGTH = 7
WIDEST_ZONE_GAP = timedelta(hours=26)
"""The most by which one time of day can differ when it is read in two time zones."""
GameRow = Row[*tuple[Any, ...]]

_checked = Table(
    "checked_rows",
    MetaData(),
    *(
        Column(each.name, each.type, primary_key=each.primary_key)
        for each in games.c
        if each.name not in NOT_IMPORTED
    ),
    prefixes=["TEMPORARY"],
)
_people = Table(
    "people",
    MetaData(),
    Column("number", Integer, primary_key=True),  # Stands for a person in the checked rows.
    Column("id", Integer),
    prefixes=["TEMPORARY"],
)


class Arrivals:
    """The checked rows of one file. They wait in a temporary table, which locks nobody out."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._people, self.count = connection, dict[Seat, int](), 0
        for table in (_checked, _people):
            table.create(connection, checkfirst=False)

    def add(self, batch: list[Game]) -> None:
        rows = [self._row_of(game) for game in batch]
        self.count += self._connection.execute(insert(_checked), rows).rowcount

    def merge(self) -> tuple[int, int]:
        """Store the games, and return how many were new and how many continued a stored one."""
        added, continued = self._store(~_checked.c.id.contains("~")), 0
        alike = ("id", "started_at", *SETTING, "moves", "result", "rated")
        has_a_twin = exists().where(
            *(games.c[n].is_not_distinct_from(_checked.c[n]) for n in alike)
        )
        for row in self._connection.execute(select(_checked).where(~has_a_twin)).all():
            versions = self._versions_of(row)
            if any(_begins(row, stored) for stored in versions):
                continue
            if beginning := next((each for each in versions if _begins(each, row)), None):
                self._continue(beginning, row)
                continued += 1
            else:
                this = _checked.c.number == row.number
                self._connection.execute(update(_checked).where(this), {"id": self._free_id(row)})
                added += self._store(this)
        return added, continued

    def _row_of(self, game: Game) -> dict[str, Any]:
        people = self._people
        seats = {
            name: people.setdefault(seat, len(people))
            for name, seat in seats_of(game.match).items()
        }
        ended = game.ended_at and (game.ended_at - EPOCH) // MILLISECOND
        return columns_of(game) | {"rival": None, "ended": ended} | seats

    def _store(self, which: ColumnElement[bool]) -> int:
        """Add the selected rows whose ids are free, and count them."""
        self._enrol_the_people(which & ~exists().where(games.c.id == _checked.c.id))
        values: dict[str, Any] = {**_checked.c, **_seasons(), "resumable": false()}
        del values["number"]
        for seat in ("player", "rival"):
            person = select(_people.c.id).where(_people.c.number == _checked.c[seat])
            values[seat] = person.scalar_subquery()
        rows = select(*(value.label(name) for name, value in values.items())).where(which)
        adding = insert(games).from_select(list(values), rows.order_by(_checked.c.number))
        return self._connection.execute(adding.prefix_with("OR IGNORE")).rowcount

    def _enrol_the_people(self, is_new: ColumnElement[bool]) -> None:
        """Enrol only the people of new games, so that an old export brings back no old name."""
        connection, people = self._connection, list(self._people)
        seated = union(*(select(seat).where(is_new) for seat in _checked.c["player", "rival"]))
        numbers = sorted({*connection.scalars(seated)} - {None})
        if found := [{"number": each, "id": enrol(connection, people[each])} for each in numbers]:
            connection.execute(insert(_people).prefix_with("OR IGNORE"), found)

    def _versions_of(self, row: GameRow) -> list[GameRow]:
        """Find the stored games that may be versions of this row's game.

        They have its id or a branch of it, its board, opponent and side, and about its start time.
        """
        trunk, start = BRANCH.sub("", row.id), row.started_at
        branches = _branch_start(row.id)
        query = select(games).where(
            (games.c.id == trunk) | games.c.id.between(branches, f"{branches}g"),
            games.c.started_at.between(start - WIDEST_ZONE_GAP, start + WIDEST_ZONE_GAP),
            *(games.c[name].is_not_distinct_from(getattr(row, name)) for name in SETTING),
        )
        return list(self._connection.execute(query))

    def _continue(self, stored: GameRow, row: GameRow) -> None:
        source = select(*_checked.c[PROGRESS], *(s.label(n) for n, s in _seasons().items()))
        values = self._connection.execute(source.where(_checked.c.number == row.number)).one()
        is_resumable = stored.resumable and not row.result
        changing = update(games).where(games.c.number == stored.number)
        self._connection.execute(changing, values._asdict() | {"resumable": is_resumable})

    def _free_id(self, row: GameRow) -> str:
        game_id: str = row.id
        while self._connection.scalar(select(exists().where(games.c.id == game_id))):
            digest = sha256(f"{game_id} {row.started_at} {row.moves}".encode()).hexdigest()
            game_id = _branch_start(row.id) + digest[: BRANCH_LENGTH - 1]
        return game_id


def _branch_start(game_id: str) -> str:
    return BRANCH.sub("", game_id)[: LONGEST_TEXT - BRANCH_LENGTH] + "~"


def _begins(short: GameRow, long: GameRow) -> bool:
    """Return whether the second game is the same as the first, or continues it."""
    if short.result:
        return bool((short.moves, short.result) == (long.moves, long.result))
    if short.moves == long.moves:
        return bool(long.result or long.rated or not short.rated)
    return f"{long.moves} ".startswith(f"{short.moves} ".lstrip())


def _seasons() -> dict[str, ColumnElement[int]]:
    """Return the SQL for an imported game's seasons.

    A game from before a reset stays out of the totals, as if it had been here all along.
    """
    is_earlier = resets.c.at <= func.coalesce(_checked.c.ended // 1000, _checked.c.started_at)
    season = select(last_reset).where(is_earlier).scalar_subquery()
    return {"season": season, "rival_season": season}
