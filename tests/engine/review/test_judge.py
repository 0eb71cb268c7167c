"""The judge on the larger games."""

from functools import reduce

import pytest

from engine import Solver, parse_board
from engine.coach.reasons import facts_about
from engine.games import kind_of
from engine.puzzles.own import plies_to_practise, puzzle_at
from engine.puzzles.puzzle import rule_on, solution_line
from engine.review.comments import Comment
from engine.review.explanation import explain, why_better
from engine.review.judge import judge, judge_move, judge_whole
from engine.review.remarks import remark_on
from engine.rules.game import outcome_of
from engine.rules.notation import parse_cell
from engine.search.budget import Budget, OutOfTimeError
from engine.solving.goals import GoalProver
from engine.solving.solver import solver_for
from tests.support import judged, match_of, position_of, random_game, set_thinking_time
from tui.game.thinking import find_hint
from tui.wording.narration import hint

FIVE = "h8 g7 i7 g9 g8 f8 i8 h10 i11 e7 d6 e9 h6 j8 i6 i9 k7 g11 f12 f10 h12 d10 h9 c11"
ULTIMATE = (
    "e5 e6 e8 f6 g7 a2 c4 g2 b4 f1 g1 c3 g8 a6 b7 e1 d1 b1 f3 h7 d3 a9 a7 c1 i1 i2 h6 d7 c2 h4 d2 "
    "a4 a1 b3 d9 c7 i3 g9 c9 i7 h2 d6 b8 h8 a5 b5 e9 f8 i5 g4 b2 a3"
)
A_WIN_THROWN_AWAY = (
    "e3 e7 d1 b1 e1 d2 a5 a6 c9 h7 f1 i2 h5 e6 d8 b4 h2 e4 g6 c7 i1 h3 e9 d7 b2 f4 h1 g4 a3 a8 c4 "
    "g2 c5 h6 d9 b8 f5 h4 e8 d5 a4 b3 f8 i5 g5 b6"
)
A_LONG_RUN = (
    "j9 i7 g8 k8 h9 k9 i10 j11 k10 i8 j10 h10 i6 f9 j8 j6 g7 f7 h8 f6 k11 i9 f8 e8 h5 h6 j12 l10 "
    "g12 h12 k12 d7 g10 g6 e6 d8 g11 g9 d9 e7 k14 k13 c9 g5 h4"
)


def judgement_of(moves, board):
    return judged(match_of(moves, board=board))


def on_one_move(moves, cell, board):
    position = position_of(moves, board)
    [cell] = (each for each in position.legal_moves if position.board.coordinate(each) == cell)
    comment = judge_move(position, cell, Budget())
    return comment, explain(position, cell, comment)


@pytest.mark.full_strength
def test_the_game_turns_at_the_last_chance_and_no_later_move_is_blamed():
    judgement = judgement_of(FIVE, "15x15")
    slips = {ply + 1: comment.verdict for ply, comment in judgement.slips().items()}
    assert (judgement.turning_point + 1, max(slips)) == (15, 15)
    assert slips[12] == slips[15] == "missed win"
    for ply, comment in judgement.slips().items():
        if comment.verdict == "missed win":
            position = judgement.match.positions[ply]
            assert comment.better_line[0] == comment.better
            assert (
                reduce(type(position).play, comment.better_line, position).result == position.turn
            )


def test_the_result_depends_on_no_clock_and_on_no_earlier_search():
    match, budget = match_of(ULTIMATE, board="ultimate"), Budget(seconds=10_000)
    budget.nodes = 13
    solver_for(match.board).advise(match.positions[40], Budget(nodes=500))
    assert judge_whole(match, budget) == judgement_of(ULTIMATE, "ultimate")


def test_a_judge_that_is_stopped_gives_no_half_searched_comment():
    steps = judge(match_of(FIVE, board="15x15"), budget := Budget())
    next(steps)
    budget.stop()
    with pytest.raises(OutOfTimeError):
        list(steps)


@pytest.mark.parametrize(("name", "games"), [("4x4k3", 6), ("4x4k4", 4)])
def test_on_boards_that_can_be_solved_it_agrees_with_the_solver(name, games):
    solver, worth = Solver(parse_board(name)), {"won": 1, "drawn": 0, "lost": -1}
    for seed in range(games):
        moves, positions = random_game(name, seed)
        match = match_of(" ".join(map(solver.board.coordinate, moves)), board=name)
        for ply, comment in enumerate(judged(match).comments):
            ends = (solver.value(each).final_state for each in positions[ply : ply + 2])
            before, after = (worth[outcome_of(end, positions[ply].turn)] for end in ends)
            assert comment.is_a_slip == (after < before), (seed, ply)


@pytest.mark.full_strength
def test_a_move_that_loses_a_won_game_is_never_called_a_slower_win():
    comment, said = on_one_move(A_WIN_THROWN_AWAY, "a2", "ultimate")
    assert (comment.verdict, comment.loses) == ("missed win", True)
    assert "turns a win into a loss" in said.fault


@pytest.mark.parametrize(("moves", "board"), [(FIVE, "15x15"), (ULTIMATE, "ultimate")])
def test_every_better_move_has_a_line_and_a_cause_and_one_that_stops_a_win_does(moves, board):
    judgement = judgement_of(moves, board)
    assert judgement.slips()
    for ply, comment in judgement.slips().items():
        position, played = judgement.match.positions[ply], judgement.match.moves[ply]
        said, better = explain(position, played, comment), position.play(comment.better)
        assert reduce(type(position).play, comment.better_line, position).ply > ply + 1
        assert (": it " in said.advice, "probably" in said.advice) == (
            True,
            comment.is_in_doubt and comment.verdict == "mistake",
        )
        if comment.loses:
            assert not GoalProver(Budget()).can_force(better, "win", 5)


def test_what_a_beginner_can_see_gets_a_remark_even_in_a_lost_game():
    match = match_of("h8 g9 i8 f8 i9 h10 i11 e7 d6 i10 j10 g7 j8 e9 h6", board="15x15")
    remarks = [*map(remark_on, match.positions, match.moves)]
    assert "which blocks X's open three from h8 to j8" in remarks[13]
    assert remarks[14] == "X missed k8, which makes an open four: it wins at either end."
    assert not any(remarks[:4])


def test_a_missed_win_is_played_to_its_end_by_any_moves_that_keep_it():
    judgement = judgement_of("h8 c3 i8 c4 j8 c5 o1", "15x15")
    puzzle = puzzle_at(judgement, 6)
    for first in ("g8", "k8"):
        [defence] = rule_on(puzzle, cell := parse_cell(puzzle.board, first), Budget()).line
        rest = puzzle.after(cell, defence)
        assert (rest.goal, rule_on(rest, 1, Budget()).verdict) == ("finish", "wrong")
        [win] = rest.position.threats("x")
        assert (rule_on(rest, win, Budget())[:2], solution_line(rest, Budget())) == (
            ("right", []),
            [win],
        )
    assert "turns a win into a loss" in rule_on(puzzle, 1, Budget()).words


@pytest.mark.parametrize(
    ("moves", "cell", "board", "lesson"),
    [
        ("h8 g7 i7 g9 g8 f8 i8", "a1", "15x15", "double-three"),
        ("h8 h9 i8 i9 j8", "o15", "15x15", "block-three"),
        ("b1 a1", "b3", "3x3", "stop-fork"),
    ],
)
def test_the_lesson_is_about_what_the_punishment_does(moves, cell, board, lesson):
    _, said = on_one_move(moves, cell, board)
    assert said.cause.to_learn(parse_board(board)).lesson == lesson, said


def test_a_free_move_is_blamed_only_if_the_better_move_gives_none():
    position = next(
        each
        for each in random_game("ultimate", 0)[1]
        if 1 < len(freeing(each)) < len(each.legal_moves)
    )
    played, frees_too, *_ = freeing(position)
    better = min({*position.legal_moves} - {*freeing(position)})
    reply = position.play(played).legal_moves[0]
    said = [
        explain(position, played, Comment("mistake", 0, -0.5, 0.5, False, (cell,), (reply,)))
        for cell in (better, frees_too)
    ]
    assert ["play anywhere" in each.fault for each in said] == [True, False]
    assert said[0].cause.idea == "no-free-move"


def freeing(position):
    return [cell for cell in position.legal_moves if len(position.play(cell).regions_in_play) > 1]


@pytest.mark.parametrize(
    ("played", "clause"),
    [
        ("a15", "blocks O's marks at d4 and l4, and a15 does not"),
        ("d7", "blocks O's mark at l4, and d7 does not"),
    ],
)
def test_a_reason_names_only_what_the_move_that_was_played_lacks(played, clause):
    position = position_of("o15 d4 a10 l4", "15x15")
    played, better = (parse_cell(position.board, name) for name in (played, "h4"))
    comment = Comment("mistake", 0, -0.5, 0.5, False, (better,))
    assert why_better(position, played, comment).clause == clause


def test_the_turning_point_is_a_puzzle_in_which_any_good_move_counts():
    judgement = judgement_of("h8 a1 i8 o1 j8 o15 g8 k8 f8", "15x15")
    assert judgement.turning_point in plies_to_practise(judgement)
    judgement = judgement_of("h8 h9 i8 i9 j8 o15 g8 k8 f8", "15x15")
    puzzle = puzzle_at(judgement, 5)
    cells = {
        name: puzzle.board.cell_at(*at)
        for name, at in {"g8": (6, 7), "k8": (10, 7), "a1": (0, 0)}.items()
    }
    rulings = {name: rule_on(puzzle, cell, Budget()) for name, cell in cells.items()}
    assert [each.verdict for each in rulings.values()] == ["right", "right", "wrong"]
    assert ("makes an open four" in rulings["a1"].words, len(rulings["a1"].line)) == (True, 3)
    turned = puzzle.turned(puzzle.board.symmetries[1])
    assert rule_on(turned, turned.slip.played, Budget()).line == list(
        turned.slip.comment.refutation
    )


def test_no_run_of_fours_is_too_long_to_find():
    position = position_of(A_LONG_RUN, "15x15")
    assert Solver(position.board).advise(position, Budget(nodes=3000)).analysis.value[0] == "o"
    search = kind_of(position.board).search
    run = search.any_vcf(search.node_of(position), Budget())
    for cell in run:
        assert set(position.threats("x")) <= {cell}
        position = position.play(cell)
        position = position.play(position.defences[0])
    assert (len(run) > 6, bool(position.threats("o"))) == (True, True)


def test_a_hint_says_that_the_game_is_lost(monkeypatch):
    set_thinking_time(monkeypatch, 0.1)
    match = match_of("h8 i9 a1 j8 a15 k9 o1 k8 o15 l8 c1 m8", board="15x15")
    words = hint(match.board, *find_hint(match, Budget()))
    assert ("game is lost" in words, "one end of O's open four" in words) == (True, True)


def test_only_a_move_after_which_no_run_wins_stops_a_run():
    search, seen = kind_of(parse_board("15x15")).search, set()
    for position in match_of(A_LONG_RUN, board="15x15").positions[-10:-7]:
        for cell in position.legal_moves[50:130]:
            names = {each.idea.name for each in facts_about(position, cell)}
            still_wins = bool(search.any_vcf(search.node_of(position.play(cell)), Budget()))
            seen.add(("stop-run" in names, still_wins))
    assert seen >= {(True, False), (False, True)}
    assert (True, True) not in seen
