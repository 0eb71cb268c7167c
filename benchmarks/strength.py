"""`perfect` against `casual` on each preset, under the time limit of real play."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from time import perf_counter

from benchmarks.report import duration, show
from engine import Position, parse_board
from engine.opponents import casual, perfect
from engine.search.budget import Budget
from tui.model.options import PRESETS
from tui.model.session import THINKING_SECONDS

GAMES = 100


def play(board_name: str, seed: int) -> tuple[str, float]:
    """How the game went for `perfect`, which takes X and O in turn, and its slowest reply."""
    position, dice, side = Position(parse_board(board_name)), Random(seed), "xo"[seed % 2]
    slowest = 0.0
    while not position.result and not position.is_dead:
        player = perfect if position.turn == side else casual
        started = perf_counter()
        position = position.play(player.choose(position, Budget(THINKING_SECONDS)).draw(dice))
        slowest = max(slowest, perf_counter() - started)
    winner = position.result or "d"
    return "cat" if winner == "d" else "won" if winner == side else "lost", slowest


def main() -> None:
    for name in PRESETS:
        with ProcessPoolExecutor() as pool:
            outcomes, replies = zip(*pool.map(partial(play, name), range(GAMES)), strict=True)
        count = Counter(outcomes)
        figure = ", ".join(f"{count[outcome]} {outcome}" for outcome in ("won", "cat", "lost"))
        show(f"{name}, {GAMES} games", figure, "0 lost", not count["lost"])
        show("  slowest reply", duration(max(replies)), "2 s", max(replies) <= 2)


if __name__ == "__main__":
    main()
