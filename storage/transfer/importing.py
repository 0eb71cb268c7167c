"""Adding the games of a CSV file to the history: all of them, or none."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

from storage.database import Database
from storage.errors import BadFileError
from storage.players import names_in
from storage.rows import Game
from storage.transfer.dates import DateReader
from storage.transfer.merging import Arrivals
from storage.transfer.record import COLUMNS, OFTEN_BLANK, OPTIONAL_COLUMNS, from_cells
from storage.transfer.sheet import Sheet

LARGEST_FILE_MB = 100
BATCH = 1000


class Imported(NamedTuple):
    added: int
    already_there: int
    brought_up_to_date: int
    """How many stored games were only the beginning of a game in the file."""
    new_players: list[str]


def import_games(
    database: Database, file: BinaryIO, encoding: str | None, on_progress: Callable[[float], None]
) -> Imported:
    """Import a file's games, or raise a BadFileError with the line and cause of its first fault."""
    incoming = _games_in(file, encoding, on_progress)
    with database.connected() as connection:
        connection.exec_driver_sql("BEGIN")
        arrivals = Arrivals(connection)
        while batch := list(islice(incoming, BATCH)):
            arrivals.add(batch)
        connection.commit()

        database.begin_writing(connection)
        known = names_in(connection)
        added, continued = arrivals.merge()
        new_players = [
            name for each, name in names_in(connection).items() if name and each not in known
        ]
        connection.commit()
    return Imported(added, arrivals.count - added - continued, continued, new_players)


def _games_in(
    file: BinaryIO, encoding: str | None, on_progress: Callable[[float], None]
) -> Iterator[Game]:
    data = file.read(LARGEST_FILE_MB * 1_000_000 + 1)
    if len(data) > LARGEST_FILE_MB * 1_000_000:
        raise BadFileError(f"it is over the limit of {LARGEST_FILE_MB} MB; import it in parts")
    sheet = Sheet(data, encoding, COLUMNS, OPTIONAL_COLUMNS, OFTEN_BLANK)
    dates = DateReader(lambda: (cells["started_at"] for _, cells, _ in sheet.rows()))
    made_ids = Counter[str]()
    for line, cells, bytes_read in sheet.rows():
        try:
            yield from_cells(cells, dates, made_ids)
        except ValueError as error:
            raise BadFileError(f"line {line}: {error}") from None
        if line % BATCH == 0:
            on_progress(bytes_read / len(data))
