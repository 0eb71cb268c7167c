"""The table of sub-commands. Each has its own module, which is imported only when it runs.

A module is in this package, or in the one that `ROOMS` names. It has `configure(parser)` and
`run(arguments)`, which returns the exit status. Its docstring is its help: a description, then the
examples.
"""

from importlib import import_module
from keyword import iskeyword
from types import ModuleType

from tui.console.parser import Parser

COMMANDS = {
    "host": "invite a friend on another machine to a game",
    "join": "play the friend who sent you an invitation",
    "solve": "the value of a layout, and of each of its moves",
    "tree": "the whole 3x3 game tree: table, JSON, DOT, SVG or pages",
    "trace": "how minimax and alpha-beta search a 3x3 layout",
    "grade": "check every rule of a course assignment, for one student or a class",
    "audit": "whether an opponent or a program can be beaten, and how",
    "match": "set two computer players against each other",
    "puzzle": "today's puzzle, a fresh one, or your own mistakes",
    "review": "where a game turned, be it yours or one from elsewhere",
    "stats": "your totals and statistics",
    "history": "past games, or the review of one",
    "export": "write every game to a CSV file",
    "import": "add the games of a CSV file",
    "reset": "start the statistics again, undo that, or erase the history",
    "completion": "a script for your shell's tab completion",
}
ROOMS = {
    **dict.fromkeys(("solve", "tree", "trace"), "tui.teaching"),
    **dict.fromkeys(("grade", "audit", "match"), "tui.classroom"),
}


def load(name: str | None) -> tuple[ModuleType, Parser]:
    """Return a command's module and its parser. With no name, the command is `play`."""
    file = name or "play"
    module = import_module(
        f".{file}_" if iskeyword(file) else f".{file}", ROOMS.get(file, __name__)
    )
    parser = Parser(name, module.__doc__ or "")
    module.configure(parser)
    return module, parser
