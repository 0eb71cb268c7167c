"""Start the scoreboard and the statistics again from zero. Past games stay, and
the reset can be undone. It asks first.

examples:
  catsgame reset
  catsgame reset --player Ann
  catsgame reset --board ultimate
  catsgame reset --undo
  catsgame reset --erase --yes
"""

import shlex
from argparse import Namespace

from engine.rules.notation import parse_board
from engine.wording import counted
from tui.cli.stored import named_player, open_store
from tui.console.parser import Parser, UsageError, agrees_to
from tui.wording import questions


def configure(parser: Parser) -> None:
    parser.add_argument("--player", metavar="NAME", help="only for this player, not for everyone")
    parser.add_argument("--board", help="only for this board, not for every game")
    parser.add_argument("--yes", action="store_true", help="do not ask")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--undo", action="store_true", help="take back the last reset with these flags")
    add("--erase", action="store_true", help="delete every game instead; this is final")


def run(arguments: Namespace) -> int:
    board = None if arguments.board is None else parse_board(arguments.board)
    if board and arguments.erase:
        raise UsageError("--erase deletes the games of every board, so it does not take --board")
    store = open_store(arguments)
    name = named_player(store, arguments)
    question = questions.erase(name) if arguments.erase else questions.reset(name, board)
    # An undo loses nothing, so it does not ask.
    if not (
        arguments.yes
        or arguments.undo
        or agrees_to(question.consequence, question.heading, "--yes")
    ):
        print("Nothing was changed.")
        return 0

    where = f" for {board.title}" if board else ""
    if arguments.erase:
        print(f"Erased {counted(store.eraser.erase_history(name), 'game')}.")
    elif arguments.undo:
        is_undone = store.resets.undo(name, board)
        print("The reset is undone." if is_undone else f"There is no reset{where} to undo.")
    elif store.resets.add(name, board):
        whose = "Everyone's" if name is None else f"{name or 'The unnamed player'}'s"
        flag = "" if name is None else f" --player {shlex.quote(name)}"
        flag += f" --board {board.name}" if board else ""
        undo = f"To take that back: catsgame reset --undo{flag}"
        print(f"{whose} statistics{where} start from zero. {undo}")
    else:
        print(f"The statistics{where} are at zero already.")
    return 0
