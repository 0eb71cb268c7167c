"""One file for each sub-command, imported only when it runs.

Each has `configure(parser)` and `run(arguments)`, which gives the exit status. Its docstring is
its help: a description, then the examples.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from tui.cli.parser import Parser


class Subcommand(NamedTuple):
    module: str
    summary: str


COMMANDS = {
    "solve": Subcommand("solve", "the value of a layout, and of each of its moves"),
    "tree": Subcommand("tree", "the whole 3x3 game tree: table, JSON, DOT, SVG or pages"),
    "trace": Subcommand("trace", "how minimax and alpha-beta search a 3x3 layout"),
    "audit": Subcommand("audit", "whether an opponent, a program or a whole class can be beaten"),
    "match": Subcommand("match", "set two computer players against each other"),
    "puzzle": Subcommand("puzzle", "today's puzzle, a fresh one, or your own mistakes"),
    "stats": Subcommand("stats", "your totals and statistics"),
    "history": Subcommand("history", "past games, or the review of one"),
    "export": Subcommand("export", "write every game to a CSV file"),
    "import": Subcommand("import_", "add the games of a CSV file"),
    "reset": Subcommand("reset", "start the statistics again, undo that, or erase the history"),
    "completion": Subcommand("completion", "a script for your shell's tab completion"),
}


def load(name: str | None) -> tuple[ModuleType, Parser]:
    """A command's module and its parser. With no name, that is `play`."""
    module = import_module(f"{__name__}.{COMMANDS[name].module if name else 'play'}")
    parser = Parser(name, module.__doc__ or "")
    module.configure(parser)
    return module, parser
