"""What there is to draw of a board, and the pieces that the drawing is made of."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.rules.game import State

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

    position: State
    last_move: int | None = None
    cursor: int | None = None
    labels: Mapping[int, Label] = {}
    in_play: Mapping[int, str] = {}
    """The small boards in which a move may be made, each with the key that picks it, if any."""
    shaded: int = 0
    """The cells of a threat."""
    has_coordinates: bool = True
    """Only a board on which a typed cell is played shows them."""

    @property
    def winning_cells(self) -> int:
        result, cells = self.position.result, 0
        for line in self.position.completed_lines(result) if result and result != "d" else ():
            cells |= line
        return cells
