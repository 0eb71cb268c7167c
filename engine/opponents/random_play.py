"""`random`: any empty cell."""

from engine.opponents.choice import Choice
from engine.rules.position import Position
from engine.search.budget import Budget


def choose(position: Position, budget: Budget) -> Choice:
    return Choice.among(position.legal_moves)
