"""Play the friend who sent you an invitation. If the link breaks, it is made again.

examples:
  catsgame join 192.168.1.20:7373/k7m2-9xqp
  catsgame join --player Bob https://tunnel.example k7m2-9xqp
"""

from argparse import Namespace

from tui.cli.commands.play import add_sitting_flags, sit_down
from tui.console.parser import Parser
from tui.online.invitation import parse_invitation


def configure(parser: Parser) -> None:
    parser.add_argument(
        "invitation", metavar="INVITATION", nargs="+", help="what the host's screen shows"
    )
    add_sitting_flags(parser)


def run(arguments: Namespace) -> int:
    from tui.online.friend import join

    invitation = parse_invitation(" ".join(arguments.invitation))
    return sit_down(arguments, lambda session: join(session, invitation))
