"""Reading a command's arguments, and complaining about them."""

import argparse
import re
import sys
from contextlib import suppress
from math import isfinite
from textwrap import fill
from typing import NoReturn

from engine.errors import printable, quoted
from engine.rules.layouts import EMPTY_SIGNS, SEPARATORS

SHAPES = ("cs50", "boardnode", "layout", "list")
LAYOUT_WITH_DASH = re.compile(f"-[xoXO0{re.escape(EMPTY_SIGNS + SEPARATORS)}]{{2,}}")


class UsageError(Exception):
    """A wrong call, or input that cannot be used. The exit status is 2."""


def complain(message: object) -> None:
    with suppress(OSError):  # The terminal may be gone.
        print(f"catsgame: {message}", file=sys.stderr)


class Parser(argparse.ArgumentParser):
    takes_a_command = False
    """Whether all that follows `--` is passed on untouched, as the argument `command`."""

    def __init__(self, command: str | None, help_text: str) -> None:
        description, _, examples = help_text.partition("\n\nexamples:")
        super().__init__(
            prog=f"catsgame {command or ''}".strip(),
            description=description,
            epilog=f"examples:{examples}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # An abbreviation would break when a later release adds a flag.
        )
        self.add_argument(
            "--db", metavar="FILE", help="the database (default: $CATSGAME_DB, or your data folder)"
        )

    def read(self, arguments: list[str]) -> argparse.Namespace:
        """Parse the arguments, reading one such as `----x----` as a layout rather than a flag."""
        if self.takes_a_command:
            end = arguments.index("--") if "--" in arguments else len(arguments)
            return self.parse_args(
                arguments[:end], argparse.Namespace(command=arguments[end + 1 :])
            )
        layouts = [each for each in arguments if LAYOUT_WITH_DASH.fullmatch(each)]
        if layouts and "--" not in arguments:
            arguments = [*(each for each in arguments if each not in layouts), "--", *layouts]
        return self.parse_args(arguments)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{printable(message)} (see {self.prog} --help)")


def seconds(text: str) -> float:
    with suppress(ValueError):
        if isfinite(number := float(text)) and number > 0:
            return number
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")


def whole_number(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 0 to 999999999")


def add_shape_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--function", metavar="NAME", help="in a FILE.py, if not minimax, move or BoardNode")
    add("--shape", choices=SHAPES, metavar="SHAPE", help=f"what it is given: {', '.join(SHAPES)}")


def agrees_to(consequence: str, question: str, flag: str) -> bool:
    """Ask on the terminal. Without one, raise a UsageError that names the flag that agrees."""
    if not sys.stdin.isatty():
        raise UsageError(
            f"there is no terminal to ask on, so nothing was done; add {flag}. {consequence}"
        )
    print(f"{fill(consequence)}\n{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
