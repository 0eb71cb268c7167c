"""Output in one of several formats, to standard output or to a file whose ending picks one."""

import sys
from argparse import Namespace
from collections.abc import Mapping
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from storage.files import written_whole
from tui.cli.parser import Parser, UsageError


def add_output_flags(parser: Parser, endings: Mapping[str, str]) -> None:
    """`endings` gives the format for each ending of a file. The first is the default."""
    formats = list(dict.fromkeys(endings.values()))
    parser.add_argument("--format", choices=formats, help=f"default: {formats[0]}")
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as --format json"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write to FILE")


def chosen_format(arguments: Namespace, endings: Mapping[str, str]) -> str:
    ending = Path(arguments.output or "-").suffix.lower() or next(iter(endings))
    if not arguments.format and ending not in endings:
        known = ", ".join(endings)
        raise UsageError(f"no format goes with {ending!r}; use {known}, or --format")
    return str(arguments.format or endings[ending])


def deliver(text: str, arguments: Namespace, is_for_people: bool) -> None:
    if arguments.output not in (None, "", "-"):
        with written_whole(Path(arguments.output)) as file:
            print(text, file=file)
        return
    if not is_for_people:  # A picture is UTF-8, whatever the locale.
        cast("TextIOWrapper", sys.stdout).reconfigure(encoding="utf-8")
    print(text)
