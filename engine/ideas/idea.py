"""The types that describe an idea. Each game's module lists its ideas, the most important first."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from engine.rules.game import Side, State, other

Position = TypeVar("Position", bound=State)
Kind = Literal["win", "attack", "defence", "quiet", "minor"]
"""The kind of an idea. A minor one has a lesson, but matters too little to be a reason."""


class Move(Generic[Position]):
    """A move that is to be described."""

    def __init__(self, before: Position, cell: int, instead_of: int | None = None) -> None:
        """`instead_of` is the move to compare this one with. By default, that is every other."""
        self.before, self.cell, self.after = before, cell, before.play(cell)
        self.instead_of = instead_of
        self.me: Side = before.turn
        self.rival = other(self.me)
        self.my_name, self.their_name = self.me.upper(), self.rival.upper()

    @property
    def others(self) -> list[int]:
        return self.before.legal_moves if self.instead_of is None else [self.instead_of]


class Fact(NamedTuple):
    clause: str
    """The rest of a sentence whose subject is the move: "the center *blocks the top row*"."""
    cells: int
    """The cells to highlight, as a bit set."""


class Idea(NamedTuple):
    name: str
    """The name that is stored with mistakes and that `puzzle --idea` takes.

    It must never change.
    """
    kind: Kind
    aim: str
    """The task that a player is set, such as "make a fork"."""
    lesson: str
    """The name of the idea whose lesson teaches this one."""
    test: Callable[..., Fact | None]

    def in_move(self, position: State, cell: int) -> Fact | None:
        return self.fact_about(Move(position, cell))

    def fact_about(self, move: Move[Any]) -> Fact | None:
        """Return the fact that shows this idea in a move, or None if the move lacks it.

        A winning move has only ideas of the kind "win", and no other move is tested for those.
        """
        wins, is_a_draw = move.after.result == move.me, move.after.result == "d"
        if wins != (self.kind == "win") or (is_a_draw and self.kind != "defence"):
            return None
        return self.test(move)


Test = TypeVar("Test", bound=Callable[..., Fact | None])


class Danger(NamedTuple):
    """An idea that can decide a game, and so can be the cause of a mistake."""

    noun: str
    """What was missed or allowed, such as "a fork"."""
    answer: str
    """The name of the idea that guards against it."""


class Ideas(dict[str, Idea]):
    def __init__(self, dangers: Mapping[str, Danger], free_move: str = "") -> None:
        """`free_move` is the name of the danger of letting the opponent choose a small board."""
        super().__init__()
        self.dangers, self.free_move = dangers, free_move

    def add(self, name: str, kind: Kind, aim: str, lesson: str = "") -> Callable[[Test], Test]:
        def register(test: Test) -> Test:
            self[name] = Idea(name, kind, aim, lesson or name, test)
            return test

        return register
