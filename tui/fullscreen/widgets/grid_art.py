"""Laying out and drawing a plain grid in a given space, without Textual."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.rules.game import COLUMN_LETTERS, Rules
from tui.fullscreen.widgets.picture import (
    GUTTER,
    SPRITE_SIZES,
    THIN_MARK_SIZE,
    Picture,
    Run,
    draw_cell,
)

RULES = {"lines": 1, "shades": 0, "dots": 0, "close dots": -1}
"""The ways to separate cells, and the columns that each takes. Close cells share their edges."""
CLOSE_SIZES = ((5, 2), (3, 1))
"""The widths and heights of cells that share their edges.

Such cells come out square, so that a diagonal looks like one.
"""


class Fit(NamedTuple):
    """A layout of a board: the size of its cells, and what separates them."""

    board: Rules
    cell_width: int
    cell_height: int
    between: Literal["lines", "shades", "dots", "close dots"]

    @property
    def gutter(self) -> int:
        needs_a_gap = self.board.rows > 9 and self.between != "close dots"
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
        """Two digits would run together in the closest cells."""
        wider = self._replace(between="dots")
        return wider if self.between == "close dots" and wider.width <= width else self

    def draw(self, picture: Picture) -> Iterator[list[Run]]:
        return _draw(picture, self)


def fits(board: Rules, height: int, has_shades: bool) -> list[Fit]:
    """Return the possible layouts of the board, largest first."""
    heights = range(height | 1, 4, -2)  # Odd, so that a cell has a middle.
    large = [Fit(board, 2 * tall + 1, tall, "lines") for tall in heights]
    if board.is_vast:
        sprites = [Fit(board, *size, "shades" if has_shades else "dots") for size in SPRITE_SIZES]
        sprites += [Fit(board, *THIN_MARK_SIZE, "shades")] if has_shades else []
        return [*large, *sprites, *(Fit(board, *size, "close dots") for size in CLOSE_SIZES)]
    sprites = [Fit(board, *size, "shades" if has_shades else "lines") for size in SPRITE_SIZES]
    return [*large, *sprites, Fit(board, 3, 1, "lines"), Fit(board, 3, 1, "dots")]


def _draw(picture: Picture, fit: Fit) -> Iterator[list[Run]]:
    """Yield the runs of each line of the board."""
    board, winning, gutter = fit.board, picture.winning_cells, " " * fit.gutter
    size, blank = (fit.cell_width, fit.cell_height), "·" if "dots" in fit.between else ""
    aimed_row, aimed_col = (
        (-1, -1) if picture.cursor is None else divmod(picture.cursor, board.cols)
    )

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
            draw_cell(
                picture,
                cell,
                *size,
                blank,
                bool(winning >> cell & 1) if winning else None,
                " shade" if fit.between == "shades" and (row + col) % 2 == 0 else "",
            )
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
    """Rank a run's claim to a shared edge: the cursor, then any other sign, then a background."""
    return "cursor" in run.inks and run.text != " ", run.text != " ", run.inks.count(" ")
