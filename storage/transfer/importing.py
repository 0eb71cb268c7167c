"""Adding the games of a CSV file to the history: all of them, or none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert

from storage.database import Database
from storage.errors import BadFileError
from storage.rows import Game, columns_of
from storage.schema import games, resets
from storage.transfer.dates import DateReader
from storage.transfer.record import COLUMNS, OPTIONAL_COLUMNS, from_cells
from storage.transfer.sheet import Sheet

LARGEST_FILE_MB = 100
BATCH = 1000


class Imported(NamedTuple):
    added: int
    already_there: int


def import_games(
    database: Database, path: Path, on_progress: Callable[[float], None] = lambda share: None
) -> Imported:
    """Raises BadFileError with the line and the cause of the first fault."""
    incoming = _games_in(path, on_progress)
    add_unless_there = insert(games).on_conflict_do_nothing(index_elements=["id"])
    read = added = 0
    with database.writing() as connection:
        reset_times = connection.scalars(select(resets.c.at)).all()
        while batch := list(islice(incoming, BATCH)):
            rows = [
                columns_of(game.match)
                | {"id": game.id, "started_at": game.started_at, "resumable": False}
                # A game from before a reset stays out of the totals, as if it had been here.
                | {"season": sum(at <= game.started_at for at in reset_times)}
                for game in batch
            ]
            read += len(rows)
            added += connection.execute(add_unless_there, rows).rowcount
    return Imported(added, read - added)


@contextmanager
def spooled(stream: BinaryIO) -> Iterator[Path]:
    """A pipe's content as a file, so that no lock is held while a slow writer takes its time."""
    with TemporaryDirectory(prefix="catsgame-") as folder:
        path = Path(folder, "import.csv")
        with path.open("wb") as file:
            while chunk := stream.read(1 << 20):
                file.write(chunk)
                _check_size(file.tell())
        yield path


def _check_size(size: int) -> None:
    if size > LARGEST_FILE_MB * 1_000_000:
        raise BadFileError(f"it is over the limit of {LARGEST_FILE_MB} MB; import it in parts")


def _games_in(path: Path, on_progress: Callable[[float], None]) -> Iterator[Game]:
    size = path.stat().st_size
    _check_size(size)
    sheet = Sheet(path, COLUMNS, OPTIONAL_COLUMNS)
    dates = DateReader(lambda: (cells["started_at"] for _, cells, _ in sheet.rows()))
    for line, cells, bytes_read in sheet.rows():
        try:
            yield from_cells(cells, dates.read)
        except ValueError as error:
            raise BadFileError(f"line {line}: {error}") from None
        if line % BATCH == 0:
            on_progress(bytes_read / size)
