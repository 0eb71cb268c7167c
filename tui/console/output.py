"""Output in one of several formats, to standard output or to a file whose ending picks one."""

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO, cast

from storage.files import written_whole
from tui.console.parser import Parser, UsageError

OTHER_ENDINGS = {"text": [".txt"], "table": [".txt"], "dot": [".dot", ".gv"]}
"""The file endings of the formats whose files do not end with the format's name."""


def add_output_flags(parser: Parser, formats: list[str]) -> None:
    parser.add_argument("--format", choices=formats, help=f"default: {formats[0]}")
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as --format json"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write to FILE")


def chosen_format(arguments: Namespace, formats: list[str]) -> str:
    endings = {end: name for name in formats for end in OTHER_ENDINGS.get(name, [f".{name}"])}
    ending = Path(arguments.output or "-").suffix.lower() or next(iter(endings))
    if not arguments.format and ending not in endings:
        known = ", ".join(endings)
        raise UsageError(f"no format goes with {ending!r}; use {known}, or --format")
    return str(arguments.format or endings[ending])


def opened_output(name: str | None, is_for_people: bool) -> AbstractContextManager[TextIO]:
    """Open the named file, or else standard output.

    Data that is not for people is written as UTF-8 to standard output too, whatever the locale.
    """
    if name and name != "-":
        return written_whole(Path(name))
    if not is_for_people:
        cast("TextIOWrapper", sys.stdout).reconfigure(encoding="utf-8", newline="")
    return nullcontext(sys.stdout)


def deliver(text: str, arguments: Namespace, is_for_people: bool) -> None:
    with opened_output(arguments.output, is_for_people) as file:
        print(text, file=file)
