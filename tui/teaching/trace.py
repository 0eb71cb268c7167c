"""Compare the textbook searches on a 3x3 layout, or follow one step by step.

X maximises +1, 0 and -1, cells are tried from 0 to 8, and every call counts as
a node. A search always runs to the end; --depth is how much of it is shown.

examples:
  catsgame trace
  catsgame trace --search alphabeta xox_o__x_
  catsgame trace --search table -o slide.svg xo__x___o
"""

import json
from argparse import Namespace
from collections.abc import Callable

from engine import Solver
from engine.rules.notation import parse_layout
from engine.search.budget import Budget
from engine.teaching.textbook import SEARCHES
from engine.teaching.trace import Step, trace
from tui.console.output import add_output_flags, chosen_format, deliver
from tui.console.parser import Parser, UsageError, whole_number
from tui.teaching.trace_svg import COLUMNS_ON_A_SLIDE, DEEPEST_ON_A_SLIDE, columns, trace_svg
from tui.teaching.trace_text import comparison_lines, count_fields, step_fields, step_lines

FORMATS = ["text", "json", "svg"]
USUAL_STEPS, MOST_COLUMNS = 120, 600


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("layout", metavar="LAYOUT", nargs="?", default="_" * 9, help="like x___o____")
    add("--search", choices=SEARCHES, help="show its steps; default: compare all four")
    add("--depth", type=whole_number, metavar="N", help="default: what fits a page or a slide")
    add_output_flags(parser, FORMATS)


def run(arguments: Namespace) -> int:
    format_name, position = chosen_format(arguments, FORMATS), parse_layout(arguments.layout)
    search = arguments.search or ("alphabeta" if format_name == "svg" else None)
    kept = arguments.depth
    if kept is None:  # An early position's whole tree fits no page, so not all of it is kept.
        kept = 9 if position.ply > 2 else DEEPEST_ON_A_SLIDE
    steps = {
        name: trace(name, position.layout, kept if search else 0)
        for name in ([search] if search else SEARCHES)
    }
    budget = Budget()
    Solver(position.board).value(position, budget)

    depth = kept
    if search and arguments.depth is None:
        depth = _deepest(kept, lambda depth: len(list(steps[search].walk(depth))) <= USUAL_STEPS)
    if format_name == "svg":
        text = _picture(str(search), steps[str(search)], arguments.depth)
    elif format_name == "json":
        searches = {name: count_fields(step) for name, step in steps.items()}
        if search:
            searches[search] |= step_fields(steps[search], depth)
        text = json.dumps(
            {"layout": position.layout, "searches": searches, "solver": {"nodes": budget.nodes}}
        )
    elif search:
        text = "\n".join(step_lines(search, steps[search], depth))
    else:
        text = "\n".join(comparison_lines(steps, budget.nodes))
    deliver(text, arguments, is_for_people=format_name == "text")
    return 0


def _picture(search: str, root: Step, depth: int | None) -> str:
    if depth is None:
        depth = _deepest(
            DEEPEST_ON_A_SLIDE, lambda depth: columns(root, depth) <= COLUMNS_ON_A_SLIDE
        )
    if (width := columns(root, depth)) > MOST_COLUMNS:
        raise UsageError(
            f"that is {width:,} boards wide, over the limit of {MOST_COLUMNS}; lower --depth"
        )
    return trace_svg(search, root, depth)


def _deepest(most: int, fits: Callable[[int], bool]) -> int:
    return max(filter(fits, range(1, most + 1)), default=1)
