"""Key bindings as data, which the key bar and the help both read, and the steps that keys take."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from textual.binding import Binding

from engine.rules.board import Board

Item = TypeVar("Item")


def key(keys: str, action: str, bar: str = "", shown_as: str = "", explained: str = "") -> Binding:
    """A binding. It is on the key bar if it has a `bar` word, and in the help if `explained`."""
    capitals = [each.upper() for each in keys.split(",") if each.isalpha() and len(each) == 1]
    return Binding(
        ",".join([keys, *capitals]), action, bar, bool(bar), shown_as or keys, tooltip=explained
    )


def digit_keys(explained: str) -> list[Binding]:
    return [
        key(digit, f"digit('{digit}')", "", "1–9", explained if digit == "1" else "")
        for digit in "123456789"
    ]


ENTER = "enter,ctrl+j"
"""An Enter that was typed before the first frame arrives as Ctrl+J."""
HELP = key("question_mark", "help", "Help", "?", "Show these keys")
BACK = key("escape", "back", "Back", "Esc", "Go back")
QUIT = replace(key("q,ctrl+c", "quit", "Quit", "q", "Quit; so does Ctrl+C"), priority=True)
SUSPEND = replace(key("ctrl+z", "suspend_process", "", "Ctrl+Z", "Suspend"), priority=True)


def moved(board: Board, cell: int, right: int, down: int) -> int:
    """A cursor after one step. It stops at the edge."""
    row, col = divmod(cell, board.cols)
    target = board.cell_at(col + right, row + down)
    return cell if target is None else target


def middle(board: Board) -> int:
    """Where a cursor starts."""
    return board.rows // 2 * board.cols + board.cols // 2


def cycled(items: Sequence[Item], current: Item, by: int = 1) -> Item:
    """The item `by` places on, wrapping round; or the first, if `current` is not among them."""
    return items[(items.index(current) + by) % len(items) if current in items else 0]
