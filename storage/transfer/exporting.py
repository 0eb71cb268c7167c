"""Writing the history as CSV."""

import csv
import re
from typing import NamedTuple, TextIO

from engine.errors import GameError, quoted
from engine.opponents.roster import check_player
from storage.history import History
from storage.rows import Unreadable
from storage.transfer.record import COLUMNS, to_cells

MIGHT_SEPARATE = re.compile(r"[^\w'=+@.-]")
"""A spreadsheet may split at any such sign, and would run what follows it as a formula."""


class Exported(NamedTuple):
    games: int
    left_out: list[str]
    """A complaint for each game that an import would refuse, and the whole file with it."""


def export_games(history: History, file: TextIO) -> Exported:
    """Oldest first, so that an import keeps the order of games from the same second."""
    plain = csv.writer(file, lineterminator="\n")
    quoting = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL)
    plain.writerow(COLUMNS)
    count, left_out = 0, []
    for game in history.everything(newest_first=False):
        if isinstance(game, Unreadable):
            left_out.append(str(game))
            continue
        try:
            check_player(game.match.opponent.word, game.match.board)
        except GameError as error:
            left_out.append(f"game {quoted(game.id)} cannot be exported: {error}")
            continue
        (quoting if MIGHT_SEPARATE.search(game.id) else plain).writerow(to_cells(game))
        count += 1
    return Exported(count, left_out)
