"""The game tree for A4 paper, as a web page: numbered positions, each with its continuations."""

from engine.rules.in_a_row import STANDARD, Position
from engine.teaching.tree import Tree
from engine.wording import counted
from tui.teaching.svg import DEFINITIONS
from tui.teaching.tree_svg import board_drawing
from tui.teaching.tree_text import MERGED, TURN_SIGNS, ending, is_best, tree_summary, turn_legend

IN_A_ROW = 5
STYLE = """
@page { size: A4; margin: 14mm 12mm;
        @bottom-center { content: counter(page); font: 8pt sans-serif } }
body { font: 8.5pt/1.25 Helvetica, Arial, 'DejaVu Sans', sans-serif; color: #22242e;
       max-width: 186mm; margin: auto; print-color-adjust: exact }
h1 { font-size: 17pt; margin: 0 0 2mm }
h2 { font-size: 11pt; margin: 4mm 0 0; break-after: avoid }
p { margin: 1mm 0 }
.row { display: flex; break-inside: avoid; border-top: .2mm solid #ccc; padding: 1.2mm 0 }
.position { display: flex; width: 20%; gap: 1.5mm; white-space: nowrap }
.board { width: 15mm; flex: none; text-align: center; font-size: 7.5pt }
.board b { font-size: 9.5pt }
.board svg { display: block; width: 15mm }
.moves { padding-top: 4mm }
a { display: block; color: #666; text-decoration: none }
a.best { color: black; font-weight: bold }
"""


def tree_pages(tree: Tree) -> str:
    numbers = {position: number for number, position in enumerate(tree.moves, 1)}
    root = f" from {tree.root.layout}" if tree.root.ply else ""
    parts = [
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">',
        f"<title>The game tree of tic-tac-toe</title><style>{STYLE}</style>",
        f'<svg width="0" height="0" style="position: absolute">{DEFINITIONS}</svg>',
        f"<h1>The game tree of tic-tac-toe{root}</h1>",
        f"<p>{tree_summary(tree)} {MERGED[tree.merging]}</p>",
        "<p>Beside each position are its moves, and the number of the position that each leads to. "
        "<b>Bold</b> moves are the best. Below the board stands the outcome with best play, and "
        "the moves to the end.</p>",
        f"<p>{turn_legend(tree)}</p>",
    ]
    for level in tree.levels:
        first, last = numbers[level[0]], numbers[level[-1]]
        span = f"{first} to {last}" if last > first else first
        parts.append(f"<h2>After {counted(level[0].ply, 'move')}: {span}</h2>")
        for start in range(0, len(level), IN_A_ROW):
            cards = (_card(tree, position, numbers) for position in level[start : start + IN_A_ROW])
            parts.append(f'<div class="row">{"".join(cards)}</div>')
    return "\n".join([*parts, "</html>"])


def _card(tree: Tree, position: Position, numbers: dict[Position, int]) -> str:
    links = ""
    for edge in tree.moves[position]:
        kind, number = "best" if is_best(position, edge) else "worse", numbers[edge.child]
        words = f"{STANDARD.coordinate(edge.cell)} → {number} {TURN_SIGNS[edge.turn]}"
        links += f'<a class="{kind}" href="#p{number}">{words}</a>'
    picture = f'<svg viewBox="-1 -1 32 36">{board_drawing(position)}</svg>'
    return (
        f'<div class="position" id="p{numbers[position]}"><div class="board">'
        f"<b>{numbers[position]}</b>{picture}{ending(position)}</div>"
        f'<div class="moves">{links}</div></div>'
    )
