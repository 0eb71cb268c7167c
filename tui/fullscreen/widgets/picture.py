"""The description of a board to draw, and the drawing of one cell. No sign relies on colour."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count, cycle
from math import hypot
from typing import NamedTuple

from engine.rules.game import BOTH_SIDES, Side, State, other, union

GUTTER = 2
"""The width of the row numbers."""


class Run(NamedTuple):
    text: str
    inks: str
    """The names of the text's inks, separated by spaces."""
    cell: int | None = None


class Label(NamedTuple):
    """Words in an empty cell. `short` stands in where `text` does not fit."""

    text: str
    short: str
    ink: str
    caption: str = ""
    """A line above the text, shown in a cell that is tall enough."""


STAR, PLAYED = Label("★", "★", "cursor"), Label("?", "?", "loss", caption="played")


class Picture(NamedTuple):
    """A position, with everything else that is drawn on its board."""

    position: State
    last_move: int | None = None
    cursor: int | None = None
    labels: Mapping[int, Label] = {}
    in_play: Mapping[int, str] = {}
    """The small boards in which a move may be made, each with the key that picks it, if any."""
    shaded: int = 0
    """The cells of a threat, as a bit mask."""
    has_coordinates: bool = True
    """Whether to show the coordinates. Only a board that takes typed cells does."""
    lit: int = 0
    """The cells of an idea, as a bit mask."""
    numbers: Mapping[int, int] = {}
    """The number of the move in each cell, where those are shown in place of the marks."""

    @property
    def focus(self) -> int:
        """The cell that a scrolling board keeps in view: the cursor, a sign or the last move."""
        signs = (cell for cell, label in self.labels.items() if label.ink != "faint")
        return next(signs, self.last_move or 0) if self.cursor is None else self.cursor

    @property
    def winning_cells(self) -> int:
        result = self.position.result
        return union(self.position.completed_lines(result) if result and result != "d" else ())


def numbered(line: Sequence[int], first: Side) -> dict[int, Label]:
    """Label the moves of an expected line with their numbers, in the colours of their sides."""
    steps = zip(line, cycle((first, other(first))), map(str, count(1)))
    return {cell: Label(f"{side.upper()} ({number})", number, side) for cell, side, number in steps}


QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""Block characters, indexed by their filled quarters: upper left is 1, lower right is 8."""

# The marks for cells in which computed shapes would look wrong, by side and cell height.
SMALL_MARKS = {
    ("x", 1): ("X",),
    ("o", 1): ("O",),
    ("x", 3): ("▄  ▄", " ██ ", "▀  ▀"),
    ("o", 3): ("▗▄▄▖", "█  █", "▝▀▀▘"),
    ("x", 4): ("▄▖  ▗▄", "▝▜▙▟▛▘", "▗▟▛▜▙▖", "▀▘  ▝▀"),
    ("o", 4): (" ▗▄▄▖ ", "▟▀  ▀▙", "▜▄  ▄▛", " ▝▀▀▘ "),
}
SPRITE_SIZES = ((8, 4), (6, 3))
"""The cell sizes of the sprites in `SMALL_MARKS`. They are too small to spare rows for lines."""


@cache
def draw_mark(side: Side, width: int, height: int) -> tuple[str, ...]:
    """Return the rows of a cell that holds this side's mark."""
    if small := SMALL_MARKS.get((side, height)):
        return tuple(row.center(width) for row in small)

    # Lengths are in character widths. A character is two of them tall.
    radius = round(height * 0.76)
    ring_width, arm_width = 0.12 + radius * 0.24, max(0.8, radius * 0.16)

    def is_inked(x: float, y: float) -> bool:
        if side == "o":
            return -0.12 < radius - hypot(x, y) < ring_width
        return abs(abs(x) - abs(y)) < arm_width and max(abs(x), abs(y)) < radius

    def character(col: int, row: int) -> str:
        left, top = col - width / 2 + 0.25, 2 * row - height + 0.5
        quarters = (is_inked(left + part % 2 / 2, top + part // 2) << part for part in range(4))
        return QUADRANTS[sum(quarters)]

    return tuple("".join(character(col, row) for col in range(width)) for row in range(height))


SMALLEST_SPRITE = 3
TALLEST_IN_A_CROWD = 4
"""The tallest cell for which the marks outside a winning line fade, so that it stands out."""


def draw_cell(
    picture: Picture,
    cell: int,
    width: int,
    height: int,
    blank: str,
    wins: bool | None,
    ground: str = "",
) -> list[list[Run]]:
    """Return a cell's lines, each as three runs: its left edge, its middle and its right edge.

    `blank` is shown in an empty cell. `wins` says whether the cell is in the winning line, and is
    None while nobody has won.
    """
    if side := picture.position.mark_at(cell):
        rows, ink = draw_mark(side, width, height), str(side)
        if number := picture.numbers.get(cell):
            text = f"{side.upper()} {number}" if width > len("X 10") else f"{number % 100:>2}"
            rows = draw_label(Label(text, text, ink), width, height)
    else:
        label = picture.labels.get(cell) or Label("", blank, "faint")
        rows, ink = draw_label(label, width, height), label.ink

    has_bars = wins and height == SMALLEST_SPRITE  # It would be hard to make out in reverse.
    if wins and not has_bars:
        ground = f" {ink} winning"
    elif picture.shaded >> cell & 1:
        ground = " threat"
    elif picture.lit >> cell & 1:
        ground = " lit"
    elif wins or cell == picture.last_move:
        ground = " tint"
    if wins is False and height <= TALLEST_IN_A_CROWD:
        ink = "faint"

    edges: dict[int, tuple[str, str]] = {}
    if cell == picture.last_move:
        edges[(height - 1) // 2] = ("▸◂", ink)
    if has_bars:
        edges = dict.fromkeys(range(height), ("▌▐", ink))
    if cell == picture.cursor:
        corners = {0: "[]"} if height == 1 else {0: "┏┓", height - 1: "┗┛"}
        edges |= {y: (signs, "cursor") for y, signs in corners.items()}

    lines = []
    for y, row in enumerate(row.center(width) for row in rows):
        signs, edge_ink = edges.get(y, (row[0] + row[-1], ink))
        inks = edge_ink + ground, ink + ground, edge_ink + ground
        if y in edges and (row[0] != " " or row[-1] != " "):  # A label leaves the signs no room.
            signs, inks = row[0] + row[-1], (f"{ink} winning",) * 3
        parts = zip((signs[0], row[1:-1], signs[1]), inks, strict=True)
        lines.append([Run(*part, cell) for part in parts])
    return lines


def draw_tile(picture: Picture, cell: int, height: int, wins: bool | None) -> list[list[Run]]:
    """Return the lines of a cell that is twice as wide as tall, in which a mark is a tile.

    Its last column and its last half row are the gap. Pale tiles are the numbered moves of a line,
    or the marks outside a winning line.
    """
    side, label = picture.position.mark_at(cell), picture.labels.get(cell)
    text, ink, face = "·", "faint", "faint"
    if side:
        text, ink, face = str(picture.numbers.get(cell, side.upper())), side, f"{side} winning"
        if wins is False:
            ink, face = f"pale-{side}", f"on-pale-{side}"
    elif label:
        text, ink = label.short, f"pale-{label.ink}" if label.ink in BOTH_SIDES else label.ink
        face = f"on-{ink}" if label.ink in BOTH_SIDES else ink
    is_tile = face != ink
    ground = " threat" if picture.shaded >> cell & 1 else " lit" if picture.lit >> cell & 1 else ""
    if cell == picture.cursor:
        text, face = f"[{text[:1]}]", face if is_tile else "cursor"
    elif cell == picture.last_move:
        text = f"▸{text}◂"

    width, middle = 2 * height - 1, (height - 1) // 2
    rows = [
        (text if y == middle else "", face if is_tile else face + ground) for y in range(height - 1)
    ]
    rows.append(("▀" * width, ink + ground) if is_tile else ("", "faint"))
    gap = Run(" ", ground if is_tile else "", cell)
    return [[Run(row.center(width), inks, cell), gap] for row, inks in rows]


@cache
def draw_label(label: Label, width: int, height: int) -> tuple[str, ...]:
    words = label.text.splitlines()
    if len(words) == 1 and len(label.text) > width:
        words = label.text.split(" ", 1)
    if not words or len(words) > height or max(map(len, words)) > width:
        words = [label.short]
    above = (height - len(words)) // 2
    rows = [""] * above + words + [""] * (height - above - len(words))
    if above > 1:
        rows[above - 1] = label.caption
    return tuple(f"{row:^{width}}" for row in rows)
