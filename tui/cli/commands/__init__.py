"""One file for each sub-command, imported only when it runs.

Each has `configure(parser)` and `run(arguments)`, which gives the exit status. Its docstring is
its help: a description, then the examples.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from tui.cli.parser import Parser


class Command(NamedTuple):
    module: str
    summary: str


COMMANDS = {
    "solve": Command("solve", "the value of a layout, and of each of its moves"),
    "tree": Command("tree", "the whole 3x3 game tree: table, JSON, DOT, SVG or pages"),
    "trace": Command("trace", "how minimax and alpha-beta search a 3x3 layout"),
    "audit": Command("audit", "whether an opponent, a program or a whole class can be beaten"),
    "match": Command("match", "set two computer players against each other"),
    "puzzle": Command("puzzle", "today's puzzle, a fresh one, or your own mistakes"),
    "stats": Command("stats", "your totals and statistics"),
    "history": Command("history", "past games, or the review of one"),
    "export": Command("export", "write every game to a CSV file"),
    "import": Command("import_", "add the games of a CSV file"),
    "reset": Command("reset", "start the statistics again, undo that, or erase the history"),
    "completion": Command("completion", "a script for your shell's tab completion"),
}


def load(name: str | None) -> tuple[ModuleType, Parser]:
    """A command's module and its parser. With no name, that is `play`."""
    module = import_module(f"{__name__}.{COMMANDS[name].module if name else 'play'}")
    parser = Parser(name, module.__doc__ or "")
    module.configure(parser)
    return module, parser
