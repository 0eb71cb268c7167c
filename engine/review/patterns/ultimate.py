"""Small boards that are won or saved, and where the other side is sent."""

from engine.rules.game import other, winning_moves
from engine.rules.ultimate import BOARD_OF, UltimatePosition, board_name


def makes_a_fork(before: UltimatePosition, cell: int) -> bool:
    return False


def tactic(before: UltimatePosition, cell: int) -> None:
    return None


def idea(before: UltimatePosition, cell: int) -> str:
    after, board = before.play(cell), BOARD_OF[cell]
    if after.claims[board] == before.turn:
        return f"wins {board_name(board)} and {_sending(after)}"
    if cell in before.small_wins(other(before.turn), board):
        return f"blocks a line in {board_name(board)} and {_sending(after)}"
    return _sending(after)


def what_it_allows(before: UltimatePosition, cell: int) -> str | None:
    after = before.play(cell)
    if wins := winning_moves(after):
        return f"{_sending(after)}, to win at {after.board.the_cell(wins[0])}"
    return None


def _sending(after: UltimatePosition) -> str:
    rival = after.turn.upper()
    if after.forced is None:
        return f"lets {rival} play anywhere"
    return f"sends {rival} to {board_name(after.forced)}"
