"""The `casual` opponent, which takes a win, usually blocks, and sees no forks."""

from engine.opponents.player import Choice
from engine.rules.game import State, members, winning_moves
from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget

BLOCKS_FOR_EACH_MISS = 4


def choose(position: State, budget: Budget) -> Choice:
    if wins := winning_moves(position):
        return Choice.among(wins)
    blocks = position.defences
    others = [cell for cell in _noticed(position) if cell not in blocks]
    if not blocks or not others:
        return Choice.among(blocks or others)
    return Choice(
        dict.fromkeys(blocks, BLOCKS_FOR_EACH_MISS * len(others))
        | dict.fromkeys(others, len(blocks))
    )


def _noticed(position: State) -> list[int]:
    """Return the moves that a casual player notices: on a larger board, those next to a mark."""
    board = position.board
    if board == STANDARD:
        return position.legal_moves
    touching = {
        board.cell_at(mark % board.cols + right, mark // board.cols + down)
        for mark in members(position.marks("x") | position.marks("o"))
        for right in (-1, 0, 1)
        for down in (-1, 0, 1)
    }
    return [cell for cell in position.legal_moves if cell in touching] or position.legal_moves
