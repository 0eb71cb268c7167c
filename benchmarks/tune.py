"""Fits the evaluation's weights from self-play: `make tune ARGS=9x9k5`, or `ARGS=ultimate`.

Each round plays games from random openings, and then nudges one weight at a time for as long as
the guesses come closer to what the search found. They should foretell how the game went on, and
rank the move that the search chose first. Copy the weights that it prints into the evaluation.
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import exp, log, tanh
from multiprocessing import get_context
from random import Random
from statistics import fmean

from engine import Solver, parse_board
from engine.opponents.player import random_opening
from engine.rules.notation import replay
from engine.search.budget import Budget
from engine.search.game import DECIDED, EVEN_TO_WON
from engine.search.in_a_row import evaluation as in_a_row
from engine.search.root import search_of
from engine.search.ultimate import evaluation as ultimate

WEIGHTS = {
    in_a_row: "MINE THEIRS BUILDING BLOCKING CROSSINGS TAKING_A_CROSSING TEMPO",
    ultimate: "SCALE REPLY FREE_CHOICE FREE_REPLY",
}
FORESIGHT = 0.8
"""A position's label is its own outlook, mixed with this much of the next position's label."""
SHARE_OF_RANKING = 0.03
"""In the error. The rest is for foretelling."""
TEMPERATURES = (20, 30, 45, 70, 100, 150)
STEPS = (0.3, 0.3, 0.3, 0.15, 0.15, 0.07)


def opening_on(board, rng):
    if board.regions:
        return random_opening(board, 4, rng)
    middle = [board.cell_at(col, row) for col in range(2, 7) for row in range(2, 7)]
    return rng.sample(middle, rng.randint(3, 6))


def self_play(name, nodes, seed):
    """For each unproven position: its moves, the move chosen, and the mover's label."""
    board = parse_board(name)
    moves, solver, found = opening_on(board, Random(seed)), Solver(board), []
    position = replay(board, moves)[-1]
    while not (position.result or position.is_dead):
        advice = solver.advise(position, Budget(nodes=nodes))
        if final_state := advice.analysis.value.final_state:
            break
        if not advice.proven:
            found.append((moves.copy(), advice.cells[0], advice.outlook))
        moves.append(advice.cells[0])
        position = position.play(moves[-1])
    label, samples = {"x": 1, "o": -1}.get(position.result or final_state, 0), []
    for before, chosen, outlook in reversed(found):
        label = FORESIGHT * label + (1 - FORESIGHT) * outlook
        samples.append((before, chosen, -label if len(before) % 2 else label))
    return samples


def quiet_samples(board, games):
    """As nodes, and without those in which the evaluation is never asked."""
    game = search_of(board)
    for moves, chosen, label in (sample for samples in games for sample in samples):
        node = game.node_of(replay(board, moves)[-1])
        candidates = game.candidates(node)
        if len(candidates) > 1 and abs(candidates[0][0]) < DECIDED:
            yield node, chosen, label


def error_of(game, samples, temperature):
    errors = []
    for node, chosen, label in samples:
        moves = game.candidates(node)
        best = moves[0][0]
        odds = {cell: exp((guess - best) / temperature) for guess, cell in moves}
        surprise = -log(0.005 + odds.get(chosen, 0) / sum(odds.values()))
        errors.append((tanh(best / EVEN_TO_WON) - label) ** 2 + SHARE_OF_RANKING * surprise)
    return fmean(errors)


def nudged(weight, by):
    """Whole weights stay whole, and never fall below zero."""
    if isinstance(weight, float):
        return round(weight * (1 + by), 4)
    return max(0, weight + round(by * weight + (1 if by > 0 else -1)))


def variants(value, step):
    if not isinstance(value, tuple):
        return [lambda now, by=by: nudged(now, by) for by in (step, -step)]
    return [
        lambda now, at=at, by=by: (*now[:at], nudged(now[at], by), *now[at + 1 :])
        for at in range(len(value))
        for by in (step, -step)
    ]


def fit(module, game, samples):
    for step in STEPS:
        least, temperature = min((error_of(game, samples, each), each) for each in TEMPERATURES)
        for name in WEIGHTS[module].split():
            for vary in variants(getattr(module, name), step):
                while True:
                    before = getattr(module, name)
                    setattr(module, name, vary(before))
                    if (error := error_of(game, samples, temperature)) > least - 1e-5:
                        setattr(module, name, before)
                        break
                    least = error
    return temperature


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=("9x9k5", "ultimate"))
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--games", type=int, default=150, help="in each round")
    parser.add_argument(
        "--nodes", type=int, help="for each move; default: 800, or 4000 on ultimate"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    arguments = parser.parse_args()
    board = parse_board(arguments.board)
    module, game = ultimate if board.regions else in_a_row, search_of(board)
    play = partial(self_play, board.name, arguments.nodes or (4000 if board.regions else 800))
    fitted_on, held_out = [], []
    for first in range(0, arguments.rounds * arguments.games, arguments.games):
        seeds = range(arguments.seed + first, arguments.seed + first + arguments.games)
        with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:  # With the new weights.
            games = list(pool.map(play, seeds))
        fitted_on += quiet_samples(board, games[len(games) // 8 :])
        held_out += quiet_samples(board, games[: len(games) // 8])
        before = min(error_of(game, held_out, each) for each in TEMPERATURES)
        after = error_of(game, held_out, fit(module, game, fitted_on))
        print(f"# {len(fitted_on):,} positions. On other games, the error went", end=" ")
        print(f"from {before:.4f} to {after:.4f}.")
        for name in WEIGHTS[module].split():
            print(f"{name} = {getattr(module, name)}", flush=True)


if __name__ == "__main__":
    main()
