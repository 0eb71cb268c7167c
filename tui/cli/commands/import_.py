"""Add the games of a CSV file, of up to 100 MB, to the history.

Each game is replayed to check it. If one has a fault, none is added. A game
whose id is already there is skipped.

examples:
  catsgame import games.csv
  catsgame export --db old.db - | catsgame import -
"""

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from engine.rules.notation import counted
from storage.errors import BadFileError
from storage.transfer.spool import spooled
from tui.cli.parser import Parser, UsageError
from tui.cli.progress import progress
from tui.cli.stored import open_store


def configure(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="what to read, or - for standard input")


def run(arguments: Namespace) -> int:
    name = "standard input" if arguments.file == "-" else repr(arguments.file)
    share_done = 0.0

    def note_progress(share: float) -> None:
        nonlocal share_done
        share_done = share

    try:
        with ExitStack() as stack:
            path = _readable_twice(arguments.file, stack)
            with progress(lambda: ("Importing", share_done)):
                added, already_there = open_store(arguments).import_games(path, note_progress)
    except BadFileError as fault:
        raise UsageError(f"{name}: {fault}. Nothing was imported.") from None
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    skipped = f", and skipped {already_there:,} already there" if already_there else ""
    print(f"Imported {counted(added, 'game')}{skipped}.")
    return 0


def _readable_twice(file: str, stack: ExitStack) -> Path:
    """The file itself, or a copy of what comes through a pipe."""
    if file != "-" and Path(file).is_file():
        return Path(file)
    with open(0 if file == "-" else file, "rb", closefd=file != "-") as stream:
        return stack.enter_context(spooled(stream))
