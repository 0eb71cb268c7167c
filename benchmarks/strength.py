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
from benchmarks.rivals import Mcts, gomocup_engine
from engine import parse_board
from engine.opponents import perfect
from engine.opponents.duel import duel, random_opening
from engine.opponents.levels import LEVELS
from engine.opponents.player import Choice, Player
from engine.opponents.roster import COMPUTERS, THINKING_SECONDS
from engine.rules.game import Rules, State
from engine.rules.notation import parse_moves
from engine.rules.ultimate import ULTIMATE
from engine.search.budget import Budget
from tui.model.options import PRESETS

EVEN_OPENINGS = [
    "f6 e5 d3 e4",
    "d3 e6 g3 g4",
    "d4 d5 f3 e6",
    "g6 d4 c6 d7",
    "e6 f5 g7 c5",
    "g5 g4 g6 e3",
    "c6 f6 g5 e3",
    "e3 f4 c6 e7",
    "d7 g5 g4 e7",
    "g7 g4 g3 f7",
]
"""On 9x9k5. Rapfi rates each as even."""

SEEDS_NOT_TUNED_ON = 2000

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
    players = (theirs, ours) if number % 2 else (ours, theirs)
    result = duel(board, *players, Random(number), Budget(clock=process_time), opening).result
    outcome = "cat" if result == "d" else "won" if result == "xo"[number % 2] else "lost"
    return outcome, ours.slowest


def against_casual(name: str, number: int) -> Played:
    return play(parse_board(name), Timed("perfect"), COMPUTERS["casual"], number, [])


def one_step_down(name: str, level: int, number: int) -> Played:
    higher, lower = Timed(f"level{level}"), COMPUTERS[f"level{level - 1}"]
    return play(parse_board(name), higher, lower, SEEDS_NOT_TUNED_ON + number, [])


def against_mcts(seconds: float, number: int) -> Played:
    perfect.choose(ULTIMATE.start, Budget(nodes=1))  # The tables are built once in a run.
    opening = random_opening(ULTIMATE, 2, Random(number // 2))
    return play(ULTIMATE, Timed("perfect", seconds), Mcts(seconds, 1000 * number), number, opening)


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


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="casual, levels, mcts, mcts-long, gomocup; default: all"
    )
    parser.add_argument("--gomocup", metavar="ENGINE", help="the path of an engine to play")
    parser.add_argument("--nodes", type=int, default=200_000, help="for each of its moves")
    arguments = parser.parse_args()
    parts = arguments.parts or ["casual", "levels", "mcts", "mcts-long", "gomocup"]

    for name in PRESETS if "casual" in parts else ():
        count, figure = series(partial(against_casual, name), 20)
        show(f"{name} against casual", figure, "0 lost", not count["lost"])
    for name in ("5x5k4", "9x9k5", "ultimate") if "levels" in parts else ():
        for level in range(2, len(LEVELS) + 1):
            count, figure = series(partial(one_step_down, name, level), 200)
            share = count["won"] / (count["won"] + count["lost"])
            work = f"{name}: level{level} against level{level - 1}"
            show(work, f"{share:.0%}: {figure}", "60% to 90%", 0.6 <= share <= 0.9)
    for part, seconds, games, target in (("mcts", 0.1, 100, 0.75), ("mcts-long", 1.5, 20, 0.55)):
        if part in parts:
            count, figure = series(partial(against_mcts, seconds), games)
            points = (count["won"] + count["cat"] / 2) / games
            work = f"ultimate against MCTS, {seconds} s a move"
            show(work, f"{points:.1%}: {figure}", f"{target:.0%}", points >= target)
    if "gomocup" in parts and arguments.gomocup:
        game = partial(against_gomocup, arguments.gomocup, arguments.nodes)
        count, figure = series(game, 2 * len(EVEN_OPENINGS))
        show(f"9x9k5 against {arguments.nodes:,} nodes", figure, "1 lost", count["lost"] <= 1)


if __name__ == "__main__":
    main()
