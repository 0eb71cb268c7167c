"""Fits the weights of ultimate's evaluation from self-play: `make tune-ultimate`.

Each round plays games from random openings, and then nudges one weight at a time for as long as
the guesses come closer to what the search found. They should foretell how the game went on, and
rank the move that the search chose first. Copy the weights that it prints into the evaluation.
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from math import exp, log, tanh
from multiprocessing import get_context
from random import Random
from statistics import fmean

from engine import Solver
from engine.opponents.player import random_opening
from engine.rules.notation import replay
from engine.rules.ultimate import ULTIMATE
from engine.search.budget import Budget
from engine.search.game import DECIDED, EVEN_TO_WON
from engine.search.ultimate import evaluation
from engine.search.ultimate.node import Node

WEIGHTS = ("SCALE", "REPLY", "FREE_CHOICE", "FREE_REPLY")
FORESIGHT = 0.8
"""A position's label is its own outlook, mixed with this much of the next position's label."""
SHARE_OF_RANKING = 0.03
"""In the error. The rest is for foretelling."""
TEMPERATURES = (20, 30, 45, 70, 100, 150)
STEPS = (0.3, 0.3, 0.3, 0.15, 0.15, 0.07)


def self_play(nodes, seed):
    """For each unproven position: its moves, the move chosen, and the mover's label."""
    moves, solver, found = random_opening(ULTIMATE, 4, Random(seed)), Solver(ULTIMATE), []
    position = replay(ULTIMATE, moves)[-1]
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


def quiet_samples(games):
    """As nodes, and without those in which the evaluation is never asked."""
    for moves, chosen, label in (sample for samples in games for sample in samples):
        node = Node.of(replay(ULTIMATE, moves)[-1])
        candidates = evaluation.guesses(node)
        if len(candidates) > 1 and abs(candidates[0][0]) < DECIDED:
            yield node, chosen, label


def error_of(samples, temperature):
    errors = []
    for node, chosen, label in samples:
        moves = evaluation.guesses(node)
        best = moves[0][0]
        odds = {cell: exp((guess - best) / temperature) for guess, cell in moves}
        surprise = -log(0.005 + odds.get(chosen, 0) / sum(odds.values()))
        errors.append((tanh(best / EVEN_TO_WON) - label) ** 2 + SHARE_OF_RANKING * surprise)
    return fmean(errors)


def fit(samples):
    for step in STEPS:
        least, temperature = min((error_of(samples, each), each) for each in TEMPERATURES)
        for name, by in product(WEIGHTS, (step, -step)):
            while True:
                before = getattr(evaluation, name)
                setattr(evaluation, name, round(before * (1 + by), 4))
                if (error := error_of(samples, temperature)) > least - 1e-5:
                    setattr(evaluation, name, before)
                    break
                least = error
    return temperature


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--games", type=int, default=150, help="in each round")
    parser.add_argument("--nodes", type=int, default=4000, help="for each move")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    arguments = parser.parse_args()
    play = partial(self_play, arguments.nodes)
    fitted_on, held_out = [], []
    for first in range(0, arguments.rounds * arguments.games, arguments.games):
        seeds = range(arguments.seed + first, arguments.seed + first + arguments.games)
        with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:  # With the new weights.
            games = list(pool.map(play, seeds))
        fitted_on += quiet_samples(games[len(games) // 8 :])
        held_out += quiet_samples(games[: len(games) // 8])
        before = min(error_of(held_out, each) for each in TEMPERATURES)
        after = error_of(held_out, fit(fitted_on))
        print(f"# {len(fitted_on):,} positions. On other games, the error went", end=" ")
        print(f"from {before:.4f} to {after:.4f}.")
        for name in WEIGHTS:
            print(f"{name} = {getattr(evaluation, name)}", flush=True)


if __name__ == "__main__":
    main()
