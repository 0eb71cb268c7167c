"""Laying out and drawing a plain grid in a given space. Knows nothing of Textual."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.rules.game import COLUMN_LETTERS, Rules
from tui.fullscreen.widgets.picture import GUTTER, SPRITE_SIZES, Picture, Run, draw_cell


class Fit(NamedTuple):
    """How large a board is drawn."""

    board: Rules
    cell_width: int
    cell_height: int
    has_grid: bool
    has_coordinates: bool
    is_chequered: bool = False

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

    def draw(self, picture: Picture) -> Iterator[list[Run]]:
        return _draw(picture, self)


def fits(board: Rules, height: int, has_shades: bool) -> list[Fit]:
    """The largest first."""
    needs_coordinates = not board.has_named_cells
    heights = range(height | 1, 4, -2)  # Odd, so that a cell has a middle.
    large = [Fit(board, 2 * tall + 1, tall, True, needs_coordinates) for tall in heights]
    sprites = [
        Fit(board, *size, not has_shades, needs_coordinates, has_shades) for size in SPRITE_SIZES
    ]
    letters = [Fit(board, 3, 1, has_grid, needs_coordinates) for has_grid in (True, False)]
    return [*large, *sprites, *letters]


def _draw(picture: Picture, fit: Fit) -> Iterator[list[Run]]:
    """Each line of the board."""
    board, winning = fit.board, picture.winning_cells
    gutter, blank = " " * fit.gutter, "" if fit.has_grid or fit.is_chequered else "·"
    size = fit.cell_width, fit.cell_height

    if fit.has_coordinates:
        shown = COLUMN_LETTERS[: board.cols * picture.has_coordinates]
        letters = (letter.center(fit.cell_width) for letter in shown)
        yield [Run(gutter + (" " * fit.rule).join(letters), "muted")]
    for row in range(board.rows):
        if row and fit.has_grid:
            yield [Run(gutter + "┼".join(["─" * fit.cell_width] * board.cols), "grid")]
        cells = [
            draw_cell(
                picture,
                cell,
                *size,
                blank,
                bool(winning >> cell & 1) if winning else None,
                " shade" if fit.is_chequered and (row + col) % 2 == 0 else "",
            )
            for col, cell in enumerate(range(row * board.cols, (row + 1) * board.cols))
        ]
        for y in range(fit.cell_height):
            numbered = gutter and picture.has_coordinates and y == (fit.cell_height - 1) // 2
            runs = [Run(str(row + 1).ljust(GUTTER) if numbered else gutter, "muted")]
            for col, cell_lines in enumerate(cells):
                if col and fit.has_grid:
                    runs.append(Run("│", "grid"))
                runs += cell_lines[y]
            yield runs
