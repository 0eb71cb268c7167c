"""Write every game to a CSV file, oldest first. The file is whole, or not written.

examples:
  catsgame export games.csv
  catsgame export - | head
"""

import os
from argparse import Namespace
from pathlib import Path

from engine.rules.notation import counted
from storage.files import written_whole
from storage.transfer.exporting import export_games
from tui.cli.commands import Parser, UsageError
from tui.cli.stored import open_database


def configure(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write, or - for standard output")


def run(arguments: Namespace) -> int:
    database = open_database(arguments)
    if arguments.file == "-":
        with open(1, "w", encoding="utf-8", newline="", closefd=False) as output:
            export_games(database, output)
        return 0
    own_files = [os.path.realpath(database.path) + ending for ending in ("", "-journal", "-wal")]
    if os.path.realpath(arguments.file) in own_files:
        raise UsageError(f"{arguments.file!r} is the database; choose another name to export to")
    with written_whole(Path(arguments.file)) as file:
        count = export_games(database, file)
    print(f"Exported {counted(count, 'game')} to {arguments.file!r}.")
    return 0
