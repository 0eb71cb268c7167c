"""KIND is `functions` or `script`: the module that serves the questions."""

import copy
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from tui.classroom.child.channel import Channel

OUR_PACKAGES = ("engine", "storage", "tui")


class OwnPackages:
    """Finds the file's own `engine` folder even without an __init__.py, where ours would win."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [os.getcwd()]) if name in OUR_PACKAGES else None


def quick_deepcopy(value: Any, memo: Any = None, deepcopy: Any = copy.deepcopy) -> Any:
    """The same result. A plain minimax spends most of its time copying three rows of marks."""
    if memo is None and type(value) is list and len(value) == 3:
        top, middle, bottom = value
        are_rows = type(top) is type(middle) is type(bottom) is list
        are_apart = top is not middle is not bottom is not top
        if are_rows and are_apart and {*map(type, top + middle + bottom)} <= {str, type(None)}:
            return [top[:], middle[:], bottom[:]]
    return deepcopy(value, memo)


def main() -> None:
    file, kind, *arguments = sys.argv[1:]
    channel, serve = Channel(), import_module(f"tui.classroom.child.{kind}").serve
    for name in [name for name in sys.modules if name.partition(".")[0] in OUR_PACKAGES]:
        del sys.modules[name]
    sys.argv[:], sys.path[:0], sys.meta_path[:0] = [file], [os.getcwd()], [OwnPackages]
    copy.deepcopy = quick_deepcopy  # type: ignore[assignment]
    serve(channel, file, *arguments)


main()
os._exit(0)  # Or a thread that the file started would keep us alive.
