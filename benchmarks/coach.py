"""How many hints and mistakes get a reason: `make bench-coach`. ARGS=--show prints them all.

Levels play the games, on seeds that the ideas were not written from. A reason is an idea that sets
a move apart. Where there is none, the player is shown the line that the search expects.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from functools import partial
from random import Random
from time import process_time

from benchmarks.report import duration, show
from engine import parse_board
from engine.coach.reasons import Reason, merit
from engine.opponents.player import duel
from engine.opponents.roster import COMPUTERS
from engine.rules.match import PERSON, Match
from engine.search.budget import Budget
from engine.solving.solver import most_stubborn
from storage.rows import Game
from tui.game.reviewing import Review

GAMES, FIRST_SEED, NODES = 12, 3_000_000, 2_500
OPENING = 8
"""Moves of both sides."""


def kind_of(*reasons: Reason | None) -> str:
    if any(each and each.idea for each in reasons):
        return "an idea"
    return "a line" if any(each and each.line for each in reasons) else "neither"


def coached(name: str, number: int) -> list[tuple[str, str, float, str]]:
    """For each hint and mistake: which it is, its kind of reason, its seconds, and its words."""
    board, rng = parse_board(name), Random(FIRST_SEED + number)
    x, o = (COMPUTERS[f"level{rng.randint(2, 5)}"] for _ in "xo")
    match = Match.start(board, PERSON, PERSON)
    for cell in duel(board, x, o, rng, Budget()).moves:
        match = match.play(cell)
    review, found = Review(Game("", datetime.now(UTC), match), None), []
    while search := review.next_search():
        review.learn(search(Budget(nodes=NODES)))
    for ply, position in enumerate(match.positions[OPENING:-1], OPENING):
        study, started = review.judgement.study_of(position), process_time()
        best = study.analysis.best_moves
        best = most_stubborn(position, best) if study.analysis.bounds.upper < 0 else best
        cell = (*best, *study.likely_moves, match.moves[ply])[0]
        reason = merit(study.analysis, cell)
        words = f"Try {board.the_cell(cell)}: it {reason.clause}."
        found.append(("hints", kind_of(reason), process_time() - started, words))
        if ply in review.judgement.mistakes():
            started, said = process_time(), review.judgement.explanation(match, ply + 1)
            kind = kind_of(said.played, said.better)
            found.append(("mistakes", kind, process_time() - started, str(said)))
    return found


def main() -> None:
    for name in ("ultimate", "15x15k5"):
        with ProcessPoolExecutor() as pool:
            found = [row for game in pool.map(partial(coached, name), range(GAMES)) for row in game]
        for which, target in (("hints", 0.9), ("mistakes", 0.8)):
            rows = [row for row in found if row[0] == which]
            if "--show" in sys.argv:
                print(*(f"  {words}" for *_, words in rows), sep="\n")
            kinds, slowest = Counter(row[1] for row in rows), max(row[2] for row in rows)
            idea, line = (kinds[kind] / len(rows) for kind in ("an idea", "a line"))
            figure = f"{idea:.0%} an idea, {line:.0%} a line, slowest {duration(slowest)}"
            show(f"{name}: {len(rows)} {which}", figure, f"{target:.0%}", idea + line >= target)


if __name__ == "__main__":
    main()
