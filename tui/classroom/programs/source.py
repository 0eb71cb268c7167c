"""What a Python file's text tells without running it: its assignment, and what it imports."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from engine.checking.checks import CS50
from engine.errors import CannotStartError, quoted

BY_FILE_NAME = {"ttt.py": "ttt", "tictactoe.py": "cs50"}
MOST_OF_CS50 = 4
LONGEST_SOURCE = 1_000_000
"""A longer file is data, and would take long to parse."""
_PARSING = Lock()
"""Neither the filters of warnings nor the parser's count of its depth are safe among threads."""


def source_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise CannotStartError(f"there is no file {quoted(str(path), 200)}") from None
    except OSError as error:
        name = quoted(str(path), 200)
        raise CannotStartError(f"{name} cannot be read: {error.strerror}") from None


class Outline(NamedTuple):
    defined: dict[str, ast.AST]
    """What it defines or imports outside any function or class, by name."""
    used: set[str]
    """Every name and attribute that it mentions."""
    imported: set[str]
    """The first part of the name of each module that it imports."""

    @property
    def reads_arguments(self) -> bool:
        return bool(self.used & {"argv", "argparse", "ArgumentParser"})

    @property
    def writes_an_answer(self) -> bool:
        return self.reads_arguments and bool(self.used & {"open", "write_text"})

    def joined(self, others: list["Outline"]) -> "Outline":
        defined = {name: node for each in (*others, self) for name, node in each.defined.items()}
        return Outline(defined, self.used.union(*(each.used for each in others)), self.imported)


def outline_of(path: Path) -> Outline | None:
    """Return None if the file cannot be parsed."""
    source = source_of(path)
    return _outline(source) if len(source) <= LONGEST_SOURCE else None


@lru_cache(maxsize=64)
def _outline(source: bytes) -> Outline | None:
    with _PARSING, warnings.catch_warnings(action="ignore"):
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
    outline = Outline(dict(_definitions(tree)), set(), set())
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
                outline.used.add(name)
            case ast.Import(names=aliases):
                outline.imported.update(each.name.partition(".")[0] for each in aliases)
            case ast.ImportFrom(module=str(module)):
                outline.imported.add(module.partition(".")[0])
    return outline


def _definitions(parent: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    for node in ast.iter_child_nodes(parent):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
            ):
                yield name, node
            case ast.alias(name=name, asname=other_name):
                yield other_name or name, node
            case ast.stmt():
                yield from _definitions(node)


def imported_by(path: Path, folder: Path) -> list[Path]:
    """Return the files and folders in `folder` that a file imports."""
    outline = outline_of(path)
    names = sorted(outline.imported) if outline else []
    beside = (folder / (name + ending) for name in names for ending in (".py", ""))
    return [
        each
        for each in beside
        if each != path and (each.is_file() if each.suffix else each.is_dir())
    ]


def is_whole_program(path: Path) -> bool:
    """Return whether a file is all that an assignment asks for, and so is nobody's helper."""
    outline = outline_of(path) if path.suffix == ".py" else None
    return outline is not None and (outline.writes_an_answer or outline.defined.keys() >= {*CS50})


def assignment_of(path: Path) -> str | None:
    """Return `ttt`, `cs50` or None, going by the file or else by the files that it imports."""
    by_name = BY_FILE_NAME.get(path.name.lower())
    if (outline := outline_of(path)) is None:
        return by_name
    if (found := _assignment_in(outline, by_name)) or "move" in outline.defined:
        return found
    helpers = []
    for file in filter(Path.is_file, imported_by(path, path.parent)):
        with suppress(CannotStartError):
            helpers.append(outline_of(file))
    return _assignment_in(outline.joined([*filter(None, helpers)]), by_name)


def _assignment_in(outline: Outline, by_name: str | None) -> str | None:
    defined = outline.defined
    of_cs50, minimax = len(defined.keys() & CS50), defined.get("minimax")
    reads_arguments, writes_an_answer = outline.reads_arguments, outline.writes_an_answer
    takes_a_board = minimax is not None and not (
        isinstance(minimax, ast.FunctionDef)
        and len(minimax.args.args) - len(minimax.args.defaults) > 1
    )
    if "BoardNode" in defined:
        return "ttt"
    if of_cs50 >= MOST_OF_CS50 and (not writes_an_answer or (takes_a_board and by_name != "ttt")):
        return "cs50"
    if takes_a_board and "initial_state" in defined and not writes_an_answer:
        return "cs50"
    if writes_an_answer or (reads_arguments and "move" not in defined):
        return "ttt"
    return (by_name or "cs50") if takes_a_board else None
