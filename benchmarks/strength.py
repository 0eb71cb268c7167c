"""How strong the computer is: `make bench-strength`, or some parts with ARGS='mcts levels'.

Every clock counts CPU time, so that a busy machine treats both players alike.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from time import process_time

from benchmarks.report import duration, show
from benchmarks.rivals import Crossfish, Mcts, gomocup_engine
from engine import parse_board
from engine.opponents.levels import LEVELS
from engine.opponents.player import Choice, Player, duel, random_opening
from engine.opponents.rating import MEASURED
from engine.opponents.roster import COMPUTERS, THINKING_SECONDS
from engine.rules.game import Rules, State
from engine.rules.notation import parse_moves
from engine.rules.ultimate import ULTIMATE
from engine.search.budget import Budget
from engine.search.solver import solver_for

EVEN_OPENINGS = [
    *("c7 g3 f6 e6", "e7 d4 c4 f4", "g5 d5 e5 e6", "c5 e6 g6 f4", "d5 c5 f3 c3"),
    *("c4 e4 f5 d5", "g5 e6 c6 d3", "d7 e5 f4 d5", "e5 f5 c3 f3", "c6 d7 d3 f6"),
    *("c7 d4 c3 c4", "c6 c3 g4 d5", "f6 d4 g3 d7", "g5 f6 c7 e3", "d6 e4 g7 g5"),
    *("c6 e6 f5 c4", "f5 c5 g7 c4", "g3 g4 d6 e5", "d3 d7 g7 f7", "d7 d6 e6 e3"),
]
"""On 9x9k5: four random marks near the center, kept if Rapfi's evaluation is within 100 of even.

They are for reporting alone. Do not tune on them, or on the seeds that follow.
"""
SEEDS_NOT_TUNED_ON = 2_000_000
RIVALS_NODES = 200_000

Played = tuple[str, float]
"""How a game went for our player, and its slowest move."""


@dataclass
class Timed(Player):
    """A built-in opponent whose moves are timed."""

    name: str
    seconds: float = THINKING_SECONDS
    slowest: float = 0.0

    def choose(self, position: State, budget: Budget) -> Choice:
        started = process_time()
        choice = replace(COMPUTERS[self.name], seconds=self.seconds).choose(position, budget)
        self.slowest = max(self.slowest, process_time() - started)
        return choice


def play(board: Rules, ours: Timed, theirs: Player, number: int, opening: list[int]) -> Played:
    """Our player is X in the even games."""
    solver_for.cache_clear()  # Each game starts with an empty table.
    players = (theirs, ours) if number % 2 else (ours, theirs)
    result = duel(board, *players, Random(number), Budget(clock=process_time), opening).result
    outcome = "cat" if result == "d" else "won" if result == "xo"[number % 2] else "lost"
    return outcome, ours.slowest


def against_casual(name: str, number: int) -> Played:
    return play(parse_board(name), Timed("perfect"), COMPUTERS["casual"], number, [])


def one_step_down(name: str, level: int, number: int) -> Played:
    higher, lower = Timed(f"level{level}"), COMPUTERS[f"level{level - 1}"]
    return play(parse_board(name), higher, lower, SEEDS_NOT_TUNED_ON + number, [])


def on_ultimate(rival: Player, seconds: float, number: int) -> Played:
    opening = random_opening(ULTIMATE, 2, Random(SEEDS_NOT_TUNED_ON + number // 2))
    with rival:
        return play(ULTIMATE, Timed("perfect", seconds), rival, number, opening)


def against_mcts(seconds: float, number: int) -> Played:
    return on_ultimate(Mcts(seconds, 1000 * number), seconds, number)


def against_crossfish(path: str, number: int) -> Played:
    return on_ultimate(Crossfish(path, THINKING_SECONDS), THINKING_SECONDS, number)


def against_gomocup(path: str, nodes: int, number: int) -> Played:
    board = parse_board("9x9k5")
    opening = parse_moves(board, EVEN_OPENINGS[number // 2])
    with gomocup_engine(path, board.cols, nodes) as rival:
        return play(board, Timed("perfect"), rival, number, opening)


def series(game: Callable[[int], Played], games: int) -> tuple[Counter[str], str]:
    with ProcessPoolExecutor() as pool:
        outcomes, times = zip(*pool.map(game, range(games)), strict=True)
    count = Counter(outcomes)
    figure = "–".join(str(count[outcome]) for outcome in ("won", "cat", "lost"))
    return count, f"{figure}, slowest {duration(max(times))}"


def show_points(work: str, game: Callable[[int], Played], games: int, target: float) -> None:
    count, figure = series(game, games)
    points = (count["won"] + count["cat"] / 2) / games
    show(work, f"{points:.1%}: {figure}", f"{target:.0%}", points >= target)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="casual, levels, mcts; default: all")
    parser.add_argument("--gomocup", metavar="ENGINE", help="the path of an engine for 9x9k5")
    parser.add_argument("--crossfish", metavar="ENGINE", help="the path of crossfish")
    parser.add_argument("--games", type=int, help="in each series, in place of its usual number")
    arguments = parser.parse_args()
    has_engine = arguments.gomocup or arguments.crossfish
    parts = arguments.parts or ([] if has_engine else ["casual", "levels", "mcts"])
    games = arguments.games

    for name in MEASURED if "casual" in parts else ():
        count, figure = series(partial(against_casual, name), games or 20)
        show(f"{name} against casual", figure, "0 lost", not count["lost"])
    for name in ("5x5k4", "9x9k5", "ultimate") if "levels" in parts else ():
        for level in range(2, len(LEVELS) + 1):
            count, figure = series(partial(one_step_down, name, level), games or 200)
            share = count["won"] / (count["won"] + count["lost"])
            work = f"{name}: level{level} against level{level - 1}"
            show(work, f"{share:.0%}: {figure}", "65% to 90%", 0.65 <= share <= 0.9)
    if "mcts" in parts:
        game = partial(against_mcts, THINKING_SECONDS)
        show_points("ultimate against MCTS", game, games or 20, 0.8)
    if arguments.crossfish:
        game = partial(against_crossfish, arguments.crossfish)
        show_points("ultimate against crossfish", game, games or 20, 0.65)
    if arguments.gomocup:
        game = partial(against_gomocup, arguments.gomocup, RIVALS_NODES)
        count, figure = series(game, games or 2 * len(EVEN_OPENINGS))
        show(f"9x9k5 against {RIVALS_NODES:,} nodes", figure, "2 lost", count["lost"] <= 2)


if __name__ == "__main__":
    main()
