"""Loads someone's Python file and asks it for moves: `host.py FILE FUNCTION SHAPE SECONDS`.

This runs as a script, in a process of its own, and imports nothing of the project. Questions and
answers are lines of JSON. The file gets none of the standard streams, so it may print freely.
"""

import builtins
import inspect
import json
import operator
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

PROBES = ("xox_oxo__", "xo_xo____", "x_ox_o_x_", "oxx_o_x__")
ADAPTER = """Name its function with --function, or add lines like these for --function move:

    def move(layout):  # Nine of x, o and _
        board = [{"x": 1, "o": -1, "_": 0}[sign] for sign in layout]
        return my_search(board)  # A cell from 0 to 8"""
GUARD_THE_GAME = 'put the part that plays under: if __name__ == "__main__":'


class Refusal(BaseException):
    """Not an Exception, so that the file's own `except Exception` lets it through."""


class TooSlow(Refusal):
    pass


class UnknownShape(Refusal):
    pass


class OwnPackages:
    """Finds the file's own `engine` folder even without an __init__.py, where ours would win."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        return (
            PathFinder.find_spec(name, [os.getcwd()])
            if name in ("engine", "storage", "tui")
            else None
        )


def main() -> None:
    file, function_name, shape, seconds = sys.argv[1:]
    questions, answers = open(os.dup(0), "rb"), open(os.dup(1), "w", buffering=1)  # noqa: SIM115
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    builtins.input = asks_for_input
    sys.argv[:], sys.path[:0], sys.meta_path[:0] = [file], [os.getcwd()], [OwnPackages]

    try:
        with at_most(float(seconds)):
            module = load(file)
            name, function, shape = find(module, function_name, shape)
    except BaseException as error:
        print(json.dumps({"error": why_it_cannot_load(error)}), file=answers)
        return
    print(json.dumps({"function": name, "shape": shape}), file=answers)
    for line in questions:
        layout, limit = json.loads(line)
        try:
            with at_most(limit):
                answer: dict[str, object] = {"cell": ask(module, function, shape, layout)}
        except BaseException as error:
            answer = {"error": told(error, function), "too_slow": isinstance(error, TooSlow)}
        print(json.dumps(answer), file=answers)


def asks_for_input(*_: object) -> NoReturn:
    raise Refusal("asked for input")


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """An alarm can tell the line at which it hung. Where there is none, the parent ends us."""

    def ring(*_: object) -> NoReturn:
        raise TooSlow(f"gave no answer within {seconds:g} s")

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e6))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def load(file: str) -> ModuleType:
    stem = Path(file).stem
    name = f"submitted_{stem}" if stem in sys.modules else stem
    loader = SourceFileLoader(name, file)
    spec = spec_from_loader(name, loader)
    assert spec
    sys.modules[name] = module = module_from_spec(spec)
    loader.exec_module(module)
    return module


def find(module: ModuleType, name: str, shape: str) -> tuple[str, Callable[..., Any], str]:
    """The function's name, the function, and its shape."""
    usual = {"minimax": "cs50", "BoardNode": "boardnode"}
    if not name:
        fitting = [each for each in usual if takes(getattr(module, each, None), 1)]
        fitting = [each for each in fitting if shape in ("", usual[each], "layout", "list")]
        if len(fitting) != 1:
            lack = ("both {} and {}" if fitting else "no {} or {}").format(
                "minimax(board)", "BoardNode(layout)"
            )
            raise UnknownShape(f"has {lack}. {what_it_has(module)}\n{ADAPTER}")
        return fitting[0], getattr(module, fitting[0]), shape or usual[fitting[0]]
    try:
        function: Any = reduce(getattr, name.split("."), module)
    except AttributeError:
        raise UnknownShape(f"has no {name!r}. {what_it_has(module)}") from None
    if not callable(function):
        raise UnknownShape(f"has {name!r}, but it is no function. {what_it_has(module)}")
    return name, function, shape or shape_by_trial(module, name, function)


def shape_by_trial(module: ModuleType, name: str, function: Callable[..., Any]) -> str:
    """Only if exactly one shape gives legal moves."""
    faults: dict[str, str] = {}
    shapes = ["boardnode"] if inspect.isclass(function) else ["cs50", "layout", "list"]
    for shape in shapes:
        try:
            for layout in PROBES:
                ask(module, function, shape, layout)
        except TooSlow:
            raise
        except BaseException as error:
            faults[shape] = told(error, function)
    working = [shape for shape in shapes if shape not in faults]
    if len(working) == 1:
        return working[0]
    if working:
        raise UnknownShape(
            f"has a {name} that answers as {' and as '.join(working)}. Say which with --shape."
        )
    trials = "".join(f"\n  as {shape}, it {fault}" for shape, fault in faults.items())
    raise UnknownShape(f"has a {name} that fits no shape (--shape sets one):{trials}\n{ADAPTER}")


def takes(function: object, count: int) -> bool:
    if callable(function):
        with suppress(TypeError, ValueError):
            inspect.signature(function).bind(*[None] * count)
            return True
    return False


def wants_its_mark(function: Callable[..., Any]) -> bool:
    """A second parameter with a number for its default is a depth, or the like."""
    if not takes(function, 2):
        return False
    second = list(inspect.signature(function).parameters.values())[1:2]
    return not any(isinstance(parameter.default, int | float) for parameter in second)


def what_it_has(module: ModuleType) -> str:
    found = []
    for name, value in vars(module).items():
        if callable(value) and getattr(value, "__module__", None) == module.__name__:
            with suppress(TypeError, ValueError):
                found.append(f"{name}({', '.join(inspect.signature(value).parameters)})")
    return f"It has {', '.join(found[:20])}." if found else "It has no functions of its own."


def ask(module: ModuleType, function: Callable[..., Any], shape: str, layout: str) -> int:
    """Each call gets a board of its own, which it may change."""
    if shape == "cs50":
        cells = [{"x": "X", "o": "O", "_": None}[sign] for sign in layout]
        answer = function([cells[0:3], cells[3:6], cells[6:9]])
    elif shape == "list":
        board, mark = list(layout.upper().replace("_", " ")), "XO"[(9 - layout.count("_")) % 2]
        answer = function(board, mark) if wants_its_mark(function) else function(board)
    elif shape == "boardnode":
        answer = best_move_of(module, function, layout)
    else:
        answer = function(layout)

    cell = cell_in(answer, is_pair=shape == "cs50")
    if cell is None:
        wanted = "a (row, column), each from 0 to 2" if shape == "cs50" else "a cell from 0 to 8"
        raise Refusal(f"answered {answer!r:.60}, which is not {wanted}")
    if layout[cell] != "_":
        raise Refusal(f"answered {answer!r:.60}, a cell that is taken")
    return cell


def best_move_of(module: ModuleType, board_node: Callable[..., Any], layout: str) -> object:
    move = getattr(board_node(layout), "best_move", None)
    # In the classic assignment, CreateAllBoards fills in the nodes and keeps them in AllBoards.
    if move is None and hasattr(module, "CreateAllBoards") and hasattr(module, "AllBoards"):
        if layout not in module.AllBoards:
            create = module.CreateAllBoards
            create(layout) if takes(create, 1) else create(layout, None)
        return module.AllBoards[layout].best_move
    return move() if callable(move) else move


def cell_in(answer: Any, is_pair: bool) -> int | None:
    with suppress(TypeError, ValueError):
        if is_pair and not isinstance(answer, set | dict):
            row, col = map(operator.index, answer)
            return row * 3 + col if row in range(3) and col in range(3) else None
        if not is_pair and not isinstance(answer, bool) and operator.index(answer) in range(9):
            return operator.index(answer)
    return None


def why_it_cannot_load(error: BaseException) -> str:
    if isinstance(error, UnknownShape):
        return str(error)
    if isinstance(error, TooSlow):
        return f"does not finish loading{place(error)}. If it starts a game, {GUARD_THE_GAME}"
    if isinstance(error, Refusal | EOFError | SystemExit):
        return f"starts a game or a program when it is loaded{place(error)}; {GUARD_THE_GAME}"
    return f"cannot be loaded: it {told(error)}"


def told(error: BaseException, function: object = None) -> str:
    """A clause that follows "it", with the file and the line."""
    where = place(error)
    if not where and (code := getattr(function, "__code__", None)):
        where = f" ({Path(code.co_filename).name}, line {code.co_firstlineno})"
    if isinstance(error, Refusal):
        return f"{error}{where}"
    message = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())[:200]
    return f"raised {type(error).__name__}{f': {message}' if message else ''}{where}"


def place(error: BaseException) -> str:
    """The innermost line that is in the file's own folder."""
    spots = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        spots.append((error.filename or "", error.lineno))
    own = [
        (Path(file), line)
        for file, line in spots
        if Path(file).is_relative_to(Path.cwd()) and file != __file__
    ]
    return "".join(f" ({file.name}, line {line})" for file, line in own[-1:])


if __name__ == "__main__":
    main()
    os._exit(0)  # Or a thread that the file started would keep us alive.
