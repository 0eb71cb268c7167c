"""Makes the tables of patterns from nothing: `make tune`, or with ARGS='--gomocup ENGINE'.

An engine plays itself, and labels each position with its move and its outlook. A position's worth
is fitted to the outlook by least squares, and the cells' priorities to the move by softmax.
The result
is written over `engine/search/in_a_row/tables.py`.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from benchmarks.labelled_games import Sample, labelled_games
from engine import parse_board
from engine.rules.game import members
from engine.rules.notation import replay
from engine.search.game import EVEN_TO_WON, NO_MOVE
from engine.search.in_a_row import tables
from engine.search.in_a_row.evaluation import candidates, patterns_of
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.shapes import FOR_THE_SECOND, NUMBERS

GAMES_IN_A_BATCH = 20
HELD_OUT = 10
"""One game in so many is only used to report how well the tables fit."""
A_LOGIT = 60
"""How much lower a move's guess is when it is e times less likely to be chosen."""
WEIGHT_OF_TACTICS = 0.1
"""Of a position that the search settles without asking for its worth. Only the levels ask."""
PENALTIES = {"shape": 0.02, "pair": 0.1, "own": 1.0}
"""On the squares of the weights. The heaviest keeps a rare pattern near the sum of its parts."""
LOST = -0.95
"""In a position that is this bad, an engine's move only puts off the end, and teaches nothing."""

ROWS = list(combinations_with_replacement(NUMBERS, 4))
ROW_OF_CODE = {sum(NUMBERS[name] for name in row): number for number, row in enumerate(ROWS)}
IS_MARKED = np.array([not {*row} <= {"dead", "one", "open-one"} for row in ROWS])
"""A cell that is near no mark adds nothing to the worth, so that it fits boards of any size."""


class Seen(NamedTuple):
    """A position, as the side to move sees it."""

    patterns: Counter[tuple[int, int]]
    """How many empty cells there are with this row of the tables for me, and that one for them."""
    chosen: tuple[int, int]
    label: float
    is_quiet: bool


def seen_in(game: list[Sample]) -> list[Seen]:
    found = []
    for board, moves, chosen, label in game:
        node = Node.of(replay(parse_board(board), moves)[-1])
        codes = [divmod(each.code, FOR_THE_SECOND) for each in patterns_of(node).cells]
        rows = [(ROW_OF_CODE[mine], ROW_OF_CODE[theirs]) for theirs, mine in codes]
        moves = candidates(node, np.inf)
        is_quiet = len(moves) > 1 and moves[0][1] != NO_MOVE
        in_empty_cells = Counter(rows[cell] for cell in members(node.empty))
        found.append(Seen(in_empty_cells, rows[chosen], label, is_quiet))
    return found


def parts_of_rows():
    """An entry is the sum of a weight for each shape, for each pair of them, and one of its own."""
    column_of, cells = {}, Counter()
    for number, row in enumerate(ROWS):
        parts = [("shape", name) for name in row] + [("own", row)]
        for part in parts + [("pair", pair) for pair in combinations(row, 2)]:
            cells[number, column_of.setdefault(part, len(column_of))] += 1
    matrix = sparse.csr_array((list(cells.values()), tuple(zip(*cells, strict=True))), dtype=float)
    penalties = np.array([PENALTIES[kind] for kind, _ in column_of])
    return sparse.block_diag([matrix, matrix], format="csr"), np.tile(penalties, 2)


def fitted(loss_of, stiffness):
    """The entries for my patterns and then for theirs. `loss_of` gives the gradient too."""
    parts, penalties = parts_of_rows()

    def loss(weights):
        value, gradient = loss_of(parts @ weights)
        pull = stiffness * penalties * weights
        return value + pull @ weights, parts.T @ gradient + 2 * pull

    # Common patterns have far steeper gradients than rare ones, which would slow the fit down.
    scale = 1 / np.sqrt(parts.T @ loss_of.counts + 100)

    def scaled(steps):
        value, gradient = loss(steps * scale)
        return value, gradient * scale

    start = np.zeros(len(scale))
    steps = minimize(scaled, start, jac=True, method="L-BFGS-B", options={"maxiter": 400}).x
    return parts @ (steps * scale)


class Cells:
    """Every kind of empty cell in every position, as arrays."""

    def __init__(self, positions: list[Seen]) -> None:
        sizes = [len(each.patterns) for each in positions]
        self.position = np.repeat(np.arange(len(positions)), sizes)
        self.starts = np.cumsum([0, *sizes[:-1]])
        pairs = np.array([pair for each in positions for pair in each.patterns])
        self.mine, self.theirs = pairs[:, 0], pairs[:, 1] + len(ROWS)
        self.number = np.array([count for each in positions for count in each.patterns.values()])
        self.counts = self.added_up(self.number)

    def added_up(self, figures):
        return sum(np.bincount(rows, figures, 2 * len(ROWS)) for rows in (self.mine, self.theirs))


class WorthLoss(Cells):
    """The entry of my row with four dead shapes, which nothing else needs, holds the tempo."""

    def __init__(self, positions: list[Seen]) -> None:
        super().__init__(positions)
        everyone = np.arange(len(positions))
        self.matrix = sparse.csr_array(
            (
                np.concatenate(
                    [self.number * IS_MARKED[rows % len(ROWS)] for rows in (self.mine, self.theirs)]
                    + [np.ones(len(positions))]
                ),
                (
                    np.concatenate([self.position, self.position, everyone]),
                    np.concatenate([self.mine, self.theirs, 0 * everyone]),
                ),
            ),
            shape=(len(positions), 2 * len(ROWS)),
        )
        self.counts = self.matrix.power(2).sum(axis=0)
        self.labels = np.array([each.label for each in positions])
        self.weights = np.array([1 if each.is_quiet else WEIGHT_OF_TACTICS for each in positions])

    def __call__(self, entries):
        outlooks = np.tanh(self.matrix @ entries)
        errors = outlooks - self.labels
        slopes = 2 * self.weights * errors * (1 - outlooks**2)
        return self.weights @ errors**2, self.matrix.T @ slopes


class PriorityLoss(Cells):
    def __init__(self, positions: list[Seen]) -> None:
        super().__init__(positions)
        self.chosen = np.array([each.chosen for each in positions]) + np.array([0, len(ROWS)])
        self.times_chosen = np.bincount(self.chosen.ravel(), minlength=2 * len(ROWS))
        self.counts = self.times_chosen

    def __call__(self, entries):
        odds = np.exp(entries)
        odds = self.number * odds[self.mine] * odds[self.theirs]
        totals = np.add.reduceat(odds, self.starts)
        surprise = np.log(totals).sum() - self.times_chosen @ entries
        return surprise, self.added_up(odds / totals[self.position]) - self.times_chosen


def report(worths, priorities, positions: list[Seen]) -> None:
    positions = [each for each in positions if each.is_quiet]
    loss = WorthLoss(positions)
    correlation = np.corrcoef(np.tanh(loss.matrix @ worths), loss.labels)[0, 1]

    def priority(pair):
        return priorities[pair[0]] + priorities[pair[1] + len(ROWS)]

    ranks = np.array(
        [
            sum(
                count
                for pair, count in each.patterns.items()
                if priority(pair) >= priority(each.chosen)
            )
            for each in positions
            if each.label > LOST
        ]
    )
    print(f"In {len(positions):,} quiet positions of games that were not fitted:")
    print(f"  the correlation with the engine's outlook is {correlation:.3f}")
    for most in (1, 3, 12):
        print(f"  its move is among the first {most} in {np.mean(ranks <= most):.1%}")


def write_tables(worths, priorities) -> None:
    to_move, waiting = (EVEN_TO_WON * worths).reshape(2, -1) * IS_MARKED
    columns = np.rint([to_move, waiting, *(A_LOGIT * priorities).reshape(2, -1)]).astype(int).T
    rows = (" ".join([*row, *map(str, each)]) for row, each in zip(ROWS, columns, strict=True))
    Path(tables.__file__).write_text(
        '"""Written by `make tune`. A row has four shapes, and then an `Entry` of patterns.py."""\n'
        f"\nTEMPO = {round(EVEN_TO_WON * worths[0])}\n"
        'PATTERNS = """\n' + "\n".join(rows) + '\n"""\n'
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--gomocup", metavar="ENGINE", help="its path; default: our own search")
    parser.add_argument("--nodes", type=int, default=10_000, help="for each move")
    parser.add_argument("--games", type=int, default=4_620)
    parser.add_argument("--keep", type=Path, help="a file for the games, to go on from next time")
    arguments = parser.parse_args()
    kept = arguments.keep
    games = [*map(json.loads, kept.read_text().splitlines())] if kept and kept.exists() else []
    starts = range(len(games), arguments.games, GAMES_IN_A_BATCH)
    play = partial(labelled_games, arguments.gomocup, arguments.nodes)
    with ProcessPoolExecutor() as pool:
        for batch in pool.map(play, [range(start, start + GAMES_IN_A_BATCH) for start in starts]):
            games += batch
            print(f"{len(games):,} games", end="\r", flush=True)
            if kept:
                kept.write_text("".join(json.dumps(game) + "\n" for game in games))
        by_game = list(pool.map(seen_in, games[: arguments.games], chunksize=GAMES_IN_A_BATCH))
    positions = [each for number, game in enumerate(by_game) if number % HELD_OUT for each in game]
    worths = fitted(WorthLoss(positions), stiffness=300)
    priorities = fitted(
        PriorityLoss([each for each in positions if each.label > LOST]), stiffness=3
    )
    print(f"Fitted on {len(positions):,} positions.")
    report(worths, priorities, [each for game in by_game[::HELD_OUT] for each in game])
    write_tables(worths, priorities)


if __name__ == "__main__":
    main()
