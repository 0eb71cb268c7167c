"""Outside engines as players: OpenSpiel's MCTS and crossfish for ultimate, and Gomocup engines."""

import re
import subprocess
from contextlib import contextmanager
from time import process_time, sleep

from engine.opponents.player import Choice, Player
from engine.opponents.roster import Computer
from engine.rules.game import members
from engine.rules.ultimate import BOARD_OF, PLACE_OF, REGIONS, ULTIMATE


def moves_between(position, later):
    """The few that lead there, for a rival that must be told each move. None if none do."""
    if position == later:
        return []
    for cell in position.legal_moves:
        if later.mark_at(cell) == position.turn:
            rest = moves_between(position.play(cell), later)
            if rest is not None:
                return [cell, *rest]
    return None


class Mcts(Player):
    """One random rollout, uct_c 1.4 and solving on. Its simulations are set to fit the CPU time.

    In OpenSpiel, choosing a small board is an action of its own, so such a move has two searches.
    """

    def __init__(self, seconds: float, seed: int) -> None:
        import pyspiel

        self._spiel, self._seconds, self._seed = pyspiel, seconds, seed
        self._game = pyspiel.load_game("ultimate_tic_tac_toe")
        self._state = self._game.new_initial_state()
        self._position = ULTIMATE.start
        self._simulations_a_second = 100_000.0
        self.times: list[float] = []

    def choose(self, position, budget) -> Choice:
        for cell in moves_between(self._position, position):
            self._follow(cell)
        started, state, board = process_time(), self._state.clone(), position.forced
        if board is None:
            board = self._search(state, 0.7 * self._seconds)
            state.apply_action(board)
        place = self._search(
            state, max(0.1 * self._seconds, started + self._seconds - process_time())
        )
        self.times.append(process_time() - started)
        return Choice.among([REGIONS[board][place]])

    def _follow(self, cell: int) -> None:
        if self._position.forced is None:
            self._state.apply_action(BOARD_OF[cell])
        self._state.apply_action(PLACE_OF[cell])
        self._position = self._position.play(cell)

    def _search(self, state, seconds: float) -> int:
        self._seed += 1
        rollouts = self._spiel.RandomRolloutEvaluator(1, self._seed)
        simulations = max(100, round(seconds * self._simulations_a_second))
        bot = self._spiel.MCTSBot(
            self._game, rollouts, 1.4, simulations, 2000, True, self._seed, False
        )
        started = process_time()
        root = bot.mcts_search(state)
        if root.explore_count > simulations / 2:  # Else it was solved, and says little of speed.
            self._simulations_a_second = root.explore_count / (process_time() - started)
        return root.best_child().action


class Crossfish(Player):
    """Through the protocol that it speaks when it is given the argument `match`."""

    def __init__(self, path: str, seconds: float) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([path, "match"], stdin=pipe, stdout=pipe, text=True)
        self._seconds, self._position = seconds, ULTIMATE.start

    def _send(self, line: str) -> None:
        print(line, file=self._process.stdin, flush=True)

    def choose(self, position, budget) -> Choice:
        for cell in moves_between(self._position, position):
            self._send(f"APPLY {BOARD_OF[cell]} {PLACE_OF[cell]}")
        self._send(f"GO {round(1000 * self._seconds)}")
        board, place = map(int, self._process.stdout.readline().split())
        self._position = position.play(REGIONS[board][place])
        return Choice.among([REGIONS[board][place]])

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


@contextmanager
def gomocup_engine(path: str, side: int, nodes: int):
    """A player for a square board with five in a row, by the protocol of the Gomocup."""
    pipe = subprocess.PIPE
    with subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:

        def ask(lines: list[str], answer: str) -> re.Match:
            sleep(0.05)  # Some engines drop a command that comes right after their last answer.
            print(*lines, sep="\n", file=process.stdin, flush=True)
            for line in process.stdout:
                if found := re.fullmatch(answer, line.strip()):
                    return found
                if line.startswith(("ERROR", "UNKNOWN")):
                    raise RuntimeError(f"{path} said: {line}")
            raise RuntimeError(f"{path} ended without an answer")

        def choose(position, budget) -> Choice:
            me = position.turn
            stones = {who: members(position.marks(who)) for who in "xo"}
            in_turn = [  # The order of real play is not needed, but the sides must alternate.
                (stones[who][number], who)
                for number in range(len(stones["x"]))
                for who in "xo"
                if number < len(stones[who])
            ]
            board = [f"{at % side},{at // side},{1 if who == me else 2}" for at, who in in_turn]
            col, row = map(int, ask(["BOARD", *board, "DONE"], r"(\d+),(\d+)").groups())
            return Choice.among([row * side + col])

        try:
            ask([f"START {side}"], "OK")
            limits = ["rule 0", f"max_node {nodes}", "timeout_turn 60000", "timeout_match 0"]
            print(*(f"INFO {limit}" for limit in limits), sep="\n", file=process.stdin)
            yield Computer("gomocup", choose)
        finally:
            process.kill()
