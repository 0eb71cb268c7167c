"""A traced search as a table of counts, as indented steps, and as JSON."""

from collections.abc import Iterator, Mapping
from math import isinf
from typing import Any

from engine.rules.in_a_row import STANDARD
from engine.rules.notation import parse_layout
from engine.teaching.textbook import x_is_to_move
from engine.teaching.trace import Step, move_between
from engine.wording import counted
from tui.console.grids import small_board, table

TITLES = {
    "minimax": "Minimax",
    "alphabeta": "Alpha-beta",
    "table": "Alpha-beta with a table",
    "symmetry": "Alpha-beta with a table and symmetry",
}
MEANINGS = {1: "X wins", 0: "a cat", -1: "O wins"}


def signed(number: float) -> str:
    sign = "+" if number > 0 else "−" if number < 0 else ""
    return sign + ("∞" if isinf(number) else f"{abs(number):.0f}")


def value_of(step: Step) -> str:
    return f"{step.relation.strip('=')}{signed(step.value)}"


def move_to(step: Step, child: str) -> str:
    return STANDARD.coordinate(move_between(step.layout, child))


def counts(step: Step) -> str:
    nouns = {"node": step.nodes, "cut-off": step.cutoffs, "table hit": step.table_hits}
    return ", ".join(counted(number, noun) for noun, number in nouns.items() if number)


def comparison_lines(steps: Mapping[str, Step], our_nodes: int) -> Iterator[str]:
    root = next(iter(steps.values()))
    yield from small_board(parse_layout(root.layout))
    yield from ("", f"The value is {signed(root.value)}: {MEANINGS[root.value]}.", "")
    rows: list[list[str | int]] = [
        [name, step.nodes, step.cutoffs, step.table_hits] for name, step in steps.items()
    ]
    yield from table(
        ("Search", "Nodes", "Cut-offs", "Table hits"), [*rows, ["our solver", our_nodes, "", ""]]
    )
    yield ""
    yield "Every call is a node. A cut-off is a node that left moves untried."
    yield "Ours also reads threats and finds how soon the game ends. --search shows the steps."


def step_lines(search_name: str, root: Step, depth: int) -> Iterator[str]:
    yield f"{TITLES[search_name]} from {root.layout}: {counts(root)}."
    yield "X maximises, O minimises. Each line is a call, and then what it returns."
    yield ""
    yield from _lines(root, "start", depth, "", search_name != "minimax")


def _lines(step: Step, move: str, depth: int, indent: str, has_window: bool) -> Iterator[str]:
    window = f"  α {signed(step.alpha)}, β {signed(step.beta)}" if has_window else ""
    note = "the game ends" if step.is_end else "from the table" if step.is_table_hit else ""
    if step.tried and not depth:
        note = counted(step.nodes, "node")
    rows = "/".join(step.layout[start : start + 3] for start in (0, 3, 6))
    yield f"{indent}{move} {rows}{window}  → {value_of(step)}" + (f"  ({note})" if note else "")
    if not depth:
        return
    mark = "X" if x_is_to_move(step.layout) else "O"
    for child in step.below:
        yield from _lines(
            child, f"{mark} {move_to(step, child.layout)}", depth - 1, f"{indent}│ ", has_window
        )
    if step.pruned:
        alpha, beta = (step.value, step.beta) if mark == "X" else (step.alpha, step.value)
        moves = " ".join(move_to(step, child) for child in step.pruned)
        yield f"{indent}│ cut-off, as α {signed(alpha)} ≥ β {signed(beta)}: {moves} not tried"


def count_fields(step: Step) -> dict[str, Any]:
    return {name: getattr(step, name) for name in ("value", "nodes", "cutoffs", "table_hits")}


def step_fields(step: Step, depth: int) -> dict[str, Any]:
    """Return a step and those below it as JSON fields. An unbounded alpha or beta is null."""
    alpha, beta = (None if isinf(side) else int(side) for side in (step.alpha, step.beta))
    return {
        "layout": step.layout,
        "alpha": alpha,
        "beta": beta,
        **count_fields(step),
        "is_table_hit": step.is_table_hit,
        "pruned": [move_between(step.layout, child) for child in step.pruned],
        "steps": [step_fields(child, depth - 1) for child in step.below] if depth else [],
    }
