"""How right the review is: `make bench-review ARGS='--gomocup PATH'`, or ARGS=--ultimate.

A lower level loses to a higher one, on seeds that the judge was not tuned on. On 15×15 the
reference is any Gomocup engine, which is only ever asked for a move. A position counts as won if
the engine prints a forced win or, if it prints no scores, wins it in time against itself. On
ultimate it is our own search with twenty times the nodes, which proves the endings. With --show,
the sentences are printed too.
"""

from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median
from time import process_time

from benchmarks.gomocup import Gomocup
from benchmarks.report import duration, show
from engine import parse_board
from engine.opponents.player import duel, random_opening
from engine.opponents.roster import COMPUTERS
from engine.review.comments import FORCED
from engine.review.examiner import Examiner
from engine.review.explanation import explain
from engine.review.judge import HOPELESS, LONG, judge
from engine.rules.game import other
from engine.rules.match import PERSON, Match
from engine.search.budget import Budget

FIRST_SEED = 7_000_000
LONGEST_LOSS, LONGEST_PUNISHMENT, LONGEST_MISSED_WIN = 40, 23, 13
"""A turning point is clear if a playable game, not lost within 40 moves, is then lost within 23."""
QUICKLY, CAREFULLY = 40, 700
"""The engine's milliseconds for a move, to find the candidates and to decide on them."""


def lost_game(name, number):
    board, rng = parse_board(name), Random(FIRST_SEED + number)
    while True:
        low = rng.randint(2, 4)
        levels = rng.sample([f"level{low}", f"level{rng.randint(max(4, low + 1), 6)}"], 2)
        opening = random_opening(board, 2, rng)
        if name != "ultimate":
            opening = rng.sample([board.cell_at(5 + n % 5, 5 + n // 5) for n in range(25)], 2)
        played = duel(board, *map(COMPUTERS.get, levels), rng, Budget(), opening)
        if played.result != "d":
            return Match.start(board, PERSON, PERSON, played.moves)


class EngineReference:
    def __init__(self, path):
        self._quick, self._careful = (Gomocup(path, 15, 0, time) for time in (QUICKLY, CAREFULLY))

    def close(self):
        self._quick.close()
        self._careful.close()

    def _winner(self, position, within, engine):
        for left in range(within, 0, -1):
            if position.result:
                break
            cell, score = engine.score(position)
            if score and not position.threats(other(position.turn)):  # A forced move has no search.
                sign, mate, length = score
                winner = other(position.turn) if sign == "-" else position.turn
                return winner if mate and int(length) <= left else None
            position = position.play(cell)
        return position.result

    def is_lost(self, position):
        return self._winner(position, LONGEST_LOSS, self._careful) == other(position.turn)

    def is_playable(self, position):
        return (self._careful.judge(position)[1] or 0) > HOPELESS

    def loses(self, position, cell):
        after = position.play(cell)
        return self._winner(after, LONGEST_PUNISHMENT, self._careful) == after.turn

    def misses_a_win(self, position, cell):
        engines = self._quick, self._careful
        if any(self._winner(position, LONGEST_MISSED_WIN, e) != position.turn for e in engines):
            return False
        return not self.is_lost(position.play(cell))


class OwnReference:
    def __init__(self, board):
        self._examiner = Examiner(board, Budget())

    def close(self):
        pass

    def is_lost(self, position):
        return self._examiner.look(position, 20 * LONG).outlook <= HOPELESS

    def is_playable(self, position):
        return True  # `is_lost` has ruled out the hopeless.

    def loses(self, position, cell):
        return self._examiner.look(position.play(cell), 20 * LONG).outlook >= -HOPELESS

    def misses_a_win(self, position, cell):
        if position.ply < 30 or self._examiner.look(position, LONG).outlook < FORCED:
            return False
        return self._examiner.look(position.play(cell), 20 * LONG).outlook > -FORCED


def compare(name, path, number):
    match, started, first = lost_game(name, number), process_time(), None
    for judgement in judge(match, Budget()):
        if first is None and judgement.turning_point is not None:
            first = process_time() - started
    whole, slips = process_time() - started, judgement.slips()
    positions, moves = match.positions, match.moves
    reference = EngineReference(path) if path else OwnReference(match.board)
    losers = range(len(moves) - 2, -1, -2)
    point = next((ply for ply in losers if not reference.is_lost(positions[ply])), 0)
    count = Counter(games=1)
    if reference.is_playable(positions[point]) and reference.loses(positions[point], moves[point]):
        count["clear"] = 1
        count["right"] = is_right = judgement.turning_point == point
        count["holds"] = is_right and not reference.loses(positions[point], slips[point].better)
        count["late"] = any(ply > point for ply in judgement.slips(match.loser))
    for ply in reversed(range(len(moves))):
        if reference.misses_a_win(positions[ply], moves[ply]):
            count["missed"] += 1
            count["named"] += ply in slips and slips[ply].verdict == "missed win"
    reference.close()
    words = [f"{ply + 1}. {explain(positions[ply], moves[ply], slips[ply])}" for ply in slips]
    return count, first or whole, whole, words


def main():
    parser = ArgumentParser(description=__doc__)
    which = parser.add_mutually_exclusive_group(required=True).add_argument
    which("--gomocup", metavar="ENGINE", help="the path of an engine for five in a row")
    which("--ultimate", action="store_true")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    name = "ultimate" if arguments.ultimate else "15x15k5"
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(partial(compare, name, arguments.gomocup), range(arguments.games)))
    counts, firsts, wholes, words = zip(*rows, strict=True)
    if arguments.show:
        print(*(line for game in words for line in game), sep="\n")
    count = sum(counts, Counter())
    for work, part, whole, target in (
        ("Games with a clear turning point", "clear", "games", 0),
        ("The turning point is right", "right", "clear", 0.95),
        ("And the better move holds", "holds", "clear", 0.9),
        ("A move in a lost position is blamed", "late", "clear", 0),
        ("Missed wins that are named", "named", "missed", 0.95),
    ):
        verdict = (f"{target:.0%}", count[part] >= target * count[whole]) if target else ()
        show(work, f"{count[part]} of {count[whole]}", *verdict)
    for work, times, target in (("Turning point", firsts, 3), ("Whole review", wholes, 10)):
        figure = f"median {duration(median(times))}, slowest {duration(max(times))}"
        show(f"{work}, in CPU time", figure, f"{target} s", median(times) < target)


if __name__ == "__main__":
    main()
