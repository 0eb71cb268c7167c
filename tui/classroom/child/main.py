"""The arguments are `grade` or `play`, the file, the module that serves it, and that one's own."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

from tui.classroom.child.channel import Channel

OURS = ("engine", "storage", "tui", "ttt")


class OwnModules:
    """Finds the file's own `engine` folder even without an __init__.py, where ours would win."""

    def __init__(self, hides_ours: bool) -> None:
        self._hides_ours = hides_ours

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, [os.getcwd()]) if name in OURS else None
        if name in OURS and spec is None and self._hides_ours:
            raise ModuleNotFoundError(f"the submission has no {name!r}, and may not use ours")
        return spec


def main() -> None:
    purpose, file, kind, *arguments = sys.argv[1:]
    channel, serve = Channel(), import_module(f"tui.classroom.child.{kind}").serve
    for name in [name for name in sys.modules if name.partition(".")[0] in OURS]:
        del sys.modules[name]
    sys.argv[:], sys.path[0] = [file], os.getcwd()
    sys.meta_path.insert(0, OwnModules(hides_ours=purpose == "grade"))
    sys.dont_write_bytecode = purpose != "grade"  # Only then is its folder a copy.
    serve(channel, file, *arguments)


main()
os._exit(0)  # Or a thread that the file started would keep us alive.
