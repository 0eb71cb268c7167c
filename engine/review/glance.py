"""A quick look over a whole game: enough to find its mistakes, and to make puzzles of them.

Every search is limited by nodes and starts with an empty table, so all machines find the same.
It skips the schedule, since it makes no estimate and asks only what a puzzle needs to know.
"""

from collections.abc import Mapping

from engine.games import kind_of
from engine.review.mistakes import task_for
from engine.review.study import Study
from engine.rules.game import State
from engine.rules.match import Match
from engine.search.alphabeta import Table
from engine.search.analysis import CERTAIN, Analysis
from engine.search.budget import Budget, OutOfTimeError
from engine.search.root import Root, all_questions, own_quick_wins
from engine.solving.goals import score_needed

NODES_TO_SPOT, NODES_TO_PROVE, NODES_TO_SETTLE = 600, 1800, 8000


def glance_at(match: Match, known: Mapping[State, Study], budget: Budget) -> list[Study]:
    """From the end, whose proofs help with the start. Raises OutOfTimeError if it cannot finish."""
    table, found = Table(), list[Analysis]()
    for position, cell in reversed(list(zip(match.positions, (*match.moves, None), strict=True))):
        if position.result:
            continue
        root = Root(position, kind_of(match.board).search, table, budget)
        if position in known:
            root.take_in(known[position].analysis)
        if found and cell is not None:
            root.moves[cell] = root.moves[cell].tightened(found[-1].bounds.negated())
        _look(root, cell, match.seat(position.turn).is_person)
        if budget.is_spent:
            raise OutOfTimeError
        found.append(root.analysis())
    return [Study(each, CERTAIN[each.value.final_state or "d"], is_deep=False) for each in found]


def _look(root: Root, played: int | None, is_persons_move: bool) -> None:
    budget = root.budget
    root.bounds = root.analysis().bounds
    with budget.at_most(nodes=NODES_TO_SPOT):
        root.ask_position(own_quick_wins)
    # An outcome is worth asking for only next to one that is known.
    if played is None or root.analysis().moves[played].final_state:
        with budget.at_most(nodes=NODES_TO_PROVE):
            root.ask_position(all_questions)
    if played is None or not is_persons_move:
        return
    if root.bounds.lower > 0:
        with budget.at_most(nodes=NODES_TO_PROVE):
            root.ask_move(played, lambda node: [1 - root.bounds.lower, *all_questions(node)])
    if task := task_for(root.analysis(), played):
        needed = score_needed(root.position, task.goal, task.within)
        with budget.at_most(nodes=NODES_TO_SETTLE):
            root.ask_moves(lambda _: [1 - needed])
