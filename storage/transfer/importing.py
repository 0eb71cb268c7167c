"""Adding the games of a CSV file to the history: all of them, or none."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Insert,
    Integer,
    MetaData,
    Table,
    false,
    func,
    insert,
    literal_column,
    select,
    union,
)

from engine.rules.match import Seat
from storage.database import Database
from storage.errors import BadFileError
from storage.players import enrol, names_in
from storage.rows import MILLISECOND, Game, columns_of, seats_of
from storage.schema import EPOCH, games, last_reset, resets
from storage.transfer.dates import DateReader
from storage.transfer.record import COLUMNS, OFTEN_BLANK, OPTIONAL_COLUMNS, from_cells
from storage.transfer.sheet import Sheet

LARGEST_FILE_MB = 100
BATCH = 1000
NOT_IMPORTED = ("number", "resumable", "owner", "season", "rival_season", "examined")

_checked_rows = Table(
    "checked_rows",
    MetaData(),
    *(Column(each.name, each.type) for each in games.c if each.name not in NOT_IMPORTED),
    prefixes=["TEMPORARY"],
)


_people = Table(
    "people",
    MetaData(),
    Column("number", Integer, primary_key=True),  # Stands for a person in the checked rows.
    Column("id", Integer),
    prefixes=["TEMPORARY"],
)


class Imported(NamedTuple):
    added: int
    already_there: int
    new_players: list[str]


def import_games(
    database: Database, file: BinaryIO, encoding: str | None, on_progress: Callable[[float], None]
) -> Imported:
    """Raises BadFileError with the line and the cause of the first fault."""
    incoming = _games_in(file, encoding, on_progress)
    read, people = 0, dict[Seat, int]()
    with database.connected() as connection:
        # Checking takes long, so the rows wait in a temporary table, which locks nobody out.
        connection.exec_driver_sql("BEGIN")
        _checked_rows.create(connection, checkfirst=False)
        while batch := list(islice(incoming, BATCH)):
            rows = [_row_of(game, people) for game in batch]
            read += connection.execute(insert(_checked_rows), rows).rowcount
        connection.commit()

        database.begin_writing(connection)
        known = names_in(connection)
        _enrol_the_people(connection, list(people))
        new_players = [
            name for each, name in names_in(connection).items() if name and each not in known
        ]
        added = connection.execute(_add_checked_rows()).rowcount
        connection.commit()
    return Imported(added, read - added, new_players)


def _row_of(game: Game, people: dict[Seat, int]) -> dict[str, Any]:
    seats = {
        name: people.setdefault(seat, len(people)) for name, seat in seats_of(game.match).items()
    }
    ended = game.ended_at and (game.ended_at - EPOCH) // MILLISECOND
    return columns_of(game) | {"rival": None, "ended": ended} | seats


def _enrol_the_people(connection: Connection, people: list[Seat]) -> None:
    """Only new games bring new players, so an old export does not bring back an old name."""
    rows = _checked_rows.c
    new = union(
        *(
            select(seat).where(rows.id.not_in(select(games.c.id)))
            for seat in rows["player", "rival"]
        )
    )
    numbers = sorted({*connection.scalars(new)} - {None})
    _people.create(connection, checkfirst=False)
    if found := [{"number": each, "id": enrol(connection, people[each])} for each in numbers]:
        connection.execute(insert(_people), found)


def _add_checked_rows() -> Insert:
    checked = _checked_rows.c
    # A game from before a reset stays out of the totals, as if it had been here.
    is_earlier = resets.c.at <= func.coalesce(checked.ended // 1000, checked.started_at)
    season = select(last_reset).where(is_earlier).scalar_subquery()
    values: dict[str, Any] = dict(checked) | {
        "season": season,
        "rival_season": season,
        "resumable": false(),
    }
    for seat in ("player", "rival"):
        values[seat] = (
            select(_people.c.id).where(_people.c.number == checked[seat]).scalar_subquery()
        )
    rows = select(*(value.label(name) for name, value in values.items())).order_by(
        literal_column("rowid")
    )
    return insert(games).from_select(list(values), rows).prefix_with("OR IGNORE")


def _games_in(
    file: BinaryIO, encoding: str | None, on_progress: Callable[[float], None]
) -> Iterator[Game]:
    data = file.read(LARGEST_FILE_MB * 1_000_000 + 1)
    if len(data) > LARGEST_FILE_MB * 1_000_000:
        raise BadFileError(f"it is over the limit of {LARGEST_FILE_MB} MB; import it in parts")
    sheet = Sheet(data, encoding, COLUMNS, OPTIONAL_COLUMNS, OFTEN_BLANK)
    dates = DateReader(lambda: (cells["started_at"] for _, cells, _ in sheet.rows()))
    for line, cells, bytes_read in sheet.rows():
        try:
            yield from_cells(cells, dates.read)
        except ValueError as error:
            raise BadFileError(f"line {line}: {error}") from None
        if line % BATCH == 0:
            on_progress(bytes_read / len(data))
