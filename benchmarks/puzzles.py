"""How long a puzzle takes to make, and whether the daily one repeats: `make bench-puzzles`."""

from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from statistics import median
from time import process_time

from benchmarks.report import duration, show
from engine.puzzles.fresh import GRADES, graded_puzzle, puzzle_of_the_day
from engine.rules.game import canonical_form

PUZZLES = 40


def main() -> None:
    for grade in GRADES:
        times = []
        for seed in range(PUZZLES):
            started = process_time()
            graded_puzzle(grade, seed)
            times.append(process_time() - started)
        figure = f"median {duration(median(times))}, slowest {duration(max(times))}"
        show(f"A fresh puzzle of grade {grade + 1}", figure, "1 s", max(times) <= 1)
    year = [date(2026, 12, 21) + timedelta(days) for days in range(366)]
    with ProcessPoolExecutor() as pool:
        shapes = {canonical_form(puzzle.position) for puzzle in pool.map(puzzle_of_the_day, year)}
    repeats = len(year) - len(shapes)
    show("Daily puzzles that repeat in a year", str(repeats), "0", not repeats)


if __name__ == "__main__":
    main()
