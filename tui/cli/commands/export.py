"""Write every game to a CSV file, oldest first. The file is whole, or not written.

Puzzle progress, options and resets are left out. To move everything, copy the
database file instead.

examples:
  catsgame export games.csv
  catsgame export - | head
"""

import os
from argparse import Namespace

from engine.wording import counted
from storage.transfer.record import export_games
from tui.cli.stored import open_store
from tui.console.output import opened_output
from tui.console.parser import Parser, UsageError, complain


def configure(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write, or - for standard output")


def run(arguments: Namespace) -> int:
    store = open_store(arguments)
    own_files = [os.path.realpath(store.path) + ending for ending in ("", "-journal", "-wal")]
    if os.path.realpath(arguments.file) in own_files:
        raise UsageError(f"{arguments.file!r} is the database; choose another name to export to")
    with opened_output(arguments.file or ".", is_for_people=False) as file:
        exported = export_games(store.history, file)
    if arguments.file != "-":
        print(f"Exported {counted(exported.games, 'game')} to {arguments.file!r}.")
        print("Puzzle progress, options and resets are left out. To move everything, copy")
        print(f"{str(store.path)!r} instead.")
    for complaint in exported.left_out:
        complain(complaint)
    return 0
