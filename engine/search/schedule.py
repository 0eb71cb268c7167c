"""The one schedule by which the proof and the estimate share their time.

They take turns, each twice as long as the one before, until the question is answered or the budget
is spent. No turn depends on the limit, so a larger limit never makes an answer come later.
"""

from math import inf, tanh
from typing import Literal

from engine.search.analysis import Analysis
from engine.search.estimate import ABOUT_AS_GOOD, Estimate
from engine.search.game import DECIDED, EVEN_TO_WON
from engine.search.root import Questions, Root, all_questions, soonest_first

Question = Literal["value and a best move", "all best moves", "moves to choose from", "every move"]

FIRST_TURN = 50
"""The length of the first turn. It is in nodes, so a node-limited search is the same everywhere."""
FAVOUR = 10
"""The factor that lengthens the proof's turns if a proof is in reach, or else the estimate's."""
MOST_CHOICES = 3
"""The number of moves that get a score when none is proven best, so that the computer can vary."""
LAST_TURN_WITH_NO_LIMIT = 3000
"""The turn length after which a search with no limit gives all its time to the proof.

Only a proof will do then, but a short estimate may show it where to look.
"""


def answer(root: Root, question: Question) -> Estimate:
    """Search until the question is answered or the budget is spent, and return the estimate.

    The proofs end up in `root`.
    """
    budget, estimate = root.budget, Estimate(root)
    for_proof, for_estimate = (FAVOUR, 1) if root.game.is_in_reach(root.node) else (1, FAVOUR)
    turn: float = inf if budget.is_endless and for_proof > for_estimate else FIRST_TURN
    analysis = root.analysis()
    while not _is_answered(question, analysis):
        # Once the end is in sight, "how soon?" is much easier to ask than "at all?".
        sees_the_end = estimate.ranking and abs(estimate.score) >= DECIDED
        _prove(root, question, soonest_first if sees_the_end else all_questions, turn * for_proof)
        analysis = root.analysis()
        if not (analysis.best_moves and analysis.value.final_state):
            estimate.consider(root.moves_worth_estimating())
            with budget.at_most(nodes=turn * for_estimate):
                if question == "moves to choose from":
                    estimate.deepen(MOST_CHOICES, margin=ABOUT_AS_GOOD)
                else:
                    estimate.deepen()
        if budget.is_spent:
            break
        turn = inf if budget.is_endless and turn > LAST_TURN_WITH_NO_LIMIT else 2 * turn
    return estimate


def _is_answered(question: Question, analysis: Analysis) -> bool:
    if question == "value and a best move":
        return analysis.value.proven and bool(analysis.best_moves)
    return analysis.proven if question == "every move" else analysis.knows_all_best_moves


def _prove(root: Root, question: Question, probes: Questions, nodes: float) -> None:
    """Run the proof for one turn on the position, and one on its moves.

    The table keeps what earlier turns found.
    """
    budget = root.budget
    with budget.at_most(nodes=nodes):
        if not root.game.is_in_reach(root.node):
            root.ask_for_a_run()
        root.ask_position(probes)
    if question == "every move":
        unsettled = [cell for cell, move in root.moves.items() if move.lower < move.upper]
        for cell in unsettled:  # Each gets an equal share, so a hard move holds up no other.
            with budget.at_most(nodes=nodes / len(unsettled)):
                root.ask_move(cell, all_questions)
    elif root.bounds.lower >= 0 or root.bounds.upper < 0:  # There is a result to hold on to.
        with budget.at_most(nodes=nodes):
            is_one_enough = question == "value and a best move"
            root.ask_which_moves_achieve_it(1 if is_one_enough else len(root.moves))


def outlook_of(analysis: Analysis, score: float) -> float:
    """Convert an estimate's score to an outlook, from -1 (O wins) to 1 (X wins).

    Only a proof reaches either end.
    """
    lower, upper = analysis.bounds
    if lower > 0 or upper < 0:
        outlook = 1.0 if lower > 0 else -1.0
    else:
        outlook = 0.99 * tanh(score / EVEN_TO_WON)
        outlook = min(max(outlook, -1 if lower else 0), 1 if upper else 0)
    return outlook if analysis.position.turn == "x" else -outlook
