"""Fresh puzzles, taken from games that the levels play against each other.

Every search here is limited by nodes, so a seed gives the same puzzle on every machine.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from random import Random
from typing import NamedTuple

from engine.errors import RuleError
from engine.games import PRESETS, kind_of
from engine.games.kind import Goal, Task
from engine.opponents.player import duel, random_opening
from engine.opponents.roster import COMPUTERS
from engine.puzzles.puzzle import Puzzle
from engine.rules.game import Rules, State
from engine.rules.notation import replay
from engine.search.budget import Budget, OutOfTimeError
from engine.solving.goals import GoalProver

MOST_GAMES = 150
NODES_TO_SPOT, NODES_TO_SETTLE = 400, 5000
"""The node limits for spotting a candidate position, and for finding its solutions.

A position that costs more is skipped, since there are plenty of others.
"""
LONGEST_SHORT_WIN = 5
MOST_SOLUTIONS, FEWEST_MOVES = 4, 4


class Recipe(NamedTuple):
    board: Rules
    goal: Goal
    within: int


GRADES = range(10)
GRADE_BY_WEEKDAY = (2, 3, 4, 5, 6, 7, 8)
DAILY_OPENING, DAILY_MARKS = 4, 9
"""The number of random first moves behind a daily puzzle, and the fewest marks it may have.

These allow so many positions that none comes twice.
"""
ON_ANY_BOARD: list[Task] = [("win", 7), ("hold", 6), ("win", 5), ("hold", 4), ("win", 3)]


def grades_of(board: Rules | None) -> dict[int, list[Recipe]]:
    """List the recipes of each grade that this board has or, with None, that any board has."""
    grades: dict[int, list[Recipe]] = {}
    for each in (each for each in PRESETS if board in (None, each)):
        for grade, tasks in kind_of(each).grades.items():
            grades.setdefault(grade, []).extend(Recipe(each, *task) for task in tasks)
    if board is None or not grades:
        return grades
    first_steps = enumerate(kind_of(board).first_steps)
    return {grade: [Recipe(board, *task)] for grade, task in first_steps} | grades


def graded_puzzle(
    grade: int, seed: object, budget: Budget | None = None, board: Rules | None = None
) -> Puzzle:
    """Make a puzzle of this grade. If `board` is given, the grade must be in `grades_of(board)`."""
    rng = Random(f"puzzle {grade} {seed}")
    board, goal, within = rng.choice(grades_of(board)[grade])
    return next(_puzzles_on(board, [(goal, within), *ON_ANY_BOARD], rng, budget or Budget()))


def puzzle_of_the_day(
    day: date, board: Rules | None = None, budget: Budget | None = None
) -> Puzzle:
    """Make the puzzle of a day.

    Unless `board` is given, it gets harder from Monday to Sunday, and is never on 3×3.
    """
    if board:
        return puzzle_on(board, day)
    rng = Random(f"puzzle {day}")
    recipes = grades_of(None)[GRADE_BY_WEEKDAY[day.weekday()]]
    board, goal, within = rng.choice([each for each in recipes if each.board.size > DAILY_MARKS])
    tasks = [(goal, within), *ON_ANY_BOARD]
    found = _puzzles_on(board, tasks, rng, budget or Budget(), DAILY_OPENING)
    return next(puzzle for puzzle in found if len(puzzle.moves) >= DAILY_MARKS)


def puzzle_on(board: Rules, seed: object) -> Puzzle:
    rng = Random(f"puzzle {board.name} {seed}")
    return next(_puzzles_on(board, ON_ANY_BOARD[rng.randrange(len(ON_ANY_BOARD)) :], rng, Budget()))


def _puzzles_on(
    board: Rules, tasks: list[Task], rng: Random, budget: Budget, opening: int = 1
) -> Iterator[Puzzle]:
    """Yield puzzles for each task in turn, so that a board with none of one kind gets the next."""
    for goal, within in [*tasks, *ON_ANY_BOARD[-2:]]:
        for moves in games_on(board, rng, budget, opening):
            yield from _puzzles_in(board, moves, goal, within, budget)
    raise RuleError(f"games on {board.name} give no puzzles: its lines are too easily blocked")


def games_on(board: Rules, rng: Random, budget: Budget, opening: int = 1) -> Iterator[list[int]]:
    """Yield the moves of games between the lower levels, each begun with `opening` random moves."""
    for _ in range(MOST_GAMES):
        if budget.stopped:
            raise OutOfTimeError
        x, o = (COMPUTERS[f"level{rng.randint(1, 3)}"] for _ in "xo")
        yield duel(board, x, o, rng, Budget(), random_opening(board, opening, rng)).moves


def _puzzles_in(
    board: Rules, moves: list[int], goal: Goal, within: int, budget: Budget
) -> Iterator[Puzzle]:
    """Yield a game's puzzles from the end backwards, until a position costs too much to judge."""
    prover, positions = GoalProver(budget), replay(board, moves)
    for ply in range(len(moves) - 1, 0, -1):
        position = positions[ply]
        if len(position.legal_moves) < FEWEST_MOVES or _is_obvious(position):
            continue
        try:
            with budget.at_most(nodes=NODES_TO_SPOT):
                if not _is_candidate(prover, position, moves[ply], goal, within):
                    continue
        except OutOfTimeError:
            return
        solutions = None
        with suppress(OutOfTimeError), budget.at_most(nodes=NODES_TO_SETTLE):
            solutions = _solutions(prover, position, goal, within)
        if solutions:
            yield Puzzle(board, tuple(moves[:ply]), goal, within, solutions)


def _is_obvious(position: State) -> bool:
    """Return whether a line must be blocked at once, which makes no puzzle."""
    return len(position.defences) == 1 and kind_of(position.board).threats_force_a_block


def _is_candidate(
    prover: GoalProver, position: State, played: int, goal: Goal, within: int
) -> bool:
    if goal == "win":
        return prover.soonest_win(position, within) == within
    after = position.play(played)  # A move that a level fell for is a tempting one.
    return not after.result and prover.soonest_win(after, within - 1) == within - 1


def _solutions(
    prover: GoalProver, position: State, goal: Goal, within: int
) -> tuple[int, ...] | None:
    """Return the moves that reach the goal, or None if they do not make a good puzzle.

    They must be few, and a move that holds must not just lose a little later.
    """
    solutions = sorted(islice(prover.forcing_moves(position, goal, within), MOST_SOLUTIONS + 1))
    if not 0 < len(solutions) <= min(MOST_SOLUTIONS, len(position.legal_moves) // 2):
        return None
    if goal == "hold":
        has_long_runs = kind_of(position.board).has_long_runs
        if has_long_runs and any(position.play(cell).defences for cell in solutions):
            return None
        if prover.can_force(position, "win", within - 1):
            return None
        if not all(prover.move_forces(position, cell, goal, within + 2) for cell in solutions):
            return None
    elif within <= LONGEST_SHORT_WIN:  # Where every move wins soon, there is nothing to find.
        others = (cell for cell in position.legal_moves if cell not in solutions)
        if all(prover.move_forces(position, cell, goal, within + 4) for cell in others):
            return None
    return tuple(solutions)
