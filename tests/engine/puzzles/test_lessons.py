"""The engine checks every position of every lesson."""

import re

import pytest

from engine import Solver, parse_board
from engine.games import MAIN_GAMES, kind_of
from engine.puzzles.lessons import all_lessons, lesson_on, lessons_for
from engine.puzzles.puzzle import rule_on
from engine.puzzles.themed import puzzle_about
from engine.search.budget import Budget
from engine.solving.goals import GoalProver


def outlook_after(position, cell):
    """For the side that makes the move."""
    outlook = Solver(position.board).advise(position.play(cell), Budget(nodes=1200)).outlook
    return outlook if position.turn == "x" else -outlook


def best_looking(position, cells):
    search = kind_of(position.board).search
    return next(cell for _, cell in search.guesses(search.node_of(position)) if cell in cells)


def check(puzzle):
    position, goal, solutions = puzzle.position, puzzle.goal, sorted(puzzle.solutions)
    with_the_idea = [cell for cell in position.legal_moves if puzzle.theme.in_move(position, cell)]
    if goal == "idea":
        assert solutions == with_the_idea
    else:
        assert solutions == sorted(
            GoalProver(Budget()).forcing_moves(position, goal, puzzle.within)
        )
        assert set(solutions) <= set(with_the_idea)
    assert 0 < len(solutions) < len(position.legal_moves)


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.key(0))
def test_the_answers_have_the_idea_and_are_the_best_moves(lesson):
    assert (len(re.findall(r"\.( |$)", lesson.text)), lesson.last_step) == (2, 3)
    for puzzle in lesson.steps:
        check(puzzle)
        position = puzzle.position
        wrong = [cell for cell in position.legal_moves if cell not in puzzle.solutions]
        if puzzle is lesson.steps[1]:
            verdict, punishment, *_ = rule_on(puzzle, wrong[0], Budget())
            assert verdict == "later" or (verdict, bool(punishment)) == ("wrong", True)
        if puzzle.goal == "idea" and position.board.regions:
            answer, rival = (best_looking(position, each) for each in (puzzle.solutions, wrong))
            assert outlook_after(position, answer) > outlook_after(position, rival)
        elif puzzle.goal == "idea":
            best = Solver(position.board).advise(position, Budget(nodes=600)).cells
            assert set(best) & set(puzzle.solutions)


def test_every_idea_has_a_lesson_that_teaches_it():
    boards = MAIN_GAMES
    assert [len(lessons_for(board)) for board in boards] == [5, 8, 8]
    for board in (*boards, parse_board("9x9k5"), parse_board("5x5k4")):
        for idea in kind_of(board).ideas.values():
            assert lesson_on(board, idea).idea.name == idea.lesson


@pytest.mark.parametrize(
    ("name", "idea"),
    [("3x3", "fork"), ("5x5k4", "block"), ("ultimate", "no-gift"), ("15x15k5", "four-three")],
)
def test_a_fresh_puzzle_on_an_idea(name, idea):
    board = parse_board(name)
    puzzle = puzzle_about(kind_of(board).ideas[idea], board, 1)
    check(puzzle)
    assert (puzzle.idea.name, puzzle.board) == (idea, board)
