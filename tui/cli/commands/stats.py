"""Show your totals and statistics, for games finished since the last reset.

examples:
  catsgame stats
  catsgame stats --json
"""

import json
from argparse import Namespace
from contextlib import suppress

from engine.search.budget import Budget
from storage.errors import UnavailableError
from storage.grading import grade_waiting_games
from storage.statistics import load_statistics
from storage.totals import load_totals
from tui.cli.commands import Parser
from tui.cli.stored import open_database
from tui.text.statistics import statistics_lines

SECONDS_TO_GRADE = 1.0


def configure(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print the totals as one JSON object")


def run(arguments: Namespace) -> int:
    database = open_database(arguments)
    if arguments.json:
        totals = load_totals(database)
        you, cat, computer = totals.against_computer
        two_player = dict(zip(("x", "cat", "o"), totals.two_player, strict=True))
        print(json.dumps({"you": you, "computer": computer, "cat": cat, "two_player": two_player}))
        return 0
    with suppress(UnavailableError):  # The games stay ungraded, and the report says so.
        grade_waiting_games(database, Budget(SECONDS_TO_GRADE))
    print("\n".join(statistics_lines(load_statistics(database))))
    return 0
