"""Add the games of a CSV file, of up to 100 MB, to the history.

Each game is replayed to check it. If one has a fault, none is added. A game
that is already there is skipped, or brought up to date if it has gone on since.

examples:
  catsgame import games.csv
  catsgame import --encoding cp1250 polish.csv
  catsgame export --db old.db - | catsgame import -
"""

from argparse import Namespace

from engine.wording import counted
from storage.errors import BadFileError
from storage.transfer.importing import import_games
from tui.cli.stored import open_store
from tui.console.parser import Parser, UsageError
from tui.console.progress import progress
from tui.wording.narration import a_few

STANDARD_INPUT = 0


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="what to read, or - for standard input")
    add("--encoding", metavar="NAME", help="needed unless it is UTF-8, UTF-16 or Windows-1252")


def run(arguments: Namespace) -> int:
    is_piped = arguments.file == "-"
    name = "standard input" if is_piped else repr(arguments.file)
    database, shares_done = open_store(arguments).database, [0.0]
    try:
        with (
            open(STANDARD_INPUT if is_piped else arguments.file, "rb") as file,
            progress(lambda: ("Importing", shares_done[-1])),
        ):
            imported = import_games(database, file, arguments.encoding, shares_done.append)
    except BadFileError as fault:
        raise UsageError(f"{name}: {fault}. Nothing was imported.") from None
    except MemoryError:
        cause = "there is not enough memory for it; import it in parts"
        raise UsageError(f"{name}: {cause}. Nothing was imported.") from None
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    skipped = imported.already_there
    but = f", and skipped {skipped:,} already there" if skipped else ""
    print(f"Imported {counted(imported.added, 'game')}{but}.")
    if imported.brought_up_to_date:
        print(f"Brought {counted(imported.brought_up_to_date, 'unfinished game')} up to date.")
    if imported.new_players:
        print(f"New players: {a_few(imported.new_players)}.")
    return 0
