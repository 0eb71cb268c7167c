"""The game tree as a table, as JSON, and for Graphviz."""

import json
from collections import Counter

from engine.rules.in_a_row import STANDARD, Position
from engine.solving.solver import solved
from engine.teaching.tree import TURNS, Edge, Tree
from engine.wording import counted
from tui.console.grids import table
from tui.teaching.svg import FILLS

MERGED = {
    "full": "Rotations and reflections are merged at every move (full symmetry).",
    "rotation": "Rotations are merged at every move; reflections are kept apart.",
    "none": "No symmetry is merged.",
}
BEST = "A strong line is a best move: the soonest win, else a cat, else the latest loss."
TURN_SIGNS = dict(zip(TURNS, ("", "↻", "↻↻", "↺", "↔", "╱", "↕", "╲"), strict=True))


def edge_label(edge: Edge) -> str:
    return f"{STANDARD.coordinate(edge.cell)} {TURN_SIGNS[edge.turn]}".strip()


def is_best(position: Position, edge: Edge) -> bool:
    """Return whether the move is a best one: the soonest win, else a draw, else the latest loss."""
    return edge.cell in solved(position).best_moves


def ending(position: Position) -> str:
    """Describe the outcome with best play, like `X wins in 3`, `cat in 6` or `O has won`."""
    final_state, moves_to_end = solved(position).value
    if final_state == "d":
        return f"cat in {moves_to_end}" if moves_to_end else "cat"
    return f"{str(final_state).upper()} {f'wins in {moves_to_end}' if moves_to_end else 'has won'}"


def turn_legend(tree: Tree) -> str:
    used = {edge.turn for edges in tree.moves.values() for edge in edges}
    signs = ", ".join(
        f"{sign} {turn}" for turn, sign in TURN_SIGNS.items() if sign and turn in used
    )
    return "Moves run from a1, top left, to c3." + (f" After the move: {signs}." if signs else "")


def tree_summary(tree: Tree) -> str:
    size = f"{counted(len(tree.children), 'position')}, {counted(tree.edges, 'edge')}"
    if all(position.result for position in tree.levels[-1]):
        return f"{size}, {counted(tree.games, 'game')}."
    ended = f", by when {counted(tree.games, 'game')} ended" if tree.games else ""
    return f"{size}, up to move {tree.levels[-1][0].ply}{ended}."


def tree_table(tree: Tree) -> str:
    def row(name: str, positions: list[Position]) -> list[str | int]:
        ends = Counter(position.result for position in positions)
        return [name, len(positions), ends["x"], ends["o"], ends["d"]]

    rows = [row(str(level[0].ply), level) for level in tree.levels]
    heading = ("Move", "Positions", "X has won", "O has won", "Cat")
    lines = table(heading, [*rows, row("Total", list(tree.children))])
    return "\n".join([*lines, "", tree_summary(tree), MERGED[tree.merging]])


def tree_json(tree: Tree) -> str:
    nodes = [
        {
            "layout": position.layout,
            **solved(position).value._asdict(),
            "children": [child.layout for child in children],
            "moves": [
                {"cell": cell, "child": child.layout, "turn": turn}
                for cell, child, turn in tree.moves[position]
            ],
        }
        for position, children in tree.children.items()
    ]
    counts = {"positions": len(nodes), "edges": tree.edges, "games": tree.games}
    return json.dumps({"symmetry": tree.merging, **counts, "nodes": nodes})


def tree_dot(tree: Tree) -> str:
    lines = [
        "digraph tree {",
        f'  label="{tree_summary(tree)} {MERGED[tree.merging]} {turn_legend(tree)} {BEST}"',
        '  node [shape=box, style=filled, fontname="Courier"]',
    ]
    for position, edges in tree.moves.items():
        layout, final_state = position.layout, solved(position).value.final_state
        marks = layout.upper().replace("_", ".")
        rows = [" ".join(marks[start : start + 3]) for start in (0, 3, 6)]
        label = r"\n".join([*rows, ending(position)])
        border = ", peripheries=2" if position.result else ""
        lines.append(f'  "{layout}" [label="{label}", fillcolor="{FILLS[final_state]}"{border}]')
        for edge in edges:
            style = "penwidth=2.5" if is_best(position, edge) else "style=dashed"
            lines.append(
                f'  "{layout}" -> "{edge.child.layout}" [label="{edge_label(edge)}", {style}]'
            )
    return "\n".join([*lines, "}"])
