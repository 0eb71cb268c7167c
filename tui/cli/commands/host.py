"""Wait for a friend on another machine, and show the line with which they join.
The link is encrypted. An unfinished game between the two of you goes on.

examples:
  catsgame host
  catsgame host --board ultimate --player Ann
  catsgame host --bind 127.0.0.1 --port 7373
"""

from argparse import Namespace

from engine.rules.game import BOTH_SIDES
from engine.rules.notation import parse_board
from tui.cli.commands.play import add_sitting_flags, sit_down
from tui.console.parser import Parser, whole_number


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("--board", help="like 3x3, 15x15 or ultimate; default: the one that you last chose")
    add("--side", type=str.lower, choices=BOTH_SIDES, default="x", help="yours; X moves first")
    add("--bind", metavar="ADDRESS", help="listen only there; default: on every IPv4 address")
    add("--port", type=whole_number, metavar="N", help="default: 7373, or any that is free")
    add_sitting_flags(parser)


def run(arguments: Namespace) -> int:
    from tui.online.friend import Hosting, host

    board = None if arguments.board is None else parse_board(arguments.board)
    hosting = Hosting(board, arguments.side, arguments.bind, arguments.port)
    return sit_down(arguments, lambda session: host(session, hosting))
