"""Each assignment's rules, what was found about each, and the order in which to ask positions."""

from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from engine.rules.game import shape_of
from engine.rules.in_a_row import STANDARD, Position
from engine.teaching.tree import grow_tree


class Rule(NamedTuple):
    words: str
    follows: tuple[str, ...] = ()
    """The rules whose faults would cause faults in this one."""


_TREE = ("final_boards", "children")
_OUTCOME = (*_TREE, "final_state")
_DISTANCE = (*_OUTCOME, "moves_to_end")

TTT = {
    "answer_file": Rule(
        "Called as ttt.py ANSWER_FILE LAYOUT, it writes a cell on the first of three lines, and "
        "prints that cell too."
    ),
    "legal": Rule("The cell is empty.", _TREE),
    "never_loses": Rule("No game from the empty board beats it, on either side.", ("best_result",)),
    "best_result": Rule("Its move keeps the best result that the position allows.", _OUTCOME),
    "soonest_win": Rule("Of winning moves, it takes one that wins soonest.", _DISTANCE),
    "latest_loss": Rule("In a lost position, it takes a move that loses latest.", _DISTANCE),
    "random_ties": Rule("Among equally good moves it chooses at random."),
    "in_time": Rule("It answers in time, on any board but the empty one."),
    "final_state": Rule("A node's final_state is x, o or d, under perfect play.", _TREE),
    "moves_to_end": Rule("A node's moves_to_end counts both sides' best moves.", _OUTCOME),
    "children": Rule("A node has one child for each legal move.", ("final_boards",)),
    "final_boards": Rule(
        "On a finished board endState is the result, best_move is -1 and moves_to_end is 0. "
        "Elsewhere endState is None."
    ),
}
CS50 = {
    "player": Rule("It returns whose turn it is. X moves first."),
    "actions": Rule("It returns a set with a tuple (row, column) for each empty cell."),
    "result": Rule(
        "It returns a new board with the move made, and raises an exception for a move that is "
        "not allowed.",
        ("player",),
    ),
    "winner": Rule("It returns X or O if that side has three in a line, and otherwise None."),
    "terminal": Rule("It returns True if the game is over, and otherwise False.", ("winner",)),
    "utility": Rule("It returns 1 if X has won, -1 if O has won, and 0 for a draw.", ("winner",)),
    "minimax": Rule(
        "It returns a move with the best result, or None on a finished board.",
        ("player", "winner", "terminal", "utility"),
    ),
}
ASSIGNMENTS = {"ttt": TTT, "cs50": CS50}


MOST_TIME_OUTS = 3
"""A program that hangs everywhere would otherwise hold up a whole class."""


class Fault(NamedTuple):
    layout: str
    expected: object
    got: object
    about: str = ""
    """What was looked at, such as `endState`, where the rule's name does not say."""
    is_error: bool = False
    """`got` is what the program did instead, as a clause that follows "it"."""


@dataclass
class Check:
    rule: Rule
    asked: int = 0
    faults: dict[str, Fault] = field(default_factory=dict)
    is_thorough: bool = False
    """It was tried on every position, or at least on one mirror image of each."""
    note: str = ""

    @property
    def passed(self) -> bool | None:
        return False if self.faults else True if self.is_thorough and self.asked else None

    @property
    def simplest(self) -> Fault:
        return min(self.faults.values(), key=lambda fault: fault.layout.count("_"))

    def add(self, fault: Fault | None) -> None:
        """One more position was asked."""
        self.asked += 1
        if fault:
            self.faults[fault.layout] = fault

    def compare(self, layout: str, expected: object, got: object, about: str = "") -> None:
        self.add(None if got == expected else Fault(layout, expected, got, about))


class Order(NamedTuple):
    """Each part has its simplest positions first."""

    shapes: list[Position]
    """One of each position's mirror images, picked at random so that no line is left out."""
    rest: list[Position]


@cache
def positions_in_order() -> Order:
    """The empty board comes last of all, since it takes the longest and any move is right there."""
    rng, shapes, order = Random(0), set[str](), Order([], [])
    for level in reversed(grow_tree(Position(STANDARD), "none").levels):
        for position in rng.sample(level, len(level)):
            shape = shape_of(position)
            (order.shapes if position.ply and shape not in shapes else order.rest).append(position)
            shapes.add(shape)
    return order


def cause_of(name: str, checks: dict[str, Check]) -> str | None:
    """Another rule that fails on this one's simplest board, or on a board that can follow it."""
    layout = checks[name].simplest.layout
    for other in checks[name].rule.follows:
        faulty = checks[other].faults
        if any(
            all(mark in ("_", later) for mark, later in zip(layout, each, strict=True))
            for each in faulty
        ):
            return cause_of(other, checks) or other
    return None
