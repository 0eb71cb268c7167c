"""Made-up histories of any length."""

import csv
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from engine import parse_board
from engine.rules.match import Match, Seat
from storage.rows import Game
from storage.transfer.record import COLUMNS, to_cells

BOARDS = ["3x3"] * 17 + ["4x4k4", "5x5k4", "9x9k5"]


def write_history(path: Path, count: int) -> Path:
    """A CSV file of random games, 85% of them on 3×3."""
    rng, start = Random(1), datetime(2025, 1, 1, tzinfo=UTC)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for number in range(count):
            seats = rng.sample(["human", rng.choice(["random", "casual", "perfect"])], 2)
            match = Match.start(parse_board(rng.choice(BOARDS)), *map(Seat.of, seats))
            for cell in rng.sample(range(match.board.size), match.board.size):
                match = match if match.result else match.play(cell)
            game = Game(f"g{rng.getrandbits(48):012x}", start + timedelta(minutes=number), match)
            writer.writerow(to_cells(game))
    return path
