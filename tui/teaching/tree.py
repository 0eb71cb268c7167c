"""List every 3x3 position that can follow the empty board, or a given layout.

With -o, the format follows the file's ending unless --format says otherwise.
The html format is for printing on A4, from a browser.

examples:
  catsgame tree
  catsgame tree --symmetry none
  catsgame tree --depth 3 -o tree.svg
  catsgame tree -o tree.html
  catsgame tree --format json x___o___x
"""

from argparse import Namespace
from typing import get_args

from engine.rules.notation import parse_layout
from engine.teaching.tree import Merging, grow_tree
from tui.console.output import add_output_flags, chosen_format, deliver
from tui.console.parser import Parser, whole_number
from tui.teaching.tree_pictures import tree_pages, tree_svg
from tui.teaching.tree_text import tree_dot, tree_json, tree_table

FORMATS = {
    "table": tree_table,
    "json": tree_json,
    "dot": tree_dot,
    "svg": tree_svg,
    "html": tree_pages,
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
    add("--depth", type=whole_number, metavar="N", help="stop N moves after the root")
    add_output_flags(parser, list(FORMATS))


def run(arguments: Namespace) -> int:
    format_name = chosen_format(arguments, list(FORMATS))
    tree = grow_tree(parse_layout(arguments.layout), arguments.symmetry, arguments.depth)
    deliver(FORMATS[format_name](tree), arguments, is_for_people=format_name == "table")
    return 0
