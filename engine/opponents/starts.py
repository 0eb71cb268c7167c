"""How a game starts: from the empty board, or from an opening in which neither side is ahead."""

from random import Random

from engine.errors import RuleError
from engine.games import MAIN_GAMES, kind_of
from engine.rules.game import Rules
from engine.rules.notation import parse_moves

EMPTY, EVEN = STARTS = "empty", "even"
LONGEST_OPENING = 6
TOO_STRONG_AS_X = ("level5", "level6", "perfect")
"""The opponents that nearly always win as X from the empty board, whoever plays them."""


def has_even_starts(board: Rules) -> bool:
    return bool(kind_of(board).even_openings) and kind_of(board).board == board


def usual_start(board: Rules, opponent: str) -> str:
    return EVEN if opponent in TOO_STRONG_AS_X and has_even_starts(board) else EMPTY


def check_start(start: str | None, board: Rules) -> None:
    if start == EVEN and not has_even_starts(board):
        boards = ", ".join(each.name for each in MAIN_GAMES if has_even_starts(each))
        raise RuleError(f"there are even starts only on {boards}, not on {board.name}")


def even_opening(board: Rules, rng: Random) -> list[int]:
    """Return the moves of one of the board's even openings, turned or flipped at random."""
    moves = parse_moves(board, rng.choice(kind_of(board).even_openings))
    symmetry = rng.choice(board.symmetries)
    return [symmetry[cell] for cell in moves]
