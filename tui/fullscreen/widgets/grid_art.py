"""Laying out and drawing a plain grid in a given space, without Textual."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.rules.game import COLUMN_LETTERS, Rules
from tui.fullscreen.widgets.picture import (
    GUTTER,
    SPRITE_SIZES,
    Picture,
    Run,
    draw_cell,
    draw_tile,
)

RULES = {"lines": 1, "shades": 0, "dots": 0, "tiles": 0, "packed": 0, "close dots": -1}
"""The ways to separate cells, and the columns that each takes.

A tile has its gap within its cell. Close cells share their edges, and so come out square.
Packed cells are one column wide, for the preview of a large board.
"""
TALLEST_TILE = 4


class Fit(NamedTuple):
    """A layout of a board: the size of its cells, and what separates them."""

    board: Rules
    cell_width: int
    cell_height: int
    between: Literal["lines", "shades", "dots", "tiles", "packed", "close dots"]

    @property
    def gutter(self) -> int:
        needs_a_gap = self.board.rows > 9 and self.between not in ("close dots", "packed")
        return 0 if self.board.has_named_cells else GUTTER + needs_a_gap

    @property
    def width(self) -> int:
        rule = RULES[self.between]
        return self.gutter + self.board.cols * (self.cell_width + rule) - rule

    @property
    def height(self) -> int:
        rule = self.between == "lines"
        return self.board.rows * (self.cell_height + rule) - rule + bool(self.gutter)

    def with_room_for_numbers(self, width: int) -> "Fit":
        """Return a layout with wider cells if this one has no room for numbers of two digits."""
        wider = self._replace(between="dots")
        return wider if self.between == "close dots" and wider.width <= width else self

    def draw(self, picture: Picture) -> Iterator[list[Run]]:
        return _draw(picture, self)


def fits(board: Rules, height: int, has_shades: bool) -> list[Fit]:
    """Return the possible layouts of the board, largest first."""
    if board.is_vast:
        tiles = [Fit(board, 2 * tall, tall, "tiles") for tall in range(TALLEST_TILE, 1, -1)]
        return [*tiles, Fit(board, 3, 1, "close dots")]
    heights = range(height | 1, 4, -2)  # Odd, so that a cell has a middle.
    large = [Fit(board, 2 * tall + 1, tall, "lines") for tall in heights]
    sprites = [Fit(board, *size, "shades" if has_shades else "lines") for size in SPRITE_SIZES]
    return [
        *large,
        *sprites,
        Fit(board, 3, 1, "lines"),
        Fit(board, 3, 1, "dots"),
        Fit(board, 3, 1, "close dots"),
    ]


def _draw(picture: Picture, fit: Fit) -> Iterator[list[Run]]:
    """Yield the runs of each line of the board."""
    board, winning, gutter = fit.board, picture.winning_cells, " " * fit.gutter
    size, blank = (fit.cell_width, fit.cell_height), "·" if "dots" in fit.between else ""
    aimed_row, aimed_col = (
        (-1, -1) if picture.cursor is None else divmod(picture.cursor, board.cols)
    )

    def draw(cell: int, is_dark: bool) -> list[list[Run]]:
        wins = bool(winning >> cell & 1) if winning else None
        if fit.between == "tiles":
            return draw_tile(picture, cell, fit.cell_height, wins)
        if fit.between == "packed":
            side = picture.position.mark_at(cell)
            ink = "faint" if wins is False or not side else side
            return [[Run((side or "·").upper(), ink)]]
        ground = " shade" if fit.between == "shades" and is_dark else ""
        return draw_cell(picture, cell, *size, blank, wins, ground)

    if gutter:
        pitch = fit.cell_width + RULES[fit.between]
        yield [Run(gutter + " " * ((fit.cell_width - 1) // 2), "muted")] + [
            Run(letter.ljust(pitch), "cursor" if col == aimed_col and board.is_vast else "muted")
            for col, letter in enumerate(COLUMN_LETTERS[: board.cols * picture.has_coordinates])
        ]
    for row in range(board.rows):
        if row and fit.between == "lines":
            yield [Run(gutter + "┼".join(["─" * fit.cell_width] * board.cols), "grid")]
        cells = [
            draw(cell, is_dark=(row + col) % 2 == 0)
            for col, cell in enumerate(range(row * board.cols, (row + 1) * board.cols))
        ]
        number = f"{row + 1:{len(str(board.rows))}}".ljust(fit.gutter)
        for y in range(fit.cell_height):
            numbered = gutter and picture.has_coordinates and y == (fit.cell_height - 1) // 2
            ink = "cursor" if row == aimed_row and board.is_vast else "muted"
            runs = [Run(number if numbered else gutter, ink)]
            for col, (left, *rest) in enumerate(cell_lines[y] for cell_lines in cells):
                if col and fit.between == "lines":
                    runs.append(Run("│", "grid"))
                elif col and fit.between == "close dots":
                    left = max(runs.pop(), left, key=_claim_to_an_edge)
                runs += left, *rest
            yield runs


def _claim_to_an_edge(run: Run) -> tuple[bool, bool, int]:
    """Rank the neighbours that share an edge: the cursor wins, then a sign, then a background."""
    return "cursor" in run.inks and run.text != " ", run.text != " ", run.inks.count(" ")
