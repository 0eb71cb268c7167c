"""What the rest of the program takes for granted of any game."""

from random import Random

import pytest

from engine import parse_board
from engine.errors import RuleError
from engine.games import PRESETS, kind_of
from engine.opponents.ladder import rungs_of
from engine.opponents.roster import COMPUTERS, plays_on
from engine.puzzles.fresh import GRADES
from engine.puzzles.lessons import lesson_on
from engine.review.comments import Comment
from engine.review.explanation import explain
from engine.review.judge import judge
from engine.rules.game import other, winning_moves
from engine.rules.match import PERSON, Match
from engine.rules.notation import parse_cell, replay
from engine.search.budget import Budget
from engine.search.game import DECIDED
from tests.support import random_game

GAMES = [*(board.name for board in PRESETS), "4x3k3", "8x6k6"]
pytestmark = pytest.mark.parametrize("name", GAMES)


def positions_of(name, games=3):
    return [position for seed in range(games) for position in random_game(name, seed)[1]]


def test_its_record_is_whole(name):
    board = parse_board(name)
    kind = kind_of(board)
    assert (kind.board == board) == (board in PRESETS)
    assert all(plays_on(rung, board) for rung in rungs_of(board))
    assert all(lesson_on(board, idea) for idea in kind.ideas.values())
    assert len(kind.first_steps) <= min(kind.grades, default=len(GRADES))


def test_names_read_back(name):
    board = parse_board(name.upper())
    assert (board.name, board.start.ply, board.start.turn) == (name, 0, "x")
    for cell in range(board.size):
        assert parse_cell(board, board.cell_name(cell)) == parse_cell(board, board.coordinate(cell))
        assert parse_cell(board, board.coordinate(cell)) == cell


def test_exactly_the_legal_moves_can_be_played_and_each_adds_one_mark(name):
    positions = positions_of(name, 2)
    for position in [*Random(1).sample(positions, 12), positions[-1]]:
        assert bool(position.legal_moves) != bool(position.result)
        for cell in range(-1, position.board.size + 1):
            if cell not in position.legal_moves:
                with pytest.raises(RuleError):
                    position.play(cell)
                continue
            after = position.play(cell)
            assert (after.ply, after.turn) == (position.ply + 1, other(position.turn))
            assert after.marks(position.turn) == position.marks(position.turn) | 1 << cell


def test_wins_threats_defences_and_regions_agree_with_play(name):
    for position in positions_of(name, 2):
        legal = position.legal_moves
        wins = [cell for cell in legal if position.play(cell).result == position.turn]
        assert winning_moves(position) == wins
        for side in "xo":
            assert bool(position.completed_lines(side)) == (position.result == side)
        if legal:
            assert set(position.defences) <= set(legal)
        if legal and position.regions_in_play:
            assert set(legal) <= {
                cell for place in position.regions_in_play for cell in position.board.regions[place]
            }


def test_a_turned_or_flipped_game_is_a_game_with_the_same_result(name):
    moves, positions = random_game(name, 0)
    board = positions[0].board
    for symmetry in board.symmetries:
        assert replay(board, [symmetry[cell] for cell in moves])[-1].result == positions[-1].result


def test_the_searchs_view_follows_the_rules(name):
    search = kind_of(parse_board(name)).search
    for seed in range(2):
        moves, positions = random_game(name, seed)
        node = search.node_of(positions[0])
        for cell, position in zip(moves, positions, strict=False):
            guesses = search.guesses(node)
            assert (node.key(), guesses) == (
                search.node_of(position).key(),
                search.guesses(search.node_of(position)),
            )
            assert guesses == sorted(guesses, key=lambda guess: -guess[0])
            if winning_moves(position):
                assert (guesses[0][0] >= DECIDED, guesses[0][1] in winning_moves(position)) == (
                    1,
                    1,
                )
            elif guesses:
                assert sorted(cell for _, cell in guesses) == position.legal_moves
            node = node.play(cell)


def test_every_opponent_moves_legally_and_every_move_gets_a_sentence(name):
    board, rng = parse_board(name), Random(1)
    unfinished = [position for position in positions_of(name) if not position.result]
    for position in rng.sample(unfinished, 5):
        for opponent in filter(lambda each: plays_on(each, board), COMPUTERS):
            choice = COMPUTERS[opponent].choose(position, Budget(nodes=100))
            assert set() < set(choice.weights) <= set(position.legal_moves)
        cell = rng.choice(position.legal_moves)
        line = tuple(position.play(cell).legal_moves[:1])
        said = explain(
            position, cell, Comment("mistake", 0, -1, 1, False, (position.legal_moves[0],), line)
        )
        assert said.fault.lower().startswith(board.the_cell(cell)) == bool(line)


def test_the_last_moves_of_a_game_are_judged(name):
    moves, positions = random_game(name, 0)
    comments = next(
        judge(Match.start(positions[0].board, PERSON, PERSON, moves), Budget())
    ).comments
    assert comments[-1].verdict == "good"
