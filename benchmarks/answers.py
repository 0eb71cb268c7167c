"""How soon the installed command answers: `solve`, and the review on its screen."""

import json
import subprocess
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import duration, show
from benchmarks.stopwatch import launch, settle, time_until
from engine import Board, parse_board
from engine.opponents.player import duel
from engine.opponents.roster import COMPUTERS
from engine.rules.in_a_row import MIN_SIDE
from engine.rules.match import PERSON, Match, Seat
from engine.search.budget import Budget
from storage.saving import Draft
from storage.store import Store
from tests.terminal import CATSGAME

ROUNDS, GAMES = 5, 3


def solve(board: str, *flags: str) -> tuple[float, bool]:
    """Seconds, and whether the empty board was proven."""
    command = [CATSGAME, "solve", "--quick", "--json", "--board", board, *flags, "empty"]
    started = perf_counter()
    answer = subprocess.run(command, check=True, capture_output=True).stdout
    return perf_counter() - started, json.loads(answer)["proven"]


def solving() -> None:
    for board in ("4x4k4", "5x5k4", "6x6k5", "7x7k5"):
        limits = ([], ["--time", "3"], ["--time", "120"])
        times = [min(solve(board, *flags)[0] for _ in range(ROUNDS)) for flags in limits]
        show(f"{board}: no limit, 3 s and 120 s", ", ".join(map(duration, times)))
    boards = [
        Board(cols, rows, k).name
        for rows, cols in combinations_with_replacement(range(MIN_SIDE, 10), 2)
        for k in range(MIN_SIDE, cols + 1)
    ]
    unproven = [board for board in boards if not solve(board, "--time", "2")[1]]
    proven = len(boards) - len(unproven)
    show("Boards up to 9×9 proven in 2 s each", f"{proven} of {len(boards)}", "130", proven >= 130)
    show("  the others", " ".join(unproven))


def lost_game(name: str, seed: int) -> Match:
    """Level 4 stands in for the person, and loses to level 6."""
    board, rng, players = (
        parse_board(name),
        Random(seed),
        (COMPUTERS["level4"], COMPUTERS["level6"]),
    )
    while (played := duel(board, *players, rng, Budget())).result != "o":
        pass
    return Match.start(board, PERSON, Seat("computer", "level6"), played.moves)


def reviewing(match: Match) -> tuple[float, float]:
    """Return the seconds until the screen names the turning point, and until it has all."""
    with TemporaryDirectory() as folder:
        database = Path(folder, "games.db")
        Store.at(database).save([Draft.new(match)])
        terminal, _ = launch("Quit", "--db", database)
        with terminal:
            time_until(terminal, "Against", "g")
            settle(terminal)
            started = perf_counter()
            terminal.press("\r")

            terminal.wait_for("The turning point")
            named = perf_counter() - started
            terminal.wait_for("Accuracy")
            return named, perf_counter() - started


def main() -> None:
    solving()
    for name in ("15x15k5", "ultimate"):
        for match in (lost_game(name, seed) for seed in range(GAMES)):
            point, whole = reviewing(match)
            work = f"Review of {len(match.moves)} moves on {name}"
            figure = f"turning point {duration(point)}, all {duration(whole)}"
            show(work, figure, "3 s, 10 s", point < 3 and whole < 10)


if __name__ == "__main__":
    main()
