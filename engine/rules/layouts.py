"""The cells of a layout, however it was typed or pasted: signs, a program's list, or a drawing.

Each reader gives the cells as x, o and _, or None if the text is not of its kind.
"""

import re

from engine.errors import NotationError, WrongSizeError, quoted
from engine.rules.in_a_row import Board

EMPTY_SIGNS = "_.-*·"
ROW_SEPARATORS = "/;\n\r"
SEPARATORS = ROW_SEPARATORS + "|, \t\xa0"
LONGEST_LAYOUT = 4000
EMPTY_WORDS = {"", "b", "e", "null", "none", "nil", "empty", "blank", *EMPTY_SIGNS}
NUMBERS = {"0": "_", "1": "x", "2": "o"}
OUR_LABELS = r"((wins|loses)( in \d+)?|cat|unproven|[wl]\d*|[=?]|[\d.]+%|\d+-\d+-\d+)\*?"
"""A pattern for the labels that this program's commands print in an empty cell."""


def read_cells(text: str, board: Board) -> str:
    if len(text) > LONGEST_LAYOUT:
        raise NotationError(f"a layout has at most {LONGEST_LAYOUT:,} characters")
    text = re.sub(r"(?m)^```.*\n?", "", text.lower().replace("\r\n", "\n").replace("\xa0", " "))
    try:
        return _as_signs(text, board)
    except NotationError:
        for reader in (_as_list, _as_drawing, _as_spaced, _as_numbers, _as_words):
            if (cells := reader(text, board)) is not None:
                return _whole(cells, board)
        raise


def _as_list(text: str, board: Board) -> str | None:
    """Read a JSON or Python list of cells or of whole rows, or a list of lists of cells."""
    if not (found := re.fullmatch(r"\s*(?:\w+\s*=\s*)?(\[.*\]|\(.*,.*\))[\s,;]*", text, re.DOTALL)):
        return None
    rows: list[list[str]] = []
    for inner in re.findall(r"[\[(]([^\[\]()]*)[\])]", found[1]):
        items = [item.strip("\"'") for item in re.findall(r"\"[^\"]*\"|'[^']*'|[^\s,]+", inner)]
        if all(len(item) == board.cols and re.fullmatch(r"[xo _.*-]+", item) for item in items):
            rows += map(list, items)
        else:
            rows.append(items)
    if len(rows) > 1:
        _check_rows([len(row) for row in rows], board)
    return _cells_of([item.strip() for row in rows for item in row])


def _as_drawing(text: str, board: Board) -> str | None:
    """Read a drawing with bars between its cells, ignoring ruled lines, coordinates and words."""
    lines = [line for line in text.replace("│", "|").splitlines() if "|" in line]
    if len(lines) > board.rows:
        lines = [line for line in lines if not re.fullmatch(r"[\s|+]*[-=─_][-=─_|+\s]*", line)]
    if len(lines) < 2:
        return None
    if all(re.fullmatch(r"\|[^|]*\|", line) for line in lines):  # A frame, with no bars inside.
        return _as_spaced("\n".join(line[1:-1] for line in lines), board)
    are_numbered = all(re.match(rf"\s*{n}\s", line) for n, line in enumerate(lines, 1))
    rows = []
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) == board.cols + 2 and cells[0] in ("", str(number)) and not cells[-1]:
            cells = cells[1:-1]
        elif are_numbered and cells[0] == str(number):  # The row's first cell is blank.
            cells[0] = ""
        cells[0] = re.sub(rf"^{number}\s+", "", cells[0])
        rows.append(["" if re.fullmatch(OUR_LABELS, cell) else cell for cell in cells])
    _check_rows([len(row) for row in rows], board)
    return _cells_of(_without_numbering([cell for row in rows for cell in row], board))


def _without_numbering(cells: list[str], board: Board) -> list[str]:
    """Blank out the numbers that programs often show in empty cells.

    They may count from 0, from 1, or as on a number pad.
    """
    free = {place: cell for place, cell in enumerate(cells) if cell not in ("x", "o")}
    for numbers in (range(board.size), range(1, board.size + 1), (7, 8, 9, 4, 5, 6, 1, 2, 3)):
        if free.items() <= dict(enumerate(map(str, numbers))).items():
            return ["" if place in free else cell for place, cell in enumerate(cells)]
    return cells


def _as_spaced(text: str, board: Board) -> str | None:
    """Read a layout whose empty cells are spaces.

    It must have no other sign for an empty cell, and the spaces must make the count come out.
    """
    for rows in ([text], re.split(r"[,/;|\n]", text.strip("\n"))):
        widths = {len(row) for row in rows}
        is_even = widths == {board.size // len(rows)} and len(rows) in (1, board.rows)
        if is_even and set("".join(rows)) <= set("xo "):
            return "".join(rows).replace(" ", "_")
    return None


def _as_numbers(text: str, board: Board) -> str | None:
    numbers = re.findall(r"-?\d", text)
    if not re.fullmatch(r"[-\d\s,;/|]+", text) or len(numbers) != board.size:
        return None
    return _cells_of(numbers)


def _as_words(text: str, board: Board) -> str | None:
    """Read words between commas: the UCI data set's `x,b,b,…`, or a board as --plain says it."""
    if "top row:" in text:
        rows = re.sub(r"\.\s*(middle|bottom) row:", ",", text.partition("top row:")[2])
        text = rows.partition(".")[0]
    words = [word.strip() for word in re.sub(r",(positive|negative)\s*$", "", text).split(",")]
    are_cells = len(words) == board.size and set(words) <= {*"xo", *EMPTY_WORDS}
    return _cells_of(words) if are_cells else None


def _as_signs(text: str, board: Board) -> str:
    cells = ""
    breaks, row_breaks = set(), set()
    # The audit's small boards point at a move with brackets or !, and at a better one with +.
    for sign in re.sub(r"[(!]([xo])[)!]", r" \1 ", text).replace(" + ", " _ "):
        if sign in SEPARATORS:
            breaks.add(len(cells))
            if sign in ROW_SEPARATORS:
                row_breaks.add(len(cells))
        else:
            cells += _cell_of(sign)
    if len(cells) < board.size and " " in text:
        _whole(cells, board, "; write _ for an empty cell")
    _whole(cells, board)
    every_cell_apart = breaks.issuperset(range(1, board.size))
    row_ends = row_breaks if every_cell_apart else breaks
    _check_rows([place % board.cols or board.cols for place in row_ends], board)
    return cells


def _cells_of(words: list[str]) -> str:
    if words and set(words) <= set(NUMBERS):
        return "".join(NUMBERS[word] for word in words)
    if "-1" in words:
        raise NotationError(
            "programs differ on whether 1 or -1 is X; write x, o and _, or 1, 2 and 0"
        )
    return "".join(map(_cell_of, words))


def _cell_of(word: str) -> str:
    if word in ("x", "o"):
        return word
    if word in EMPTY_WORDS:
        return "_"
    if word == "0":
        raise NotationError("the digit 0 could mean O or an empty cell; write o or _")
    raise NotationError(f"{quoted(word)} is not a cell; write x, o, or _ for an empty one")


def _check_rows(widths: list[int], board: Board) -> None:
    if set(widths) - {board.cols}:
        raise NotationError(f"each row of the layout must have {board.cols} cells")


def _whole(cells: str, board: Board, advice: str = "") -> str:
    if len(cells) != board.size:
        found = f"{len(cells)} cell{'' if len(cells) == 1 else 's'}"
        raise WrongSizeError(f"the layout has {found}, but {board.name} has {board.size}{advice}")
    return cells
