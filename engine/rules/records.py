"""Games as other programs write them down: lists of moves, and Piskvork's files."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import GameError, NotationError, RuleError, quoted
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD, Board
from engine.rules.notation import parse_cell, replay
from engine.rules.ultimate import ULTIMATE

FIVE = 5
FIVE_IN_A_ROW = Board(15, 15, FIVE)
TAG = re.compile(r'^\s*\[\w+\s+".*"\]\s*$', re.MULTILINE)
PART_OF_A_LIST = re.compile(
    r"""(?P<cell> [a-z]\d+ (?=\D|$) )
      | 1-0 | 0-1 | 1/2-1/2 | ½-½ | \d+\s*[.)]+ | \d+(?=\s+[a-z]\d) | [\s,;#*!?.+-]+""",
    re.VERBOSE | re.IGNORECASE,
)
PISKVORK = re.compile(r"\s*Piskvorky\s+(\d+)x(\d+)", re.IGNORECASE)
MOVES_THAT_TELL_ULTIMATE = 6


class Record(NamedTuple):
    board: Rules
    moves: Sequence[int]


def moves_in(board: Rules, text: str) -> list[int]:
    """Read a list of moves, which may have move numbers, tags, and a result at its end."""
    text, moves, at = TAG.sub(lambda tag: re.sub(".", " ", tag[0]), text), list[int](), 0
    while at < len(text):
        part = PART_OF_A_LIST.match(text, at)
        word = part["cell"] if part else re.split(r"[\s,;]", text[at : at + 100])[0]
        try:
            moves += [parse_cell(board, word)] if word else []
        except NotationError as error:
            line = text.count("\n", 0, at) + 1
            raise NotationError(f"line {line}, move {len(moves) + 1}: {error}") from None
        at = part.end() if part else at + len(word)
    return moves


def read_list(text: str, board: Rules | None) -> Record:
    """With no board given, the moves tell 3×3 and ultimate from five in a row."""
    if board is None:
        cells = re.findall(r"[a-z]\d+", TAG.sub("", text).lower())
        start = " ".join(cells[:MOVES_THAT_TELL_ULTIMATE])
        fitting = (
            each
            for each, part in ((STANDARD, " ".join(cells)), (ULTIMATE, start))
            if _is_a_game(each, part)
        )
        board = next(fitting, FIVE_IN_A_ROW)
    return Record(board, moves_in(board, text))


def _is_a_game(board: Rules, text: str) -> bool:
    try:
        return bool(replay(board, moves_in(board, text)))
    except GameError:
        return False


def read_piskvork(text: str) -> Record | None:
    """Return None if the text is not such a file. Whatever follows the moves is passed over."""
    if not (header := PISKVORK.match(text)):
        return None
    board, moves = Board(int(header[1][:4]), int(header[2][:4]), FIVE), []
    lines = enumerate(text.splitlines(), 1)
    for number, line in [each for each in lines if each[1].strip()][1:]:
        if not (move := re.fullmatch(r"\s*(\d{1,4})\s*,\s*(\d{1,4})\s*,\s*-?\d+\s*", line)):
            break
        if (cell := board.cell_at(int(move[1]) - 1, int(move[2]) - 1)) is None:
            raise RuleError(f"line {number}: {quoted(line)} is off the board")
        moves.append(cell)
    return Record(board, moves)
