"""The game tree as one picture, and as numbered positions on pages of A4."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, starmap
from math import ceil
from statistics import fmean
from typing import NamedTuple

from engine.rules.in_a_row import STANDARD, Position
from engine.rules.notation import parse_layout
from engine.solving.solver import solved
from engine.teaching.tree import Tree
from engine.wording import counted
from tui.teaching.svg import DEFINITIONS, FILLS, INKS, document, label, marks, placed, text
from tui.teaching.tree_text import (
    BEST,
    MERGED,
    TURN_SIGNS,
    edge_label,
    ending,
    is_best,
    tree_summary,
    turn_legend,
)

# The page is always 1,600 units wide. A wide tree gets smaller boards, and a larger size on screen.
WIDTH, LEFT, RIGHT, TOP = 1600, 130, 30, 170
LARGEST_BOARD, ROW_GAP = 64, 170
MOST_IN_A_TIER, MOST_TIERS, TIER_PITCH = 60, 6, 1.3
FEWEST_PIXELS_FOR_A_BOARD = 40
LEGEND = (
    ("xo_______", "X wins with best play"),
    ("xx_oo___x", "O wins with best play"),
    ("x___o____", "a cat with best play"),
    ("xxxoo____", "the game has ended"),
)

# The frames differ, so that the outcomes can be told apart when printed in grey.
FRAMES = {
    "x": 'stroke-width="1.1"',
    "o": 'stroke-width="1.1" stroke-dasharray="3 1.6"',
    "d": 'stroke-width=".4" rx="4"',
    None: "",
}


class Place(NamedTuple):
    """The middle of a board's top edge, and its size."""

    x: float
    y: float
    size: float


def tree_svg(tree: Tree) -> str:
    places = _lay_out(tree)
    height = max(place.y + place.size for place in places.values()) + 40
    smallest = min(place.size for place in places.values())
    parts = [*_heading(tree), *_row_names(tree, places), *_edges(tree, places)]
    parts += [*_edge_labels(tree, places), *starmap(_board, places.items())]
    scale = max(1, FEWEST_PIXELS_FOR_A_BOARD / smallest)
    return document("The game tree of tic-tac-toe", WIDTH, height, parts, scale)


def _lay_out(tree: Tree) -> dict[Position, Place]:
    """Place each board, spreading each row evenly and sorting it by where the parents are."""
    places: dict[Position, Place] = {}
    parents_at: defaultdict[Position, list[float]] = defaultdict(list, {tree.root: [0.0]})
    y = float(TOP)
    for level in tree.levels:
        # A crowded row zigzags over a few tiers, which keeps its boards large enough to print.
        tiers = min(ceil(len(level) / MOST_IN_A_TIER), MOST_TIERS)
        slot = (WIDTH - LEFT - RIGHT) / (len(level) + tiers - 1)
        size = min(LARGEST_BOARD, slot * tiers * (0.84 if tiers == 1 else 0.7))
        for index, position in enumerate(sorted(level, key=lambda each: fmean(parents_at[each]))):
            x = LEFT + slot * (index + tiers / 2)
            places[position] = Place(x, y + index % tiers * size * TIER_PITCH, size)
            for child in tree.children[position]:
                parents_at[child].append(x)
        y += size * (1 + (tiers - 1) * TIER_PITCH) + ROW_GAP
    return places


def _heading(tree: Tree) -> Iterator[str]:
    root = f" from {tree.root.layout}" if tree.root.ply else ""
    yield text(30, 48, 28, f"The game tree of tic-tac-toe{root}", "font-weight: bold")
    yield text(30, 76, 15, tree_summary(tree))
    yield text(30, 98, 15, MERGED[tree.merging])
    yield text(30, 120, 15, f"{BEST} A board's number is the moves to the end.")
    yield text(30, 142, 15, turn_legend(tree))
    for index, (layout, meaning) in enumerate(LEGEND):
        x, y = 1110 + 240 * (index % 2), 26 + 50 * (index // 2)
        yield _board(parse_layout(layout), Place(x, y, 38))
        yield text(x + 30, y + 24, 15, meaning)


def _row_names(tree: Tree, places: dict[Position, Place]) -> Iterator[str]:
    for level in tree.levels:
        place = min((places[position] for position in level), key=lambda place: place.y)
        middle = place.y + place.size / 2
        yield text(30, middle - 2, 16, f"Move {level[0].ply}", "font-weight: bold")
        yield text(30, middle + 14, 12, counted(len(level), "position"))


def _edges(tree: Tree, places: dict[Position, Place]) -> Iterator[str]:
    for position, edges in tree.moves.items():
        start = places[position]
        for edge in edges:
            end, outcome = places[edge.child], solved(edge.child).value.final_state
            opacity, thinness = (0.9, 28) if is_best(position, edge) else (0.35, 70)
            top = start.y + start.size
            bend = (top + end.y) / 2
            yield (
                f'<path d="M{start.x:.2f} {top:.2f}C{start.x:.2f} {bend:.2f} '
                f'{end.x:.2f} {bend:.2f} {end.x:.2f} {end.y:.2f}" '
                f'stroke="{INKS[outcome]}" opacity="{opacity}" '
                f'stroke-width="{min(start.size, end.size) / thinness:.2f}"/>'
            )


def _edge_labels(tree: Tree, places: dict[Position, Place]) -> Iterator[str]:
    """Yield a label on each edge, at the free spot that is nearest to the child."""
    taken: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    for position, edges in tree.moves.items():
        for edge in edges:
            start, end = places[position], places[edge.child]
            size, words = min(start.size, end.size, 44) * 0.3, edge_label(edge)
            others = taken[edge.child.ply]
            spots = [_along(start, end, share / 100) for share in range(92, 10, -4)]
            is_free = (
                all(abs(x - u) > 2.9 * size or abs(y - v) > 1.1 * size for u, v in others)
                for x, y in spots
            )
            x, y = next(compress(spots, is_free), spots[len(others) % len(spots)])
            others.append((x, y))
            yield label(x, y + size / 3, size, words)


def _along(start: Place, end: Place, share: float) -> tuple[float, float]:
    """Return the point on an edge's curve at `share`, from 0 at the start to 1 at the end."""
    top, rest = start.y + start.size, 1 - share
    bend = (top + end.y) / 2
    x = start.x + (end.x - start.x) * share**2 * (3 - 2 * share)
    return x, rest**3 * top + 3 * rest * share * bend + share**3 * end.y


def board_drawing(position: Position) -> str:
    """Draw a board, with a frame and a fill that show its outcome under best play."""
    outcome = solved(position).value.final_state
    ended = (
        f'<rect y="31.5" width="30" height="3" fill="{INKS[outcome]}"/>' if position.result else ""
    )
    return (
        f'<title>{position.layout}</title><rect width="30" height="30" fill="{FILLS[outcome]}" '
        f'stroke="{INKS[outcome]}" {FRAMES[outcome]}/>{marks(position.layout)}{ended}'
    )


def _board(position: Position, place: Place) -> str:
    outcome, moves_to_end = solved(position).value
    badge = f'<circle cx="30" cy="0" r="4.6" style="fill: {INKS[outcome]}"/>'
    number = text(
        30, 2.6, 7.4, str(moves_to_end), "text-anchor: middle; fill: white; font-weight: bold"
    )
    return placed(*place, board_drawing(position) + (badge + number if moves_to_end else ""))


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
