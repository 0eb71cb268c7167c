"""`random`: any empty cell."""

from engine.opponents.choice import Choice
from engine.rules.game import State
from engine.search.budget import Budget


def choose(position: State, budget: Budget) -> Choice:
    return Choice.among(position.legal_moves)
