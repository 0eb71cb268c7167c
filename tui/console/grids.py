"""Boards and tables in plain text."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from engine.rules.game import COLUMN_LETTERS, State


def labelled_board(position: State, labels: Mapping[int, str]) -> list[str]:
    """Draw the board as a grid with coordinates, with `labels` in its empty cells."""
    board = position.board
    width = max(map(len, labels.values()), default=1) + 2
    blank = "·" if board.regions else ""
    cells = [
        ((position.mark_at(cell) or "").upper() or labels.get(cell, blank)).center(width)
        for cell in range(board.size)
    ]
    lines = ["   " + " ".join(letter.center(width) for letter in COLUMN_LETTERS[: board.cols])]
    block = 3 if board.regions else 1  # Among small boards, only their edges are ruled.
    for row in range(board.rows):
        if row and row % block == 0:
            lines.append(
                "   " + "┼".join(["─" * (block * (width + 1) - 1)] * (board.cols // block))
            )
        starts = range(row * board.cols, (row + 1) * board.cols, block)
        lines.append(f"{row + 1:<3}" + "│".join(" ".join(cells[at : at + block]) for at in starts))
    return [line.rstrip() for line in lines]


def small_board(position: State, special: Mapping[int, str] = {}) -> list[str]:
    """Draw the board with three characters a cell. `special` replaces the text of some cells."""
    board = position.board
    cells = [
        special.get(cell, f" {(position.mark_at(cell) or '.').upper()} ")
        for cell in range(board.size)
    ]
    return [
        "".join(cells[start : start + board.cols]) for start in range(0, board.size, board.cols)
    ]


def side_by_side(blocks: Sequence[Sequence[str]], gap: str = "   ") -> list[str]:
    widths = [max(map(cell_len, block)) for block in blocks]
    return [
        gap.join(map(set_cell_size, parts, widths)).rstrip()
        for parts in zip_longest(*blocks, fillvalue="")
    ]


def table(heading: Sequence[str], rows: Iterable[Sequence[str | int]], words: int = 1) -> list[str]:
    """Lay out a table whose first `words` columns are aligned left, and the others right."""
    cells = [heading, *([f"{c:,}" if isinstance(c, int) else c for c in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            [
                *map(set_cell_size, row[:words], widths),
                *map(_to_the_right, row[words:], widths[words:]),
            ]
        ).rstrip()
        for row in cells
    ]


def _to_the_right(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text
