"""Print a script that makes your shell complete commands, flags and their values.

examples:
  catsgame completion bash > ~/.local/share/bash-completion/completions/catsgame
  catsgame completion fish > ~/.config/fish/completions/catsgame.fish
  eval "$(catsgame completion zsh)"
"""

from argparse import ArgumentParser, Namespace

import shtab

from tui.cli.commands import COMMANDS, load
from tui.console.parser import Parser
from tui.game.options import OPPONENTS


def configure(parser: Parser) -> None:
    shells = shtab.SUPPORTED_SHELLS
    parser.add_argument("shell", choices=shells, metavar="SHELL", help=", ".join(shells))


def run(arguments: Namespace) -> int:
    root = ArgumentParser("catsgame", add_help=False)
    _copy_arguments(None, root)
    commands = root.add_subparsers()
    for name, summary in COMMANDS.items():
        _copy_arguments(name, commands.add_parser(name, help=summary, add_help=False))
    print(shtab.complete(root, arguments.shell))
    return 0


def _copy_arguments(name: str | None, target: ArgumentParser) -> None:
    """Copy a command's arguments to `target`. A normal run builds only one command's parser."""
    for action in load(name)[1]._actions:
        if action.dest == "opponent":
            action.choices = OPPONENTS
        elif "FILE" in str(action.metavar):
            action.complete = shtab.FILE  # type: ignore[attr-defined]
        if name or action.option_strings:
            target._add_action(action)
