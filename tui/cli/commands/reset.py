"""Start the scoreboard and the statistics again from zero. Past games stay, and
the reset can be undone. It asks first.

examples:
  catsgame reset
  catsgame reset --player Ann
  catsgame reset --undo
  catsgame reset --erase --yes
"""

import shlex
import sys
from argparse import Namespace
from textwrap import fill

from engine.wording import counted
from tui.cli.stored import named_player, open_store
from tui.console.parser import Parser, UsageError
from tui.wording import questions


def configure(parser: Parser) -> None:
    parser.add_argument("--player", metavar="NAME", help="only for this player, not for everyone")
    parser.add_argument("--yes", action="store_true", help="do not ask")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--undo", action="store_true", help="take back the last reset")
    add("--erase", action="store_true", help="delete every game instead; this is final")


def run(arguments: Namespace) -> int:
    store = open_store(arguments)
    name = named_player(store, arguments)
    question = questions.erase(name) if arguments.erase else questions.reset(name)
    # An undo loses nothing, so it does not ask.
    if not (arguments.yes or arguments.undo or _agrees_to(question)):
        print("Nothing was changed.")
        return 0

    if arguments.erase:
        print(f"Erased {counted(store.eraser.erase_history(name), 'game')}.")
    elif arguments.undo:
        print("The reset is undone." if store.resets.undo(name) else "There is no reset to undo.")
    elif store.resets.add(name):
        whose = "Everyone's" if name is None else f"{name or 'The unnamed player'}'s"
        flag = "" if name is None else f" --player {shlex.quote(name)}"
        print(f"{whose} statistics start from zero. To take that back: catsgame reset --undo{flag}")
    else:
        print("The statistics are at zero already.")
    return 0


def _agrees_to(question: questions.Question) -> bool:
    if not sys.stdin.isatty():
        raise UsageError("there is no terminal to ask on, so nothing was changed; add --yes")
    print(
        f"{fill(question.consequence)}\n{question.heading} [y/N] ",
        end="",
        file=sys.stderr,
        flush=True,
    )
    return sys.stdin.readline().strip().lower() in ("y", "yes")
