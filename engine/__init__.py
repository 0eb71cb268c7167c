"""The rules of the game and its search. The manual shows the names that are exported here."""

from engine.errors import GameError
from engine.rules.in_a_row import Board, Position
from engine.rules.notation import parse_board, parse_layout
from engine.solving.solver import Solver

__all__ = ["Board", "GameError", "Position", "Solver", "parse_board", "parse_layout"]
