#!/usr/bin/env python3
"""usage: ttt.py ANSWER_FILE LAYOUT

Writes a best move for a 3x3 layout to ANSWER_FILE, and prints it too.
LAYOUT is the nine cells, row by row, as x, o and _. Cells count from 0.
To play the game, run catsgame.

example:
  ./ttt.py answer.txt x_ox_o___
"""

# An audit starts this program thousands of times, so it imports as little as it can.
import errno
import gc
import os
import sys
from random import Random

from engine import GameError, Position, parse_layout
from engine.opponents import perfect
from engine.solving.solver import solver_for
from engine.teaching.boardnode import BoardNode
from engine.wording import forecast

__all__ = ["BoardNode"]


def answer(position: Position) -> str:
    """Return the three lines of the answer file."""
    outlook = forecast(position, solver_for(position.board).value(position))
    if position.result:
        return f"-1\nthe game is over\n{outlook}\n"
    best = solver_for(position.board).advise(position).analysis.best_moves
    cell = perfect.among_equals(position, best).draw(Random())
    return f"{cell}\nbest move is {position.board.cell_name(cell)}\n{outlook}\n"


def _is_layout(text: str) -> bool:
    try:
        parse_layout(text)
    except GameError:
        return False
    return True


def _fail(message: str, status: int) -> int:
    print(f"ttt: {message}", file=sys.stderr)
    return status


def main() -> int:
    gc.freeze()  # Or Python looks through all that was imported once more on its way out.
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"]):
        print(__doc__, end="")
        return 0
    if len(arguments) != 2:
        usage = "give an answer file and a layout, like: ttt.py answer.txt x_ox_o___"
        return _fail(usage if arguments else f"{usage}. To play the game, run catsgame", 2)

    answer_file, layout = arguments
    try:
        text = answer(parse_layout(layout))
    except GameError as error:
        swapped = "the arguments are swapped: the answer file comes first, then the layout"
        return _fail(swapped if _is_layout(answer_file) else str(error), 2)

    try:
        with open(answer_file, "w", encoding="ascii") as file:
            file.write(text)
    except OSError as error:
        return _fail(f"cannot write {answer_file!r}: {error.strerror}", 1)
    try:
        print(text, end="", flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Exit will flush again.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # A closed pipe, also on Windows.
            return _fail(f"cannot print the answer: {error.strerror}", 1)
    return 0


if __name__ == "__main__":
    sys.exit(main())
