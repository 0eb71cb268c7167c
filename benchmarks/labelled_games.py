"""The games that the tables are fitted on, with an engine's move and outlook in each position."""

from contextlib import nullcontext
from random import Random
from typing import NamedTuple

from benchmarks.gomocup import Gomocup
from engine import Solver, parse_board
from engine.rules.game import members
from engine.search.budget import Budget

BOARDS = ["15x15k5"] * 4 + ["9x9k5"]
SHARE_OF_STRAY_MOVES = 0.08
"""A search meets poor moves too, so the games must have some."""
LONGEST_GAME = 90
FORESIGHT = 0.5
"""A position's label is its own outlook, mixed with this much of the next position's label."""


class Sample(NamedTuple):
    board: str
    moves: list[int]
    chosen: int
    label: float
    """For the side to move, from -1 to 1."""


def opening_on(board, rng: Random) -> list[int]:
    """Three to five marks in a patch of 6 by 6, which may lie near an edge."""
    margin = 1 if board.cols > 9 else 0
    left, top = (rng.randint(margin, board.cols - 6 - margin) for _ in range(2))
    patch = [board.cell_at(left + col, top + row) for col in range(6) for row in range(6)]
    return rng.sample(patch, rng.randint(3, 5))


def labelled_games(engine: str | None, nodes: int, seeds: range) -> list[list[Sample]]:
    """They are played by the Gomocup engine at that path or, with none, by our own search."""
    board = parse_board(BOARDS[seeds.start // len(seeds) % len(BOARDS)])
    with Gomocup(engine, board.cols, nodes) if engine else nullcontext() as rival:
        judge = rival.judge if rival else lambda position: _own_judgement(position, nodes)
        return [_game(board, judge, Random(seed)) for seed in seeds]


def _own_judgement(position, nodes: int) -> tuple[int, float | None]:
    advice = Solver(position.board).advise(position, Budget(nodes=nodes))
    outlook = {"x": 1, "o": -1, "d": 0}.get(advice.analysis.value.final_state, advice.outlook)
    return advice.cells[0], outlook and (outlook if position.turn == "x" else -outlook)


def _game(board, judge, rng: Random) -> list[Sample]:
    moves, position, seen = opening_on(board, rng), board.start, []
    for cell in moves:
        position = position.play(cell)
    while not (position.result or position.is_dead) and len(moves) < LONGEST_GAME:
        chosen, outlook = judge(position)
        played = _near_a_mark(position, rng) if rng.random() < SHARE_OF_STRAY_MOVES else chosen
        seen.append((moves.copy(), chosen, outlook, played == chosen))
        moves.append(played)
        position = position.play(played)
    label, samples = -1.0 if position.result in ("x", "o") else 0.0, []
    for before, chosen, outlook, was_followed in reversed(seen):
        later = -label if was_followed else outlook or 0.0
        label = later if outlook is None else FORESIGHT * later + (1 - FORESIGHT) * outlook
        samples.append(Sample(board.name, before, chosen, label))
    return samples


def _near_a_mark(position, rng: Random) -> int:
    board, marks = position.board, members(position.x | position.o)
    near = {
        board.cell_at(mark % board.cols + right, mark // board.cols + down)
        for mark in marks
        for right in range(-2, 3)
        for down in range(-2, 3)
    }
    return rng.choice(
        [cell for cell in position.legal_moves if cell in near] or position.legal_moves
    )
