"""What was found about each rule, and the order in which positions are asked."""

from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from engine.checking.rules import Rule
from engine.rules.in_a_row import STANDARD, Position
from engine.rules.symmetry import shape_of
from engine.teaching.tree import grow_tree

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
