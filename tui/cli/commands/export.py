"""Write every game to a CSV file, oldest first. The file is whole, or not written.

Puzzle progress, options and resets are left out. To move everything, copy the
database file instead.

examples:
  catsgame export games.csv
  catsgame export - | head
"""

import os
import sys
from argparse import Namespace
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from engine.rules.notation import counted
from storage.files import written_whole
from tui.cli.parser import Parser, UsageError, complain
from tui.cli.stored import open_store


def configure(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write, or - for standard output")


def run(arguments: Namespace) -> int:
    store = open_store(arguments)
    own_files = [os.path.realpath(store.path) + ending for ending in ("", "-journal", "-wal")]
    if arguments.file == "-":
        cast("TextIOWrapper", sys.stdout).reconfigure(encoding="utf-8", newline="")
        exported = store.export_games(sys.stdout)
    elif os.path.realpath(arguments.file) in own_files:
        raise UsageError(f"{arguments.file!r} is the database; choose another name to export to")
    else:
        with written_whole(Path(arguments.file)) as file:
            exported = store.export_games(file)
        print(f"Exported {counted(exported.games, 'game')} to {arguments.file!r}.")
        print("Puzzle progress, options and resets are left out. To move everything, copy")
        print(f"{str(store.path)!r} instead.")
    for complaint in exported.left_out:
        complain(complaint)
    return 0
