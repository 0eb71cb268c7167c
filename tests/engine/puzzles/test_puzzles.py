"""Solutions are checked against a plain depth-limited search, which knows only the rules."""

from datetime import date, timedelta
from functools import cache, reduce

import pytest

from engine import GameError, parse_board
from engine.puzzles import fresh
from engine.puzzles.fresh import graded_puzzle, grades_of, puzzle_of_the_day, puzzle_on
from engine.puzzles.own import plies_to_practise, puzzle_at
from engine.puzzles.puzzle import Puzzle, Ruling, rule_on, solution_line
from engine.puzzles.schedule import next_due, streak
from engine.rules.game import canonical_form, winning_moves
from engine.search.budget import Budget
from tests.support import CAT, O_WINS, X_WINS, judged, match_of, position_of


@cache
def wins_within(position, moves):
    """For the side to move."""
    if position.result or moves < 1:
        return False
    if winning_moves(position) or moves < 3:
        return bool(winning_moves(position))
    return any(move_wins(position, cell, moves) for cell in position.legal_moves)


def move_wins(position, cell, moves):
    after = position.play(cell)
    if after.result or winning_moves(after):
        return after.result == position.turn
    replies = sorted(after.legal_moves, key=lambda reply: reply not in after.defences)
    return all(wins_within(after.play(reply), moves - 2) for reply in replies)


def plain_solutions(position, goal, within):
    if goal == "win":
        return tuple(cell for cell in position.legal_moves if move_wins(position, cell, within))
    return tuple(c for c in position.legal_moves if not wins_within(position.play(c), within - 1))


@cache
def made(name, goal, within, seed):
    return next(
        fresh._puzzles_on(parse_board(name), [(goal, within)], fresh.Random(seed), Budget())
    )


SMALL_ENOUGH = [
    *(("3x3", *task) for task in (("win", 3), ("win", 5), ("hold", 4), ("hold", 6))),
    *(("5x5k4", *task) for task in (("win", 3), ("win", 5), ("hold", 4))),
    *(("ultimate", *task) for task in (("win", 3), ("win", 5), ("hold", 4), ("hold", 6))),
    ("9x9k5", "win", 3),
]


@pytest.mark.parametrize(("name", "goal", "within"), SMALL_ENOUGH)
def test_the_solutions_are_exactly_those_of_a_plain_search(name, goal, within):
    puzzle = made(name, goal, within, 0)
    assert (puzzle.goal, puzzle.within) == (goal, within)
    assert puzzle.solutions == plain_solutions(puzzle.position, goal, within) != ()
    assert goal == "hold" or not wins_within(puzzle.position, within - 2)


@pytest.mark.parametrize(
    ("name", "goal", "within"), [each for each in SMALL_ENOUGH if each[0] != "9x9k5"]
)
def test_every_ruling_and_its_line_is_true(name, goal, within):
    puzzle = made(name, goal, within, 0)
    position, me = puzzle.position, puzzle.position.turn
    for cell in position.legal_moves:
        verdict, line, length, _ = rule_on(puzzle, cell, Budget())
        end = reduce(lambda each, move: each.play(move), [cell, *line], position)
        assert (verdict == "right") == (cell in puzzle.solutions)
        if verdict == "later":
            assert length > within
        elif length:
            assert (end.result not in (None, "d", me), len(line) + 1) == (True, length)
        elif verdict == "wrong":
            assert not wins_within(end, within - 2)
        elif line:  # No defence would have lasted longer.
            assert wins_within(end, within - 2)
            assert not wins_within(end, within - 4)


def test_a_move_that_wins_later_is_not_wrong():
    puzzle = Puzzle(parse_board("3x3"), (0, 1, 3, 2), "win", 1, (6,))
    assert rule_on(puzzle, 4, Budget()) == Ruling("later", [], 3)


def test_each_grade_gives_its_own_kind_and_the_answer_plays_out():
    for grade, recipes in [*grades_of(None).items()][::3]:
        puzzle = graded_puzzle(grade, 1)
        assert (puzzle.board, puzzle.goal, puzzle.within) in recipes
        line = solution_line(puzzle, Budget())
        end = reduce(lambda each, move: each.play(move), line, puzzle.position)
        assert line[0] in puzzle.solutions
        assert puzzle.goal == "hold" or (end.result, len(line)) == (
            puzzle.position.turn,
            puzzle.within,
        )


@pytest.mark.parametrize("name", ["ultimate", "15x15k5", "5x5k4"])
def test_every_game_has_easy_puzzles(name):
    board = parse_board(name)
    for grade in (0, 1):
        puzzle = graded_puzzle(grade, 1, board=board)
        assert (puzzle.board, puzzle.within <= 3, bool(puzzle.idea)) == (board, True, True)


def test_the_puzzle_of_a_day_is_the_same_on_every_machine():
    days = [date(2026, 3, 2) + timedelta(days) for days in (0, 4, 6)]
    found = [
        (each.board.name, len(each.moves), each.solutions) for each in map(puzzle_of_the_day, days)
    ]
    assert found == [("5x5k4", 10, (10,)), ("5x5k4", 9, (23,)), ("ultimate", 47, (63,))]


def test_a_board_without_puzzles_says_so(monkeypatch):
    monkeypatch.setattr(fresh, "MOST_GAMES", 2)
    with pytest.raises(GameError, match="no puzzles"):
        puzzle_on(parse_board("3x9k9"), 1)


@pytest.mark.parametrize(
    ("match", "found"),
    [
        (match_of(CAT), []),
        (match_of(O_WINS), [3, 4]),
        (match_of(X_WINS, "casual", "human"), [1]),
        (match_of("a1 b2 c3 c1", o="human"), [3]),
    ],
)
def test_a_games_mistakes(match, found):
    judgement = judged(match)
    assert plies_to_practise(judgement) == found
    for ply in found:
        puzzle = puzzle_at(judgement, ply)
        assert match.moves[ply] not in puzzle.solutions
        assert puzzle.solutions == plain_solutions(puzzle.position, puzzle.goal, puzzle.within)


def test_mirror_images_share_a_shape_but_not_across_boards_in_play():
    shapes = [canonical_form(position_of(moves, "3x3")) for moves in ("a1 b1", "c3 c2", "a1 c2")]
    assert shapes[0] == shapes[1] != shapes[2]
    position = position_of("e5 d4", "ultimate")
    assert canonical_form(position) != canonical_form(position._replace(forced=None))


DAY = [date(2026, 3, 1) + timedelta(days) for days in range(60)]


@pytest.mark.parametrize(
    ("attempts", "due"),
    [
        ([], date.min),
        ([(0, True)], DAY[1]),
        ([(0, True), (0, True)], DAY[1]),
        ([(0, True), (1, True)], DAY[4]),
        ([(0, True), (1, True), (4, True)], DAY[11]),
        ([(0, True), (1, True), (4, True), (11, True)], None),
        ([(0, True), (1, True), (4, False), (5, True)], DAY[6]),
        ([(50, True)], DAY[20]),
    ],
)
def test_the_schedule(attempts, due):
    assert next_due([(DAY[day], right) for day, right in attempts], today=DAY[20]) == due


@pytest.mark.parametrize(("today", "length"), [(3, 3), (4, 3), (5, 3), (6, 0)])
def test_the_streak(today, length):
    assert streak({DAY[0], DAY[2], DAY[3], DAY[4]}, DAY[today]) == length


def test_a_year_of_mondays_has_no_puzzle_twice_even_as_a_mirror_image():
    """Monday's are the simplest. `make bench-puzzles` checks the other days."""
    mondays = [puzzle_of_the_day(date(2026, 12, 28) + timedelta(weeks=week)) for week in range(53)]
    assert len({canonical_form(puzzle.position) for puzzle in mondays}) == len(mondays)
