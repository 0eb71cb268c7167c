"""`perfect`: a best move, at random among equals."""

from engine.opponents.player import Choice
from engine.rules.game import State
from engine.rules.in_a_row import CENTER, CORNERS, STANDARD
from engine.search.budget import Budget
from engine.search.solver import solver_for


def choose(position: State, budget: Budget) -> Choice:
    advice = solver_for(position.board).advise(position, budget)
    return among_equals(position, advice.cells)._replace(unproven=not advice.proven)


def among_equals(position: State, cells: list[int]) -> Choice:
    weights = dict.fromkeys(cells, 1)
    if position == STANDARD.start and CENTER in weights:
        weights[CENTER] = len(CORNERS)  # Corner, edge and center get an equal chance.
    return Choice(weights)
