"""Writing the history as CSV."""

import csv
from typing import TextIO

from storage.database import Database
from storage.history import every_game
from storage.transfer.record import COLUMNS, to_cells


def export_games(database: Database, file: TextIO) -> int:
    """Oldest first, so that an import keeps the order of games from the same second."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(COLUMNS)
    count = 0
    for game in every_game(database, newest_first=False):
        writer.writerow(to_cells(game))
        count += 1
    return count
