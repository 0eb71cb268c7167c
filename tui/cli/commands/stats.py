"""Show everyone's totals and statistics, for games finished since the last reset.

examples:
  catsgame stats
  catsgame stats --player Ann --json
"""

import json
from argparse import Namespace

from tui.cli.stored import named_player, open_store
from tui.console.parser import Parser
from tui.game.reports import report_on
from tui.game.training import Training
from tui.wording.progress import fact_lines, in_total, report_lines
from tui.wording.puzzles import most_often, progress_facts


def configure(parser: Parser) -> None:
    parser.add_argument("--player", metavar="NAME", help="count only this player's games")
    parser.add_argument("--json", action="store_true", help="print the totals as one JSON object")


def run(arguments: Namespace) -> int:
    store = open_store(arguments)
    name = named_player(store, arguments)
    totals = store.totals().of(name)
    if arguments.json:
        you, cat, computer = totals.against_computer
        fields: dict[str, object] = {"you": you, "computer": computer, "cat": cat}
        fields["two_player"] = dict(zip(("x", "cat", "o"), totals.two_player, strict=True))
        if name is not None:
            fields["ratings"] = {
                board.name: {
                    "rating": now.points,
                    "games": now.games,
                    "provisional": now.is_provisional,
                }
                for board in totals.boards
                if (now := store.statistics.career(name, board, totals.rated(board)).rating).games
            }
        print(json.dumps(fields))
        return 0
    training = Training(store, name)
    progress = training.progress()
    sections = [
        [in_total(totals, store.statistics.last_reset(name))],
        *(
            [
                *report_lines(
                    report_on(store, totals, name, board),
                    most_often(training.progress(board), board),
                )
            ]
            for board in totals.boards
        ),
        fact_lines(progress_facts(progress)),
    ]
    print("\n\n".join("\n".join(lines) for lines in sections if lines))
    return 0
