"""Each assignment's rules, what was found about each, and the order in which to ask positions."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from engine.checking.audit import SideReport, audit
from engine.errors import PlayerError
from engine.opponents.player import Choice, Player
from engine.rules.game import State, canonical_form
from engine.rules.in_a_row import STANDARD, Position
from engine.search.budget import Budget
from engine.teaching.tree import grow_tree


class Rule(NamedTuple):
    words: str
    follows: tuple[str, ...] = ()
    """The rules whose faults would cause faults in this one."""


_TREE = ("final_boards", "children")

TTT = {
    "answer_file": Rule(
        "Called as ttt.py ANSWER_FILE LAYOUT, it writes a cell on the first of three lines, and "
        "prints that cell too."
    ),
    "legal": Rule("The cell is empty.", _TREE),
    "never_loses": Rule("No game from the empty board beats it, on either side.", ("best_result",)),
    "best_result": Rule(
        "Its move keeps the best result that the position allows.", ("final_state",)
    ),
    "soonest_win": Rule("Of winning moves, it takes one that wins soonest.", ("moves_to_end",)),
    "latest_loss": Rule(
        "In a lost position, it takes a move that loses latest.", ("moves_to_end",)
    ),
    "random_ties": Rule(
        "Among equally good moves it chooses at random. It may always open in the center."
    ),
    "in_time": Rule("It answers in time, on any board but the empty one."),
    "final_state": Rule("A node's final_state is x, o or d, under perfect play.", _TREE),
    "moves_to_end": Rule(
        "A node's moves_to_end counts both sides' best moves.", (*_TREE, "final_state")
    ),
    "children": Rule("A node has one child for each legal move.", ("final_boards",)),
    "final_boards": Rule(
        "On a finished board endState is the result, best_move is -1 and moves_to_end is 0. "
        "Elsewhere endState is None."
    ),
}
CS50 = {
    "player": Rule(
        "It returns whose turn it is. X moves first, on the empty board that initial_state returns."
    ),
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
        "It returns a tuple (row, column) with the best result, or None on a finished board, and "
        "leaves the board as it was.",
        ("player", "winner", "terminal", "utility"),
    ),
}
ASSIGNMENTS = {"ttt": TTT, "cs50": CS50}


MOST_TIME_OUTS = 3
"""The number of time-outs after which we stop asking a program.

A program that hangs everywhere would otherwise hold up a whole class.
"""


class Fault(NamedTuple):
    layout: str
    expected: object
    got: object
    about: str = ""
    """The value that was checked, such as `endState`, if the rule's name does not say."""
    is_error: bool = False
    """Whether `got` is a clause that follows "it" and says what the program did, not a value."""


@dataclass
class Check:
    rule: Rule
    asked: int = 0
    faults: dict[str, Fault] = field(default_factory=dict)
    is_thorough: bool = False
    """Whether the rule was tried on every position."""
    note: str = ""
    lost_game: SideReport | None = None

    @property
    def passed(self) -> bool | None:
        return False if self.faults else True if self.is_thorough and self.asked else None

    @property
    def simplest(self) -> Fault:
        return self.examples[0]

    @property
    def examples(self) -> list[Fault]:
        """The simplest error and the simplest wrong answer, which seldom have the same cause."""
        kinds: dict[bool, Fault] = {}
        for fault in sorted(self.faults.values(), key=lambda fault: fault.layout.count("_")):
            kinds.setdefault(fault.is_error, fault)
        return [*kinds.values()]

    def add(self, fault: Fault | None) -> None:
        """Count one more position as asked, and record its fault if it has one."""
        self.asked += 1
        if fault:
            self.faults[fault.layout] = fault

    def compare(self, layout: str, expected: object, got: object, about: str = "") -> None:
        self.add(None if got == expected else Fault(layout, expected, got, about))


@cache
def positions_in_order() -> list[Position]:
    """Return every 3×3 position, in an order that finds most faults early.

    One position from each set of symmetric ones comes first, simplest first. The rest follow, also
    simplest first. The empty board comes last of all, since it takes the longest.
    """
    rng, shapes, is_later = Random(0), set[str](), {}
    for level in reversed(grow_tree(Position(STANDARD), "none").levels):
        for position in rng.sample(level, len(level)):
            is_later[position] = canonical_form(position) in shapes or not position.ply
            shapes.add(canonical_form(position))
    return sorted(is_later, key=is_later.__getitem__)


class _Recorded(Player):
    def __init__(self, moves: Callable[[Position], Collection[int]]) -> None:
        self._moves = moves

    def choose(self, position: State, budget: Budget) -> Choice:
        assert isinstance(position, Position)
        if not (moves := self._moves(position)):
            raise PlayerError(f"it gave no legal move on {position.layout}")
        return Choice.among(sorted(moves))


def walk_games(check: Check, moves: Callable[[Position], Collection[int]]) -> list[SideReport]:
    """Audit a program that plays these moves, and record its shortest lost game in `check`."""
    reports = [*audit(_Recorded(moves)).values()]
    lost = (report for report in reports if report.turning_point)
    check.lost_game = min(lost, key=lambda report: len(report.losing_line or ()), default=None)
    return reports


def cause_of(name: str, checks: dict[str, Check]) -> str | None:
    """Return another rule whose faults would explain all of this rule's examples, or None."""
    for other in checks[name].rule.follows:
        causes = checks[other].faults.values()
        if all(any(_explains(cause, each) for cause in causes) for each in checks[name].examples):
            return cause_of(other, checks) or other
    return None


def _explains(cause: Fault, fault: Fault) -> bool:
    """Return whether `cause` could have led to `fault`.

    It could if both are the same error, or if `cause` is a wrong value that a search from the
    fault's board would have used.
    """
    if cause.is_error or fault.is_error:
        return cause.is_error and fault.is_error and cause.got == fault.got
    marks = zip(fault.layout, cause.layout, strict=True)
    is_used = cause.about in ("", "move", "endState")
    return is_used and all(mark in ("_", later) for mark, later in marks)
