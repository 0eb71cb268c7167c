"""Laying out and drawing a board in a given space. Knows nothing of Textual."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.rules.board import STANDARD, Board
from engine.rules.notation import COLUMN_LETTERS
from engine.rules.position import Position
from tui.fullscreen.widgets.marks import draw_mark

GUTTER = 2
"""The width of the row numbers."""


class Run(NamedTuple):
    text: str
    inks: str
    """Their names, with spaces between."""
    cell: int | None = None


class Label(NamedTuple):
    """Words in an empty cell. `short` stands in where `text` does not fit."""

    text: str
    short: str
    ink: str
    caption: str = ""
    """Goes above, in a cell that is tall enough."""


class Picture(NamedTuple):
    """All that there is to draw."""

    position: Position
    last_move: int | None = None
    cursor: int | None = None
    labels: Mapping[int, Label] = {}


class Fit(NamedTuple):
    """How large a board is drawn."""

    board: Board
    cell_width: int
    cell_height: int
    has_grid: bool
    has_coordinates: bool

    @property
    def rule(self) -> int:
        """The thickness of the lines between cells."""
        return 1 if self.has_grid else 0

    @property
    def gutter(self) -> int:
        return GUTTER if self.has_coordinates else 0

    @property
    def width(self) -> int:
        return self.gutter + self.board.cols * (self.cell_width + self.rule) - self.rule

    @property
    def height(self) -> int:
        cells = self.board.rows * (self.cell_height + self.rule) - self.rule
        return cells + 1 if self.has_coordinates else cells


def best_fit(board: Board, width: int, height: int) -> Fit | None:
    """The largest that fits. If only the height is lacking, the smallest, to be scrolled."""
    named = board != STANDARD
    heights = (*range(height | 1, 2, -2), 2, 1)  # Odd, so that a cell has a middle.
    fits = [Fit(board, 2 * tall + 1, tall, True, named) for tall in heights]
    fits += [Fit(board, 3, 1, False, named), Fit(board, 3, 1, False, False)]
    narrow_enough = [fit for fit in fits if fit.width <= width]
    fallback = narrow_enough[-1] if narrow_enough else None
    return next((fit for fit in narrow_enough if fit.height <= height), fallback)


def draw(picture: Picture, fit: Fit) -> Iterator[list[Run]]:
    """Each line of the board."""
    board, position = fit.board, picture.position
    winning = 0
    if position.result and position.result != "d":
        for line in position.completed_lines(position.result):
            winning |= line
    gutter = " " * fit.gutter

    if fit.has_coordinates:
        letters = (letter.center(fit.cell_width) for letter in COLUMN_LETTERS[: board.cols])
        yield [Run(gutter + (" " * fit.rule).join(letters), "muted")]
    for row in range(board.rows):
        if row and fit.has_grid:
            yield [Run(gutter + "┼".join(["─" * fit.cell_width] * board.cols), "grid")]
        cells = [
            _draw_cell(picture, fit, cell, bool(winning >> cell & 1))
            for cell in range(row * board.cols, (row + 1) * board.cols)
        ]
        for y in range(fit.cell_height):
            numbered = fit.has_coordinates and y == (fit.cell_height - 1) // 2
            runs = [Run(str(row + 1).ljust(GUTTER) if numbered else gutter, "muted")]
            for col, cell_lines in enumerate(cells):
                if col and fit.has_grid:
                    runs.append(Run("│", "grid"))
                runs += cell_lines[y]
            yield runs


def _draw_cell(picture: Picture, fit: Fit, cell: int, wins: bool) -> list[list[Run]]:
    width, height = fit.cell_width, fit.cell_height
    if side := picture.position.mark_at(cell):
        rows, ink = draw_mark(side, width, height), str(side)
    else:
        label = picture.labels.get(cell) or Label("", "" if fit.has_grid else "·", "faint")
        rows, ink = _draw_label(label, width, height), label.ink
    # A mark that reaches its cell's edges is hard to make out in reverse, so it gets bars
    # instead, and the other marks fade.
    is_snug = height in (2, 3)
    has_bars = wins and is_snug
    ground = " tint" if has_bars or cell == picture.last_move else ""
    if wins and not has_bars:
        ground = f" {ink} winning"
    elif not wins and picture.position.result in ("x", "o") and is_snug:
        ink = "faint"

    # The cursor and the last move show as signs at the cell's edges, so they need no colour.
    edges: dict[int, tuple[str, str]] = {}
    if cell == picture.last_move:
        edges[(height - 1) // 2] = ("▸◂", ink)
    if has_bars:
        edges = dict.fromkeys(range(height), ("▌▐", ink))
    if cell == picture.cursor:
        corners = {0: "[]"} if height == 1 else {0: "┏┓", height - 1: "┗┛"}
        edges |= {y: (signs, "cursor") for y, signs in corners.items()}

    lines: list[list[tuple[str, str]]] = []
    for y, row in enumerate(rows):
        if y not in edges:
            lines.append([(row, ink + ground)])
        elif row[0] != " " or row[-1] != " ":  # A label leaves no room for the cursor's signs.
            lines.append([(row, f"{ink} winning")])
        else:
            signs, edge_ink = edges[y]
            edge_ink += ground
            lines.append([(signs[0], edge_ink), (row[1:-1], ink + ground), (signs[1], edge_ink)])
    return [[Run(text, inks, cell) for text, inks in line] for line in lines]


def _draw_label(label: Label, width: int, height: int) -> tuple[str, ...]:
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
