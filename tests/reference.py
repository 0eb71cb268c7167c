"""A plain minimax on strings that shares nothing with the engine, to check the engine against."""

from functools import cache

STANDARD = (3, 3, 3)


@cache
def lines(size=STANDARD):
    cols, rows, k = size
    runs = (
        [(col + right * step, row + down * step) for step in range(k)]
        for row in range(rows)
        for col in range(cols)
        for right, down in ((1, 0), (0, 1), (1, 1), (1, -1))
    )
    return [
        [y * cols + x for x, y in run]
        for run in runs
        if all(0 <= x < cols and 0 <= y < rows for x, y in run)
    ]


@cache
def result(layout, size=STANDARD):
    for first, *rest in lines(size):
        mark = layout[first]
        if mark != "_" and all(layout[cell] == mark for cell in rest):
            return mark
    return None if "_" in layout else "d"


def turn(layout):
    return "x" if layout.count("x") == layout.count("o") else "o"


def empty_cells(layout):
    return [cell for cell, mark in enumerate(layout) if mark == "_"]


def after(layout, cell, side=None):
    return layout[:cell] + (side or turn(layout)) + layout[cell + 1 :]


def merit(value, side):
    """Sorts a sooner win above a later one, then a draw, then a later loss above a sooner one."""
    final_state, distance = value
    return 0 if final_state == "d" else 100 - distance if final_state == side else distance - 100


def move_values(layout, size=STANDARD):
    if result(layout, size):
        return {}
    values = {cell: value(after(layout, cell), size) for cell in empty_cells(layout)}
    return {cell: (final_state, distance + 1) for cell, (final_state, distance) in values.items()}


@cache
def value(layout, size=STANDARD):
    if ended := result(layout, size):
        return ended, 0
    return max(move_values(layout, size).values(), key=lambda each: merit(each, turn(layout)))


def best_moves(layout, size=STANDARD):
    return [cell for cell, each in move_values(layout, size).items() if each == value(layout, size)]


@cache
def every_layout(size=STANDARD):
    level, found = ["_" * size[0] * size[1]], []
    while level:
        found += level
        open_games = (layout for layout in level if not result(layout, size))
        level = sorted({after(each, cell) for each in open_games for cell in empty_cells(each)})
    return found


def open_layouts():
    return [layout for layout in every_layout() if not result(layout)]


def winning_cells(layout, side):
    return [cell for cell in empty_cells(layout) if result(after(layout, cell, side)) == side]


# Ultimate. A position is its layout, and the small board that must be played in, if any.


@cache
def small_board(layout, board):
    top, left = board // 3 * 3, board % 3 * 3
    return "".join(layout[(top + row) * 9 + left :][:3] for row in range(3))


@cache
def board_and_place(cell):
    row, col = divmod(cell, 9)
    return row // 3 * 3 + col // 3, row % 3 * 3 + col % 3


@cache
def ultimate_result(layout):
    claims = "".join(result(small_board(layout, board)) or "_" for board in range(9))
    won = result(claims.replace("d", "_"))
    return won if won in ("x", "o") else None if "_" in claims else "d"


def ultimate_moves(layout, sent_to):
    open_boards = [board for board in range(9) if not result(small_board(layout, board))]
    allowed = [sent_to] if sent_to in open_boards else open_boards
    return [cell for cell in empty_cells(layout) if board_and_place(cell)[0] in allowed]


def ultimate_move_values(layout, sent_to):
    """A cat has no fixed length, so it counts as none."""
    values = {
        cell: ultimate_value(after(layout, cell), board_and_place(cell)[1])
        for cell in ultimate_moves(layout, sent_to)
    }
    return {cell: (end, None if end == "d" else moves + 1) for cell, (end, moves) in values.items()}


@cache
def ultimate_value(layout, sent_to):
    if ended := ultimate_result(layout):
        return ended, 0
    values = ultimate_move_values(layout, sent_to).values()
    return max(values, key=lambda each: merit(each, turn(layout)))
