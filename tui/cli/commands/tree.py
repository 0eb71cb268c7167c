"""List every 3x3 position that can follow the empty board, or a given layout.

With -o, the format follows the file's ending unless --format says otherwise.

examples:
  catsgame tree
  catsgame tree --symmetry none
  catsgame tree --depth 3 -o tree.svg
  catsgame tree --format json x___o___x
"""

from argparse import Namespace
from pathlib import Path
from typing import get_args

from engine.analysis.tree import Merging, grow_tree
from engine.rules.notation import parse_layout
from storage.files import written_whole
from tui.cli.parser import Parser, UsageError, whole_number
from tui.text.tree import tree_dot, tree_json, tree_table
from tui.text.tree_svg import tree_svg

FORMATS = {"table": tree_table, "json": tree_json, "dot": tree_dot, "svg": tree_svg}
ENDINGS = {
    "": "table",
    ".txt": "table",
    ".json": "json",
    ".dot": "dot",
    ".gv": "dot",
    ".svg": "svg",
}


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("layout", metavar="LAYOUT", nargs="?", default="_" * 9, help="the root, like x___o____")
    add(
        "--symmetry",
        choices=get_args(Merging),
        default="full",
        help="what to merge (default: full)",
    )
    add("--format", choices=FORMATS, help="default: table")
    add("--depth", type=whole_number, metavar="N", help="stop N moves after the root")
    add("-o", "--output", metavar="FILE", help="write to FILE rather than standard output")


def run(arguments: Namespace) -> int:
    output = Path(arguments.output or "-")
    format_name = arguments.format or ENDINGS.get(output.suffix.lower())
    if format_name is None:
        raise UsageError(
            f"no format goes with {output.suffix!r}; use .svg, .dot, .json or .txt, or --format"
        )
    tree = grow_tree(parse_layout(arguments.layout), arguments.symmetry, arguments.depth)
    text = FORMATS[format_name](tree)
    if output == Path("-"):
        print(text)
    else:
        with written_whole(output) as file:
            print(text, file=file)
    return 0
