"""The strongest opponent, `perfect`."""

from engine.opponents.player import Choice
from engine.rules.game import State
from engine.rules.in_a_row import CENTER, CORNERS, STANDARD
from engine.search.budget import Budget
from engine.search.schedule import Question
from engine.solving.solver import solver_for

VARIED = 6
"""The number of plies in which it picks at random among moves that are about as good."""


def choose(position: State, budget: Budget) -> Choice:
    question: Question = "moves to choose from" if position.ply < VARIED else "a move to play"
    advice = solver_for(position.board).ask(position, question, budget)
    return among_equals(position, advice.cells)


def among_equals(position: State, cells: list[int]) -> Choice:
    weights = dict.fromkeys(cells, 1)
    if position == STANDARD.start and CENTER in weights:
        weights[CENTER] = len(CORNERS)  # Corner, edge and center get an equal chance.
    return Choice(weights)
