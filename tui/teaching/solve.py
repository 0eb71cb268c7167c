"""Show what a layout, and each of its moves, leads to under perfect play.

A layout is the cells, row by row, as x, o and _. "Wins in 3" counts the moves
of both sides. There is no time limit unless --time sets one.

examples:
  catsgame solve x_ox_o___
  catsgame solve --json X.O/X.O/...
  catsgame solve --board 4x4k3 --quick empty
  catsgame solve --board ultimate --moves 'e5 d4' --quick --time 2
  catsgame solve --json - < layouts.txt
"""

import json
from argparse import Namespace
from collections.abc import Iterator
from io import TextIOWrapper
from math import inf
from time import perf_counter

from engine.errors import GameError, WrongSizeError, quoted
from engine.rules.game import Rules, State
from engine.rules.layouts import LONGEST_LAYOUT
from engine.rules.notation import parse_board, parse_layout, parse_moves, replay
from engine.search.budget import Budget
from engine.search.schedule import Question
from engine.search.solver import solver_for
from tui.console.parser import Parser, UsageError, complain, seconds
from tui.console.progress import progress
from tui.teaching.solve_text import Solution, solution_fields, solution_lines


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "layout",
        metavar="LAYOUT",
        nargs="?",
        help="like x_ox_o___; 'empty'; or - for one a line from standard input",
    )
    add("--moves", help="the position by its moves, like 'e5 d4', in place of a layout")
    add("--board", default="3x3", help="like 3x3 (the default), 5x5k4 or ultimate")
    add("--quick", action="store_true", help="value only the position, not every move")
    add("--time", type=seconds, default=inf, metavar="SECONDS", help="a limit for each layout")
    add("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    board = parse_board(arguments.board)
    if (arguments.layout is None) == (arguments.moves is None):
        raise UsageError("give either a LAYOUT or --moves (see catsgame solve --help)")
    if arguments.moves is not None:
        _answer(replay(board, parse_moves(board, arguments.moves))[-1], arguments)
        return 0
    if arguments.layout != "-":
        _answer(_read(arguments.layout, board), arguments)
        return 0

    status = 0
    for layout in _layouts_on_standard_input():
        try:
            _answer(_read(layout, board), arguments)
        except GameError as error:
            status = 2
            if arguments.json:
                print(json.dumps({"layout": layout, "error": str(error)}), flush=True)
            else:
                complain(f"{quoted(layout)}: {error}")
    return status


def _read(layout: str, board: Rules) -> State:
    try:
        return board.start if layout == "empty" else parse_layout(layout, board)
    except WrongSizeError as error:
        raise WrongSizeError(f"{error} (--board sets the size)") from None


def _layouts_on_standard_input() -> Iterator[str]:
    """A line at a time, so that a program can hold a conversation through a pipe."""
    with open(0, "rb", closefd=False) as raw:
        text = TextIOWrapper(raw, json.detect_encoding(raw.peek()), errors="replace")
        while line := text.readline(LONGEST_LAYOUT + 1):
            if line.strip():
                yield line.removesuffix("\n")
            while line and not line.endswith("\n"):  # Pass over the rest of an overlong line.
                line = text.readline(LONGEST_LAYOUT)


def _answer(position: State, arguments: Namespace) -> None:
    budget, started = Budget(arguments.time), perf_counter()

    def report() -> tuple[str, None]:
        elapsed = perf_counter() - started
        return f"Searching: {budget.nodes:,} nodes in {elapsed:.0f} s. Ctrl+C stops.", None

    with progress(report):
        question: Question = "value and a best move" if arguments.quick else "every move"
        advice = solver_for(position.board).ask(position, question, budget)
    solution = Solution(advice, arguments.quick, budget.nodes, perf_counter() - started)
    text = (
        json.dumps(solution_fields(solution))
        if arguments.json
        else "\n".join(solution_lines(solution))
    )
    print(text, flush=True)
