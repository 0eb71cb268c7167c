"""Calls to the seven functions of CS50's tictactoe.py, with their results as plain values."""

from __future__ import annotations

from contextlib import suppress
from time import process_time
from types import ModuleType
from typing import Any

from tui.classroom.child.channel import Channel, described
from tui.classroom.child.loading import compiled, load, loading, parsed
from tui.classroom.child.memory import Memory
from tui.classroom.child.slate import Slate

OFF_THE_BOARD = [(-1, 2), (3, 1), (1, -1), (1, 3)]


def serve(channel: Channel, file: str, start: str) -> None:
    """Answer the parent's questions. Each call finds the file as it was just after loading.

    If `start` is `reused`, the file is loaded again in this process. If it is `warm` or `cold`, the
    call is made in a fork. Only `cold` takes no short cuts. A question that is part of a game
    is the exception: it finds the file as the calls before it have left it.
    """
    memory = Memory()
    with loading(channel):
        tree = parsed(file)
        if start != "cold":
            memory.decorate(tree)
        code, slate = compiled(tree, file), Slate(channel)
        module = load(code)
    channel.answer(shape="cs50")
    while channel.next_question():
        if channel.question["is_in_a_game"]:
            channel.answer(minimax=call(module, "minimax", channel.question["layout"]))
            continue
        is_reused = start == "reused" and not slate.is_slower_than_forks
        if not is_reused:
            channel.fork_for_each_question(keeps_random_state=False)
        question, answers = channel.question, {}
        started = process_time() + memory.seconds_saved
        for name in question["functions"][: None if is_reused else 1]:
            answers[name] = call(module, name, question["layout"])
            if is_reused:
                slate.wipe()
                load_started, module = process_time(), load(code)
                slate.count_a_start(process_time() - load_started)
        seconds = process_time() + memory.seconds_saved - started
        is_fit = slate.is_clean if is_reused else channel.is_a_fork
        channel.answer(
            **answers,
            may_be_too_slow=seconds > question["seconds"],
            is_last=not is_fit or channel.has_started_a_process,
        )


def marks_of(module: ModuleType) -> dict[str, Any]:
    usual = {"x": ("X", "X"), "o": ("O", "O"), "_": ("EMPTY", None)}
    return {sign: getattr(module, name, default) for sign, (name, default) in usual.items()}


def board_of(module: ModuleType, layout: str) -> Any:
    """Return the layout as three lists, or as the file's own type of board if it has one."""
    marks = marks_of(module)
    rows = [[marks[sign] for sign in layout[start : start + 3]] for start in (0, 3, 6)]
    with suppress(Exception):
        if not isinstance(board := module.initial_state(), list):
            board[:] = rows
            return board
    return rows


def layout_of(module: ModuleType, board: Any) -> str:
    by_sign = marks_of(module)
    signs, marks = [*by_sign], [*by_sign.values()]
    with suppress(TypeError, ValueError):
        if [len(row) for row in board] == [3, 3, 3]:
            return "".join([signs[marks.index(cell)] for row in board for cell in row])
    return f"{board!r:.100}"


def call(module: ModuleType, name: str, layout: str) -> dict[str, object]:
    """Call the named function on the layout, and return its `value` or its `error`."""
    if not callable(function := getattr(module, name, None)):
        return {"error": f"has no function {name}"}
    try:
        if name == "result":
            return {"value": _results(module, layout)}
        if name == "player" and not layout.strip("_") and (fault := _fault_at_the_start(module)):
            return {"error": fault}
        board = board_of(module, layout)
        value = function(board)
        if name == "minimax" and layout_of(module, board) != layout:
            return {"error": "changed the board that it was given"}
        return {"value": _plain(module, name, value)}
    except BaseException as error:
        return {"error": described(error)}


def _fault_at_the_start(module: ModuleType) -> str:
    if not hasattr(module, "initial_state"):
        return ""
    board = module.initial_state()
    if (first := layout_of(module, board)) != "_" * 9:
        return f"got {first} from initial_state, and not an empty board"
    with suppress(Exception):  # The faults of `result` have their own rule.
        if board[0] is board[1] and layout_of(module, module.result(board, (0, 0))) == "x__" * 3:
            return "got the same list for all three rows from initial_state"
    return ""


def _plain(module: ModuleType, name: str, value: Any) -> object:
    """Convert a function's result to a value that JSON can hold, or else to its repr.

    A mark becomes `X` or `O`, whatever the file uses for it.
    """
    value = _native(value)
    if name in ("player", "winner") and value is not None:
        value = next((sign.upper() for sign in "xo" if value == marks_of(module)[sign]), value)
    if name == "actions" and isinstance(value, (set, frozenset)):
        return f"{{{', '.join(sorted(repr(_native(each)) for each in value))}}}"[:200]
    is_plain = value is None or type(value) in (bool, int, float) or value in ("X", "O")
    return value if is_plain else f"{value!r:.100}"


def _native(value: Any) -> Any:
    """Convert NumPy's numbers and arrays to Python's own types."""
    if isinstance(value, tuple):
        return tuple(map(_native, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _results(module: ModuleType, layout: str) -> list[object]:
    """Call `result` for each cell, and then for some moves off the board.

    Each outcome holds the action, what the call did, and the new layout or the error.
    """
    outcomes = list[object]()
    for action in [*(divmod(cell, 3) for cell in range(9)), *OFF_THE_BOARD]:
        board = board_of(module, layout)
        try:
            after = module.result(board, action)
        except Exception as error:
            outcomes.append([action, "raised", described(error)])
        else:
            is_kept = layout_of(module, board) == layout
            outcomes.append(
                [action, "returned" if is_kept else "changed", layout_of(module, after)]
            )
    return outcomes
