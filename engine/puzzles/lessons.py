"""Lessons: an example of one idea, and then a run of puzzles on it."""

from functools import cache
from typing import Any, NamedTuple

from engine.games import MAIN_GAMES, kind_of
from engine.ideas.idea import Idea
from engine.puzzles.puzzle import Puzzle
from engine.rules.game import Rules
from engine.rules.notation import parse_moves


class Lesson(NamedTuple):
    board: Rules
    idea: Idea
    title: str
    text: str
    positions: tuple[str, ...]
    """The lesson's positions, each written like `win 3 by a3 c1 after b2 a1 c3`."""

    @property
    def steps(self) -> list[Puzzle]:
        """The lesson's puzzles.

        The first is the example, and later ones may be on related ideas.
        """
        return [self._puzzle(*each.split("after")) for each in self.positions]

    @property
    def last_step(self) -> int:
        return len(self.positions) - 1

    def _puzzle(self, task: str, moves: str) -> Puzzle:
        words: list[Any] = task.split()
        goal, within, _, *cells = words
        board, solutions = self.board, tuple(parse_moves(self.board, " ".join(cells)))
        puzzle = Puzzle(board, tuple(parse_moves(board, moves)), goal, int(within), solutions)
        taught = [each for each in kind_of(board).ideas.values() if each.lesson == self.idea.name]
        themes = (
            each for each in (self.idea, *taught) if each.in_move(puzzle.position, solutions[0])
        )
        return puzzle._replace(theme=next(themes))

    def key(self, step: int) -> str:
        """Return the key under which attempts at a step are stored. It must never change."""
        return f"{self.board.name} {self.idea.name} {step}"


@cache
def lessons_for(board: Rules) -> list[Lesson]:
    """Return the lessons of the game whose ideas this board uses, in the order to take them."""
    (home, course, _), lessons = kind_of(board).course, []
    ideas = kind_of(home).ideas
    for paragraph in course.strip().split("\n\n"):
        introduction, *positions = paragraph.split("\n- ")
        heading, *text = introduction.splitlines()
        name, title = heading.split(": ")
        lessons.append(Lesson(home, ideas[name], title, " ".join(text), tuple(positions)))
    return lessons


def all_lessons() -> list[Lesson]:
    return [lesson for board in MAIN_GAMES for lesson in lessons_for(board)]


def lesson_on(board: Rules, idea: Idea) -> Lesson:
    [lesson] = (each for each in lessons_for(board) if each.idea.name == idea.lesson)
    return lesson
