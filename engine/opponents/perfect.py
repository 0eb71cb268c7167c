"""`perfect`: a best move, at random among equals."""

from engine.opponents.choice import Choice
from engine.rules.board import CENTER, CORNERS, STANDARD
from engine.rules.position import Position
from engine.search.budget import Budget
from engine.search.solver import solver_for


def choose(position: Position, budget: Budget) -> Choice:
    advice = solver_for(position.board).advise(position, budget)
    weights = dict.fromkeys(advice.cells, 1)
    if position == Position(STANDARD) and CENTER in weights:
        weights[CENTER] = len(CORNERS)  # Corner, edge and center get an equal chance.
    return Choice(weights, unproven=not advice.proven)
