"""The second opinions that `review.py` measures the review against. Neither is a proof.

Each keeps its answers in a dictionary that JSON can hold, so that a later run need not ask again.
"""

from math import tanh

from benchmarks.gomocup import POINTS_FOR_A_UNIT, Gomocup
from engine.review.examiner import Examiner
from engine.rules.game import other
from engine.rules.ultimate import ULTIMATE
from engine.search.budget import Budget

LONGEST_LOSS, LONGEST_PUNISHMENT, LONGEST_MISSED_WIN = 40, 23, 13
"""A turning point is clear if a playable game, not lost within 40 moves, is then lost within 23."""
QUICKLY, USUALLY, CAREFULLY = 10_000, 150_000, 1_500_000
"""The engine's nodes: to look for missed wins, to judge a position, and to call one playable."""
OWN_NODES, OWN_NODES_AT_FIRST = 220_000, 22_000
HOPELESS, FORCED = -0.8, 0.99


def _key(position, nodes):
    return f"{position.x:x} {position.o:x} {sorted(position.regions_in_play)} {nodes}"


class EngineReference:
    """An engine's answers depend on what it was asked before, so it starts afresh for each one."""

    def __init__(self, answers, path):
        self._answers, self._path = answers, path

    def _ask(self, position, nodes):
        """Return the winner that the engine foresees, how soon, and the mover's outlook."""
        if position.result:
            return position.result, 0, -1
        if (key := _key(position, nodes)) not in self._answers:
            with Gomocup(self._path, 15, nodes) as engine:
                cell, score = engine.score(position)
            # With only one move left an engine stops at once, and its score means nothing.
            is_shallow = score and not score[1] and engine.nodes_searched < nodes / 10
            self._answers[key] = cell, None if is_shallow else score
        cell, score = self._answers[key]
        if not score:
            winner, length, outlook = self._ask(position.play(cell), nodes)
            return winner, length + 1, -outlook
        sign, is_mate, number = score
        if not is_mate:
            return None, 0, tanh(int(sign + number) / POINTS_FOR_A_UNIT)
        return (
            (other(position.turn), int(number), -1)
            if sign == "-"
            else (position.turn, int(number), 1)
        )

    def _wins(self, side, position, within, nodes):
        winner, length, _ = self._ask(position, nodes)
        return winner == side and length <= within

    def is_lost(self, position):
        rival = other(position.turn)
        return any(self._wins(rival, position, LONGEST_LOSS, n) for n in (USUALLY, CAREFULLY))

    def is_playable(self, position):
        return self._ask(position, CAREFULLY)[2] > HOPELESS

    def loses(self, after):
        """Whether the move that led to this position loses by force."""
        return self._wins(after.turn, after, LONGEST_PUNISHMENT, USUALLY)

    def misses_a_win(self, before, after):
        limits = QUICKLY, USUALLY
        had_one = all(self._wins(before.turn, before, LONGEST_MISSED_WIN, n) for n in limits)
        return had_one and not self.is_lost(after)


class OwnReference:
    def __init__(self, answers):
        self._answers, self._examiner = answers, Examiner(ULTIMATE, Budget())

    def _outlook(self, position, nodes=OWN_NODES):
        if (key := _key(position, nodes)) not in self._answers:
            self._answers[key] = self._examiner.assess(position, nodes).outlook
        return self._answers[key]

    def is_lost(self, position):
        return self._outlook(position) <= HOPELESS

    def is_playable(self, position):
        return True  # `is_lost` has ruled out the hopeless.

    def loses(self, after):
        return self._outlook(after) >= -HOPELESS

    def misses_a_win(self, before, after):
        if before.ply < 30 or self._outlook(before, OWN_NODES_AT_FIRST) < FORCED:
            return False
        return self._outlook(after) > -FORCED
