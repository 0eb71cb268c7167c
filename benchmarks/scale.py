"""The installed game with 100,000 games, beside the same with 100."""

import os
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import duration, show
from benchmarks.sample import write_history
from benchmarks.stopwatch import launch, settle, time_until
from tests.terminal import CATSGAME

FEW, SOME, MANY = 100, 10_000, 100_000
ROUNDS = 9
ALLOWANCE = 0.25


def import_games(folder: Path, count: int) -> tuple[float, float]:
    """Seconds, and the peak memory in MB."""
    history = write_history(folder / f"{count}.csv", count)
    command = [CATSGAME, "import", history, "--db", folder / f"{count}.db"]
    started = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return perf_counter() - started, usage.ru_maxrss / 1000


def first_stats(folder: Path, count: int) -> float:
    """On a copy, so that no game has been judged yet."""
    copy = shutil.copy(folder / f"{count}.db", folder / "copy.db")
    started = perf_counter()
    subprocess.run([CATSGAME, "stats", "--db", copy], check=True, capture_output=True)
    return perf_counter() - started


def visit(database: Path) -> dict[str, float]:
    terminal, seconds = launch("Quit", "--db", database, "--opponent", "human")
    times = {"Play screen opens": seconds}
    with terminal:
        for work, words, keys in (
            ("A move is saved and drawn", "played", "5"),
            *(("", "played", key) for key in "142"),
            ("A move that ends a game", "wins", "6"),
            ("", "Today", "n"),
            ("History opens", "Against", "g"),
            ("", "Quit", "\x1b"),
            ("Statistics open", "Results", "s"),
            ("", "Quit", "\x1b"),
            ("The first puzzle", "You are", "p"),
        ):
            settle(terminal)
            times[work] = time_until(terminal, words, keys)
    return {work: seconds for work, seconds in times.items() if work}


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (_, _), (_, some_memory), (seconds, memory) = (
            import_games(folder, count) for count in (FEW, SOME, MANY)
        )
        show(f"Import {MANY:,} games", duration(seconds), "30 s", seconds < 30)
        figure = f"{memory:.0f} MB; {some_memory:.0f} MB for {SOME:,}"
        show("  peak memory", figure, "150 MB", memory < 150)

        few, many = (median(first_stats(folder, count) for _ in range(5)) for count in (FEW, MANY))
        figure = f"{duration(many)}, {many / few:.2f}× the {duration(few)} with {FEW} games"
        show("catsgame stats just after the import", figure, "1.7×", many / few < 1.7)

        times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        for _ in range(ROUNDS):
            for count in (FEW, MANY):
                for work, seconds in visit(folder / f"{count}.db").items():
                    times[work][count].append(seconds)
    for work, by_count in times.items():
        few, many = median(by_count[FEW]), median(by_count[MANY])
        figure = f"{duration(many)}; {duration(few)} with {FEW} games"
        show(work, figure, "within 250 ms", many - few <= ALLOWANCE)


if __name__ == "__main__":
    main()
