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
from typing import Any, NamedTuple

from engine.coach.reasons import merit
from engine.errors import GameError, WrongSizeError, quoted
from engine.games import kind_of
from engine.records.lists import moves_in
from engine.rules.game import Rules, State
from engine.rules.layouts import LONGEST_LAYOUT
from engine.rules.notation import parse_board, parse_layout, replay
from engine.search.budget import Budget
from engine.search.schedule import Question
from engine.solving.solver import Advice, solver_for
from engine.wording import forecast, prospect, short_prospect, where_to_play
from tui.console.grids import labelled_board
from tui.console.parser import Parser, UsageError, complain, seconds
from tui.console.progress import progress

WIDEST_IN_WORDS = 5
"""The most columns that a board with labels in words may have.

A wider board gets short labels, to stay within 80 characters.
"""


class Solution(NamedTuple):
    advice: Advice
    quick: bool
    nodes: int
    seconds: float

    @property
    def likely_move(self) -> int | None:
        """The move that looks best, or None if a move is proven best."""
        return None if self.advice.proven else self.advice.cells[0]

    @property
    def reason(self) -> str | None:
        """The reason for the best move, or for the likely one."""
        cells, _, analysis, _ = self.advice
        reason = merit(analysis, min(cells)) if cells else None
        return reason.clause if reason else None

    @property
    def estimate(self) -> float | None:
        """The estimated value, from +1 (X wins) to -1 (O wins), or None if it is fully proven."""
        value = self.advice.analysis.value
        if value.proven and self.advice.proven:
            return None
        return round(self.advice.outlook, 3) or 0.0  # Never minus zero.


def solution_fields(solution: Solution) -> dict[str, Any]:
    analysis = solution.advice.analysis
    position = analysis.position
    best_move = (
        -1 if position.result else min(solution.advice.cells) if solution.advice.proven else None
    )
    fields: dict[str, Any] = {
        "layout": position.layout,
        "board": position.board.name,
        "to_move": None if position.result else position.turn,
        "proven": analysis.value.proven and best_move is not None,
        **analysis.value._asdict(),
        "best_move": best_move,
        "reason": solution.reason,
    }
    if not solution.quick:
        fields["proven"] = analysis.proven
        fields["best_moves"] = analysis.best_moves if analysis.knows_all_best_moves else None
        fields["moves"] = [{"cell": cell, **end._asdict()} for cell, end in analysis.moves.items()]
    if solution.likely_move is not None:
        fields["likely_move"] = solution.likely_move
    if solution.estimate is not None:
        fields["estimate"] = solution.estimate
    return fields | {"nodes": solution.nodes, "seconds": round(solution.seconds, 6)}


def solution_lines(solution: Solution) -> Iterator[str]:
    analysis = solution.advice.analysis
    position = analysis.position
    best = sorted(solution.advice.cells) if solution.advice.proven else []
    board, side = position.board, position.turn
    label = prospect if board.cols <= WIDEST_IN_WORDS else short_prospect
    labels = {cell: label(end, side) for cell, end in analysis.moves.items()}
    labels |= {cell: f"{labels[cell]}*" for cell in best}
    yield from labelled_board(position, {} if solution.quick else labels)
    yield ""

    outlook = forecast(position, analysis.value).capitalize()
    if position.result:
        yield f"The game is over. {outlook}."
        return
    yield f"{side.upper()} to move{where_to_play(position)}. {outlook}."
    if not analysis.value.final_state:
        yield f"The estimate is {solution.estimate:+.2f}, where +1 is a win for X and -1 one for O."
    if solution.likely_move is not None:
        yield f"Likely best, but unproven: {board.place(solution.likely_move)}."
        yield from [f"It {solution.reason}."] if solution.reason else []
    elif len(best) == 1 or solution.quick:
        why = f", which {solution.reason}" if solution.reason else ""
        yield f"Best: {board.place(best[0])}{why}."
    elif len(best) == len(analysis.moves):
        yield "Every move is as good as any other."
    else:
        yield f"Best: {', '.join(board.place(cell) for cell in best)}."
    if not solution.quick:
        yield f"Each empty cell shows what playing there leads to for {side.upper()}; * is best."
        if label is short_prospect:
            yield "W3 wins in 3, L2 loses in 2, = is a cat, and ? is unproven."
    if not kind_of(board).is_solved:
        yield f"Searched {solution.nodes:,} nodes in {solution.seconds:.2f} s."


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
        _answer(replay(board, moves_in(board, arguments.moves))[-1], arguments)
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
    """Yield each layout as its line arrives, so that a program can converse through a pipe."""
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
