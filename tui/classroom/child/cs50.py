"""Calling the seven functions of CS50's tictactoe.py, and giving their results as plain values."""

from contextlib import suppress
from types import ModuleType
from typing import Any

from tui.classroom.child.channel import Channel, told

OFF_THE_BOARD = [(-1, 2), (3, 1), (1, -1), (1, 3)]


def marks_of(module: ModuleType) -> dict[str, Any]:
    usual = {"x": ("X", "X"), "o": ("O", "O"), "_": ("EMPTY", None)}
    return {sign: getattr(module, name, default) for sign, (name, default) in usual.items()}


def board_of(module: ModuleType, layout: str) -> Any:
    """Three lists or, if the file has a board of another type, one of those."""
    marks = marks_of(module)
    rows = [[marks[sign] for sign in layout[start : start + 3]] for start in (0, 3, 6)]
    with suppress(AttributeError, TypeError):
        if not isinstance(board := module.initial_state(), list):
            board[:] = rows
            return board
    return rows


def layout_of(module: ModuleType, board: Any) -> str:
    marks = marks_of(module)
    with suppress(TypeError, StopIteration):
        if [len(row) for row in board] == [3, 3, 3]:
            return "".join(
                [
                    next(sign for sign in marks if marks[sign] == cell)
                    for row in board
                    for cell in row
                ]
            )
    return f"{board!r:.100}"


def call(channel: Channel, module: ModuleType, names: list[str], layout: str) -> dict[str, object]:
    """Under each name, its `value` or its `error`."""
    answers: dict[str, object] = {}
    for name in names:
        channel.last_words["function"] = name
        if not callable(function := getattr(module, name, None)):
            answers[name] = {"error": f"has no function {name}"}
            continue
        try:
            value = (
                _results(module, layout) if name == "result" else function(board_of(module, layout))
            )
            answers[name] = {"value": value if name == "result" else _plain(module, name, value)}
        except BaseException as error:
            answers[name] = {"error": told(error)}
    return answers


def _plain(module: ModuleType, name: str, value: Any) -> object:
    """A mark is `X` or `O`, whatever the file uses for it. What JSON lacks is given as its repr."""
    value = _native(value)
    if name in ("player", "winner") and value is not None:
        value = next((sign.upper() for sign in "xo" if value == marks_of(module)[sign]), value)
    if name == "actions" and isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(repr(_native(each)) for each in value))}}}"[:200]
    if name == "minimax" and isinstance(value, list):
        value = tuple(value)
    is_plain = value is None or type(value) in (bool, int, float) or value in ("X", "O")
    return value if is_plain else f"{value!r:.100}"


def _native(value: Any) -> Any:
    """NumPy's numbers as Python's own."""
    if isinstance(value, tuple):
        return tuple(map(_native, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _results(module: ModuleType, layout: str) -> list[object]:
    """For each cell and then for moves off the board: the new layout, or what went wrong."""
    outcomes = list[object]()
    for action in [*(divmod(cell, 3) for cell in range(9)), *OFF_THE_BOARD]:
        board = board_of(module, layout)
        try:
            after = module.result(board, action)
        except Exception as error:
            outcomes.append([action, "raised", told(error)])
        else:
            is_kept = layout_of(module, board) == layout
            outcomes.append(
                [action, "returned" if is_kept else "changed", layout_of(module, after)]
            )
    return outcomes
