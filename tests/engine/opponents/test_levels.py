from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engine import parse_board
from engine.checking.audit import audit
from engine.opponents.levels import LEVELS
from engine.opponents.player import duel
from engine.opponents.roster import COMPUTERS
from engine.rules.game import members, winning_moves
from engine.search.budget import Budget
from engine.solving.goals import GoalProver
from tests.support import position_of, random_game


def test_on_3x3_each_level_wins_more_and_is_harder_to_beat_and_the_last_can_be_beaten():
    reports = [audit(COMPUTERS[name], "o")["o"] for name in LEVELS]
    for lower, higher in pairwise(reports):
        assert higher.win_chance > lower.win_chance
        assert higher.loss_chance < lower.loss_chance
    assert reports[-1].loss_chance > 0.1


@pytest.mark.parametrize("name", ["3x3", "5x5k4", "9x9k5", "ultimate"])
def test_from_level_3_it_misses_no_win_in_one_and_no_forced_block(name):
    positions = [each for seed in range(12) for each in random_game(name, seed)[1][-7:-1]]
    seen = Counter()
    for position in positions:
        needed = winning_moves(position) or position.defences
        seen[bool(winning_moves(position)), bool(needed)] += 1
        for level in list(LEVELS.values())[2:] if needed else ():
            assert set(level.choose(position, Budget()).weights) <= set(needed), position.layout
    assert min(seen[True, True], seen[False, True]) > 0


@pytest.mark.parametrize("level", ["level4", "level5", "level6"])
@pytest.mark.parametrize("name", ["9x9k5", "5x5k4"])
def test_from_level_4_nobody_wins_by_laying_marks_in_a_straight_line(name, level):
    board, rng = parse_board(name), Random(1)
    for _ in range(4):
        first = rng.choice(board.lines)
        whole = [line for line in board.lines if (line & first).bit_count() > 1]
        position, cells = board.start, {cell for line in whole for cell in members(line)}
        while free := [cell for cell in members(first) if cell in position.legal_moves] or [
            cell for cell in cells if cell in position.legal_moves
        ]:
            position = position.play((winning_moves(position) or [rng.choice(free)])[0])
            assert position.result != "x", position.layout
            if not position.result:
                position = position.play(LEVELS[level].choose(position, Budget()).draw(rng))


@pytest.mark.parametrize("level", ["level4", "level5"])
def test_an_open_three_is_answered(level):
    position = position_of("e5 e4 d5 g5 c5", "9x9k5")
    cells = map(position.board.coordinate, LEVELS[level].choose(position, Budget()).weights)
    assert set(cells) <= {"a5", "b5", "f5"}


@pytest.mark.parametrize("name", ["5x5k4", "7x7k5", "ultimate"])
def test_level_4_finds_every_fork_and_level_5_allows_none_that_it_can_stop(name):
    def win_within_3(position):
        return GoalProver(Budget()).soonest_win(position, 3)

    def has_lost_or_faces_a_fork(position):
        return not position.result and bool(win_within_3(position))

    seen = Counter()
    for position in (each for seed in range(8) for each in random_game(name, seed)[1][-8:-1]):
        if within := win_within_3(position):
            seen["fork"] += within == 3
            for cell in LEVELS["level4"].choose(position, Budget()).weights:
                after = position.play(cell)
                replies = map(after.play, after.legal_moves)
                assert after.result or all(map(winning_moves, replies))
            continue
        chosen = LEVELS["level5"].choose(position, Budget()).weights
        if any(has_lost_or_faces_a_fork(position.play(cell)) for cell in chosen):
            assert not GoalProver(Budget()).can_force(position, "hold", 4)
    assert seen["fork"] or name == "ultimate"


@pytest.mark.parametrize("name", ["5x5k4", "ultimate"])
def test_a_seed_repeats_a_game_whatever_the_clock_says(name):
    def game(seed, seconds):
        players = COMPUTERS["level5"], COMPUTERS["level2"]
        return duel(parse_board(name), *players, Random(seed), Budget(seconds))

    assert game(1, 0) == game(1, 99) != game(2, 99)
