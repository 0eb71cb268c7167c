"""How long the next puzzle takes to make, at each grade: `make bench-puzzles`."""

from statistics import median
from time import process_time

from benchmarks.report import duration, show
from engine.analysis.puzzles.fresh import GRADES, graded_puzzle

PUZZLES = 40


def main() -> None:
    for grade in range(len(GRADES)):
        times = []
        for seed in range(PUZZLES):
            started = process_time()
            graded_puzzle(grade, seed)
            times.append(process_time() - started)
        figure = f"median {duration(median(times))}, slowest {duration(max(times))}"
        show(f"A fresh puzzle of grade {grade + 1}", figure, "1 s", max(times) <= 1)


if __name__ == "__main__":
    main()
