"""How long `grade` takes for a class: `make bench-grading`, or a smaller one with ARGS=6."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.report import duration, show
from tests.submissions import CS50, TTT, changed
from tests.terminal import CATSGAME

ALPHA_BETA = "import copy\n" + changed(CS50, "[row[:] for row in board]", "copy.deepcopy(board)")
"""It copies the board in the slow way that the course suggests."""
PLAIN_MINIMAX = changed(ALPHA_BETA, "if alpha >= beta:", "if False:")
CLASSES = {"ttt.py": [TTT], "tictactoe.py": [ALPHA_BETA, ALPHA_BETA, PLAIN_MINIMAX]}
SECONDS_FOR_A_FILE = 6


def main() -> None:
    students = int(sys.argv[1]) if sys.argv[1:] else 30
    for name, sources in CLASSES.items():
        with TemporaryDirectory() as folder:
            for number in range(students):
                Path(folder, f"{number}-{name}").write_text(sources[number % len(sources)])
            started = monotonic()
            subprocess.run([CATSGAME, "grade", folder], check=True, stdout=subprocess.DEVNULL)
            took, target = monotonic() - started, SECONDS_FOR_A_FILE * students
        show(f"{students} times {name}", duration(took), duration(target), took <= target)


if __name__ == "__main__":
    main()
