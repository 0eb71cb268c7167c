"""Rivals from outside: OpenSpiel's MCTS and crossfish for ultimate, and a simple script."""

import subprocess
from collections import Counter
from time import process_time

from engine.opponents.player import Choice, Player
from engine.rules.game import members, other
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


class LineCounter(Player):
    """What a beginner's script does: it adds up the open lines through each cell, and no more."""

    name = "script"
    MINE, THEIRS = (1, 10, 100, 1000, 100_000), (1, 8, 80, 800, 20_000)
    """By the number of marks on the line."""

    def choose(self, position, budget) -> Choice:
        scores = Counter()
        for side, weights in ((position.turn, self.MINE), (other(position.turn), self.THEIRS)):
            marks = position.marks(side)
            for line in position.open_lines(side):
                weight = weights[(line & marks).bit_count()]
                for cell in members(line & ~marks):
                    scores[cell] += weight
        best = max(scores.values())
        return Choice.among(cell for cell, score in scores.items() if score == best)
