"""The searches that the judge asks for. All are limited by nodes, so every machine agrees.

The searches of one game share their tables, so what is found late in it shortens the earlier ones.
"""

from math import copysign

from engine.games import kind_of
from engine.review.comments import Assessment
from engine.rules.game import Rules, State, winning_moves
from engine.search.alphabeta import Table
from engine.search.budget import Budget, OutOfTimeError
from engine.search.chances import FORCED, PROVEN, outlook_of
from engine.search.estimate import Estimate, EstimateTable
from engine.search.game import DECIDED
from engine.search.root import Root, soonest_first
from engine.search.schedule import answer
from engine.solving.solver import most_stubborn, solved

NODES_TO_PROVE, NODES_FOR_AN_ATTACK, NODES_FOR_A_LIKELY_MOVE = 2500, 4000, 300
LONGEST_PROOF, LONGEST_WIN, LIKELY_LINE = 9, 41, 5


class Examiner:
    """The searches of one game. Each raises OutOfTimeError once the caller's budget is spent."""

    def __init__(self, board: Rules, budget: Budget) -> None:
        self._kind, self._outer, self._budget = kind_of(board), budget, budget.afresh()
        self._proofs, self._estimates = Table(), EstimateTable()
        self._decided: dict[State, Assessment] = {}

    def assess(self, position: State, nodes: int, played: int | None = None) -> Assessment:
        if position.result or position.is_dead:
            return Assessment(0.0 if position.result in ("d", None) else -PROVEN, is_exact=True)
        if self._kind.is_solved:
            analysis = solved(position)
            best = most_stubborn(position, analysis.best_moves)[0]
            return Assessment(outlook_of(analysis.bounds, 0), best, True)
        if position not in self._decided:
            found = self._search(position, nodes * self._kind.effort, played)
            if self._outer.is_spent:
                raise OutOfTimeError
            if abs(found.outlook) < FORCED and not found.is_exact:
                return found
            self.settle(position, found)
        return self._decided[position]

    def settle(self, position: State, found: Assessment) -> None:
        """Note that a position is decided, so that no later search has to find that again."""
        if not self._kind.is_solved and position not in self._decided:
            self._decided[position] = found
            score = found.outlook and copysign(DECIDED, found.outlook)
            self._estimates.settle(self._kind.search.node_of(position), score)

    def work_out(self, position: State, found: Assessment) -> Assessment:
        """Add the line of best play to an assessment and, if it is a win, try to prove that."""
        if found.outlook == FORCED and self._proves_a_win(position):
            found = found._replace(outlook=PROVEN, is_exact=True)
        return found._replace(line=self._principal_variation(position, found))

    def defence_in(self, position: State) -> int:
        """Return the plainest move in a lost position.

        Threats of the defender's own would only put the loss off, and hide its cause.
        """
        if self._kind.has_long_runs:
            if position.defences:
                return position.defences[0]
            moves = [cell for _, cell in self._root(position).moves_worth_estimating()]
            return min(moves, key=lambda cell: bool(position.play(cell).threats(position.turn)))
        best = self.assess(position, NODES_FOR_A_LIKELY_MOVE).best
        return position.legal_moves[0] if best is None else best

    def _principal_variation(self, position: State, found: Assessment) -> tuple[int, ...]:
        """Play a win out as far as it can be seen, and any other position for a few moves."""
        is_a_win, cell, line = found.outlook >= FORCED, found.best, list[int]()
        while cell is not None and len(line) < (LONGEST_WIN if is_a_win else LIKELY_LINE):
            line.append(cell)
            position = position.play(cell)
            if position.result or not is_a_win:
                cell = self.assess(position, NODES_FOR_A_LIKELY_MOVE).best
            elif len(line) % 2:
                cell = self.defence_in(position)
            else:
                attack = self.assess(position, NODES_FOR_AN_ATTACK)
                cell = attack.best if attack.outlook >= FORCED else None
        return tuple(line)

    def _proves_a_win(self, position: State) -> bool:
        root = self._root(position)
        with self._budget.at_most(nodes=NODES_TO_PROVE * self._kind.effort):
            root.ask_for_a_vcf()
            root.ask_position(lambda node: soonest_first(node)[: 2 * LONGEST_PROOF : 2])
        return root.bounds.lower > 0

    def _root(self, position: State) -> Root:
        return Root(position, self._kind.search, self._proofs, self._budget)

    def _search(self, position: State, nodes: int, played: int | None) -> Assessment:
        if wins := winning_moves(position):
            return Assessment(PROVEN, wins[0], True)
        root = self._root(position)
        estimate = Estimate(root, self._estimates, played)
        with self._budget.at_most(nodes=nodes):
            answer(root, "who is ahead", estimate)
        analysis = root.analysis()
        if analysis.keeps_the_result:
            best = max(root.moves, key=lambda cell: root.moves[cell].lower)
            return Assessment(outlook_of(analysis.bounds, 0), best, True)
        (score, best), if_played = estimate.ranking[0], estimate.score_of_played
        outlooks = [each and round(outlook_of(root.bounds, each), 2) for each in (score, if_played)]
        return Assessment(outlooks[0] or 0.0, best, if_played=outlooks[1])
