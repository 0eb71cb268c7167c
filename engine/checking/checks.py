"""The checks of an assignment: each is a rule, with the faults that were found against it."""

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

TTT = {
    "answer_file": "Called as ttt.py ANSWER_FILE LAYOUT, it should write a cell on the first of "
    "three lines, and print that cell too.",
    "legal": "The cell should be empty.",
    "never_loses": "It should lose no game from the empty board, on either side.",
    "best_result": "Its move should keep the best result that the position allows.",
    "soonest_win": "Of winning moves, it should take one that wins soonest.",
    "latest_loss": "In a lost position, it should take a move that loses latest.",
    "random_ties": "Among equally good moves it should choose at random. It may always open in "
    "the center.",
    "in_time": "It should answer in time, on any board but the empty one.",
    "final_state": "A node's final_state should be x, o or d, under perfect play.",
    "moves_to_end": "A node's moves_to_end should count both sides' best moves.",
    "children": "A node should have one child for each legal move.",
    "final_boards": "On a finished board endState should be the result, best_move -1 and "
    "moves_to_end 0. Elsewhere endState should be None.",
}
CS50 = {
    "player": "It should return whose turn it is. X should move first, on the empty board that "
    "initial_state returns.",
    "actions": "It should return a set with a tuple (row, column) for each empty cell.",
    "result": "It should return a new board with the move made, and raise an exception for a move "
    "that is not allowed.",
    "winner": "It should return X or O if that side has three in a line, and otherwise None.",
    "terminal": "It should return True if the game is over, and otherwise False.",
    "utility": "It should return 1 if X has won, -1 if O has won, and 0 for a draw.",
    "minimax": "It should return a tuple (row, column) with the best result, or None on a finished "
    "board, and leave the board as it was.",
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
    """Whether the program failed to answer. Then `got` says how, as in "it *timed out*"."""


@dataclass
class Check:
    rule: str
    """What the program should do, in the words of a student's report."""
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
