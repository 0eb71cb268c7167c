"""The server for a file that is loaded once, and whose function is then called for each move."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from inspect import signature
from types import FunctionType, ModuleType
from typing import Any

from tui.classroom.child import cs50
from tui.classroom.child.channel import Channel, described, place
from tui.classroom.child.loading import compiled, load, loading, parsed

PROBES = ("xox_oxo__", "xo_xo____", "x_ox_o_x_", "oxx_o_x__")
ADAPTER = """Name its function with --function, or add lines like these:

    def move(layout):  # Nine of x, o and _
        board = [{"x": 1, "o": -1, "_": 0}[sign] for sign in layout]
        return my_search(board)  # A cell from 0 to 8"""


class WrongAnswerError(Exception):
    pass


class UnknownShapeError(Exception):
    pass


def serve(channel: Channel, file: str, name: str = "", shape: str = "") -> None:
    with loading(channel):
        module = load(compiled(parsed(file), file))
        try:
            name, function, shape = find(module, name, shape)
        except UnknownShapeError as error:
            channel.answer(unknown_shape=str(error))
            return
    channel.answer(function=name, shape=shape)
    while question := channel.next_question():
        channel.answer(**move_by(module, function, shape, question["layout"]))


def move_by(
    module: ModuleType, function: Callable[..., Any], shape: str, layout: str
) -> dict[str, object]:
    try:
        return {"cell": ask(module, function, shape, layout)}
    except BaseException as error:
        clause = str(error) if isinstance(error, WrongAnswerError) else described(error)
        if not place(error) and (code := getattr(function, "__code__", None)):
            clause += f" ({os.path.basename(code.co_filename)}, line {code.co_firstlineno})"
        return {"error": clause}


def find(module: ModuleType, name: str, shape: str) -> tuple[str, Callable[..., Any], str]:
    """Find the function that chooses a move. Return its name, the function and its shape."""
    if not name and takes(getattr(module, "minimax", None), 1):
        return "minimax", module.minimax, shape or "cs50"
    if not name:
        own = [each for each, value in own_functions(module).items() if takes(value, 1)]
        if "move" not in own and len(own) != 1:
            lack = "no minimax(board), BoardNode(layout) or move(layout)"
            raise UnknownShapeError(f"has {lack}. {what_it_has(module)}\n{ADAPTER}")
        name = "move" if "move" in own else own[0]
    try:
        function: Any = reduce(getattr, name.split("."), module)
    except AttributeError:
        raise UnknownShapeError(f"has no {name!r}. {what_it_has(module)}") from None
    if not callable(function):
        raise UnknownShapeError(f"has {name!r}, but it is no function. {what_it_has(module)}")
    return name, function, shape or shape_by_trial(module, name, function)


def shape_by_trial(module: ModuleType, name: str, function: Callable[..., Any]) -> str:
    """Return the shape in which the function gives legal moves.

    Raise UnknownShapeError unless there is exactly one.
    """
    faults: dict[str, object] = {}
    shapes = ["cs50", "layout", "list"]
    for shape in shapes:
        answers = (move_by(module, function, shape, layout) for layout in PROBES)
        if fault := next((answer["error"] for answer in answers if "error" in answer), None):
            faults[shape] = fault
    working = [shape for shape in shapes if shape not in faults]
    if len(working) == 1:
        return working[0]
    if working:
        raise UnknownShapeError(
            f"has a {name} that answers as {' and as '.join(working)}. Say which with --shape."
        )
    trials = "".join(f"\n  as {shape}, it {fault}" for shape, fault in faults.items())
    raise UnknownShapeError(
        f"has a {name} that fits no shape (--shape sets one):{trials}\n{ADAPTER}"
    )


def takes(function: Any, count: int) -> bool:
    with suppress(TypeError, ValueError):
        signature(function).bind(*[None] * count)
        return True
    return False


def wants_its_mark(function: Callable[..., Any]) -> bool:
    """Return whether the function takes the player's mark as its second argument.

    A second parameter whose default is a number is taken to be a depth, or the like.
    """
    if not takes(function, 2):
        return False
    second = list(signature(function).parameters.values())[1:2]
    return not any(isinstance(parameter.default, (int, float)) for parameter in second)


def own_functions(module: ModuleType) -> dict[str, FunctionType]:
    functions = {
        name: each for name, each in vars(module).items() if isinstance(each, FunctionType)
    }
    return {name: each for name, each in functions.items() if each.__module__ == module.__name__}


def what_it_has(module: ModuleType) -> str:
    found = [
        f"{name}({', '.join(signature(each).parameters)})"
        for name, each in own_functions(module).items()
    ]
    return f"It has {', '.join(found[:20])}." if found else "It has no functions of its own."


def ask(module: ModuleType, function: Callable[..., Any], shape: str, layout: str) -> int:
    """Return the cell that the function chooses. It gets a fresh board, which it may change."""
    if shape == "cs50":
        answer = function(cs50.board_of(module, layout))
    elif shape == "list":
        board, mark = list(layout.upper().replace("_", " ")), "XO"[(9 - layout.count("_")) % 2]
        answer = function(board, mark) if wants_its_mark(function) else function(board)
    else:
        answer = function(layout)

    cell = cell_in(answer, is_pair=shape == "cs50")
    if cell is None:
        wanted = "a (row, column), each from 0 to 2" if shape == "cs50" else "a cell from 0 to 8"
        raise WrongAnswerError(f"answered {answer!r:.60}, which is not {wanted}")
    if layout[cell] != "_":
        raise WrongAnswerError(f"answered {answer!r:.60}, a cell that is taken")
    return cell


def cell_in(answer: Any, is_pair: bool) -> int | None:
    with suppress(TypeError, ValueError):
        if is_pair and not isinstance(answer, (set, dict)):
            row, col = map(operator.index, answer)
            return row * 3 + col if row in range(3) and col in range(3) else None
        if not is_pair and not isinstance(answer, bool) and operator.index(answer) in range(9):
            return operator.index(answer)
    return None
