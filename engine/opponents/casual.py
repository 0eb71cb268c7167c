"""`casual`: takes a win, usually blocks, and sees no forks."""

from engine.opponents.choice import Choice
from engine.rules.board import STANDARD, members
from engine.rules.position import Position, other
from engine.search.budget import Budget

BLOCKS_FOR_EACH_LAPSE = 4


def choose(position: Position, budget: Budget) -> Choice:
    if wins := position.threats(position.turn):
        return Choice.among(wins)
    blocks = position.threats(other(position.turn))
    others = [cell for cell in _noticed(position) if cell not in blocks]
    if not blocks or not others:
        return Choice.among(blocks or others)
    return Choice(
        dict.fromkeys(blocks, BLOCKS_FOR_EACH_LAPSE * len(others))
        | dict.fromkeys(others, len(blocks))
    )


def _noticed(position: Position) -> list[int]:
    """On a larger board, a casual player looks only at cells that touch a mark."""
    board = position.board
    if board == STANDARD:
        return position.legal_moves
    touching = {
        board.cell_at(mark % board.cols + right, mark // board.cols + down)
        for mark in members(position.x | position.o)
        for right in (-1, 0, 1)
        for down in (-1, 0, 1)
    }
    return [cell for cell in position.legal_moves if cell in touching] or position.legal_moves
