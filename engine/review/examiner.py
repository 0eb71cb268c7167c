"""The searches that the judge asks for. All are limited by nodes, so every machine agrees.

The searches of one game share their tables, so what is found late in it shortens the earlier ones.
"""

from math import copysign, tanh
from typing import NamedTuple

from engine.games import kind_of
from engine.review.comments import FORCED, PROVEN
from engine.rules.game import Rules, State, winning_moves
from engine.search.alphabeta import Table
from engine.search.budget import Budget, OutOfTimeError
from engine.search.estimate import Estimate, EstimateTable
from engine.search.game import DECIDED, EVEN_TO_WON
from engine.search.root import Root, all_questions, soonest_first
from engine.solving.solver import most_stubborn, solved

MOST_ESTIMATED = 0.98
NODES_FOR_A_RUN, NODES_TO_PROVE = 1000, 2500
NODES_FOR_AN_ATTACK, NODES_FOR_A_LIKELY_MOVE = 4000, 300
LONGEST_PROOF, LONGEST_LINE, LIKELY_LINE = 9, 41, 3


class Look(NamedTuple):
    """What one search says of a position, for the side to move."""

    outlook: float
    best: int | None = None
    is_exact: bool = False
    if_played: float | None = None
    """The outlook after one given move, by the same search and so with the same bias."""


class Examiner:
    """Each method raises OutOfTimeError once the caller's budget is spent."""

    def __init__(self, board: Rules, budget: Budget) -> None:
        self._kind, self._outer, self._budget = kind_of(board), budget, budget.afresh()
        self._proofs, self._estimates = Table(), EstimateTable()
        self._decided: dict[State, Look] = {}

    def look(self, position: State, nodes: int, played: int | None = None) -> Look:
        if position.result or position.is_dead:
            return Look(0.0 if position.result in ("d", None) else -PROVEN, is_exact=True)
        if self._kind.is_solved:
            analysis = solved(position)
            return Look(
                _sign(analysis.bounds.lower), most_stubborn(position, analysis.best_moves)[0], True
            )
        if position not in self._decided:
            found = self._search(self._root(position), nodes * self._kind.effort, played)
            if self._outer.is_spent:
                raise OutOfTimeError
            if abs(found.outlook) < FORCED and not found.is_exact:
                return found
            self.settle(position, found)
        return self._decided[position]

    def settle(self, position: State, look: Look) -> None:
        """Note that a position is decided, so that no later search has to find that again."""
        if not self._kind.is_solved and position not in self._decided:
            self._decided[position] = look
            self._estimates.settle(
                self._kind.search.node_of(position), _sign(look.outlook) * DECIDED
            )

    def proves_a_win(self, position: State) -> bool:
        """Whether the side to move, for whom a win was seen, can be proven to have one."""
        if (look := self.look(position, 0)).is_exact:
            return look.outlook > 0
        root = self._root(position)
        with self._budget.at_most(nodes=NODES_TO_PROVE * self._kind.effort):
            root.ask_for_a_run()
            root.ask_position(lambda node: soonest_first(node)[: 2 * LONGEST_PROOF : 2])
        return root.bounds.lower > 0

    def winning_line(self, position: State) -> tuple[int, ...]:
        """Play a win out against the plainest defence, as far as it can be seen."""
        line: list[int] = []
        while not position.result and len(line) < LONGEST_LINE:
            if len(line) % 2:
                line.append(self._plainest_defence(position))
            else:
                look = self.look(position, NODES_FOR_AN_ATTACK)
                if look.best is None or look.outlook < FORCED:
                    return tuple(line[:-1])
                line.append(look.best)
            position = position.play(line[-1])
        return tuple(line)

    def likely_line(self, position: State, first: int | None) -> tuple[int, ...]:
        line: list[int] = []
        while first is not None and len(line) < LIKELY_LINE:
            line.append(first)
            position = position.play(first)
            first = self.look(position, NODES_FOR_A_LIKELY_MOVE).best
        return tuple(line)

    def _plainest_defence(self, position: State) -> int:
        """Threats of the defender's own would only put the loss off, and hide its cause."""
        if self._kind.threats_force_a_block and not self._kind.is_solved:
            if position.defences:
                return position.defences[0]
            moves = [cell for _, cell in self._root(position).moves_worth_estimating()]
            return min(moves, key=lambda cell: bool(position.play(cell).threats(position.turn)))
        best = self.look(position, NODES_FOR_A_LIKELY_MOVE).best
        return position.legal_moves[0] if best is None else best

    def _root(self, position: State) -> Root:
        return Root(position, self._kind.search, self._proofs, self._budget)

    def _search(self, root: Root, nodes: int, played: int | None) -> Look:
        budget = self._budget
        if wins := winning_moves(root.position):
            return Look(PROVEN, wins[0], True)
        with budget.at_most(nodes=NODES_FOR_A_RUN):
            root.ask_for_a_run()
        if root.run:
            return Look(PROVEN, root.run[0], True)
        if root.game.is_in_reach(root.node) or root.bounds.lower == root.bounds.upper:
            with budget.at_most(nodes=nodes / 2):
                root.ask_position(all_questions)
                if root.bounds.lower >= 0:
                    root.ask_which_moves_achieve_it(1)
            analysis = root.analysis()
            if analysis.value.final_state:
                lower, upper = analysis.bounds
                best = max(root.moves, key=lambda cell: root.moves[cell].lower)
                if upper < 0 or root.moves[best].lower >= min(lower, 1):
                    return Look(_sign(lower if upper > 0 else upper), best, True)
            nodes //= 2
        estimate = Estimate(root, self._estimates)
        estimate.consider(root.moves_worth_estimating())
        with budget.at_most(nodes=nodes):
            estimate.deepen(played=played)
        if_played = estimate.score_of_played and _outlook_of(estimate.score_of_played)
        return Look(_outlook_of(estimate.score), estimate.ranking[0][1], False, if_played)


def _sign(number: float) -> float:
    return copysign(1.0, number) if number else 0.0


def _outlook_of(score: float) -> float:
    if abs(score) >= DECIDED:
        return copysign(FORCED, score)
    return round(MOST_ESTIMATED * tanh(score / EVEN_TO_WON), 2)
