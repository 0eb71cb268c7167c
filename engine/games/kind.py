"""What a kind of game must provide. No part has a default, so none can be forgotten."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from engine.ideas.idea import Ideas
from engine.rules.game import Rules
from engine.search.game import GameSearch

Goal = Literal["win", "hold"]
Task = tuple[Goal, int]
"""A puzzle's goal, and the number of moves by both sides within which it is reached."""
ALL_LEVELS = ("level1", "level2", "level3", "level4", "level5", "level6")


class Figures(NamedTuple):
    """The strength of one opponent on one board, as `make bench-ratings` measures it."""

    rating: int
    as_x: int
    """The rating of a person who takes half the points while this opponent has X."""
    as_o: int
    from_even: tuple[int, int] | None = None
    """`as_x` and `as_o` for games from an even opening, or None if the board has no openings."""


class Course(NamedTuple):
    """The lessons of a game, in the order in which to take them."""

    board: Rules
    """The board on which they are played."""
    text: str
    """Each lesson is a paragraph: the name of its idea with a title, two sentences, and positions.

    A position is a goal, its solutions and the moves that lead there, and the first is the example.
    A test has the engine check each one.
    """
    offer: str
    """The sentence that invites a newcomer to the first lesson, or "" if everyone knows the game.
    """


class GameKind(NamedTuple):
    board: Rules
    """The board for which the figures were measured."""
    summary: str
    is_familiar: bool
    """Whether everyone knows the rules, so that the screen need not give them."""
    search: GameSearch[Any]
    is_solved: bool
    """Whether every move of every position gets its exact value at once."""
    effort: int
    """The factor for the judge's node limits. It is higher in a game whose nodes are quick."""
    threats_force_a_block: bool
    """Whether the only answer to a threat is to take its cell."""
    ideas: Ideas
    course: Course
    noise: tuple[int, int, int, int, int, int]
    """For each level, how far below the best move's score a move may be and still be played."""
    opponents: Mapping[str, Figures]
    """The computers that play this game."""
    even_openings: Sequence[str]
    """Lists of first moves after which neither side is ahead. They hold for `board` alone."""
    rungs: Sequence[str]
    """The ladder below `perfect`. It leaves out a level that nearly always draws with the next."""
    grades: Mapping[int, Sequence[Task]]
    """The puzzles of each grade of difficulty, which runs from 0 to 9."""
    first_steps: Sequence[Task]
    """Easier puzzles, which fill the lowest grades for someone who has chosen this game."""

    @property
    def has_long_runs(self) -> bool:
        """Whether a run of threats can put a loss off for so long that it seems to hold."""
        return self.threats_force_a_block and not self.is_solved
