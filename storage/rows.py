"""A stored game, and its translation to and from a row of the games table."""

import os
from base64 import b32encode
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import RowMapping

from engine.analysis.review import grade
from engine.opponents.roster import HUMAN
from engine.rules.board import STANDARD
from engine.rules.match import Match
from engine.rules.notation import coordinate, parse_board, parse_cell
from engine.search.budget import Budget


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    started_at: datetime
    match: Match


def new_id(source: bytes | None = None) -> str:
    """Fifty bits after a letter, so that no spreadsheet takes an id for a number or a date."""
    return "g" + b32encode(source or os.urandom(7)).decode()[:10].lower()


def spell_moves(match: Match) -> str:
    board = match.board
    return " ".join([coordinate(board, cell) for cell in match.moves])


def read_match(board_name: str, x: str, o: str, moves: str, assisted: bool) -> Match:
    """The match that these words describe, replayed to check it."""
    board = parse_board(board_name)
    cells = [parse_cell(board, name) for name in moves.replace(",", " ").split()]
    return Match.start(board, x, o, cells, assisted)


def columns_of(match: Match) -> dict[str, Any]:
    """Every column that follows from the match."""
    own_moves = match.moves[match.person == "o" :]
    # Grading is instant on 3×3. Other boards wait for `storage.grading`.
    gradable = match.result and match.board == STANDARD
    judged, kept = grade(match, Budget()) if gradable else (None, None)
    return {
        "board": match.board.name,
        "opponent": match.opponent,
        "side": match.person,
        "moves": spell_moves(match),
        "assisted": match.assisted,
        "result": match.result,
        "opening": own_moves[0] if own_moves else None,
        "judged": judged,
        "kept": kept,
    }


def game_of(row: RowMapping) -> Game:
    x, o = (row["opponent"], HUMAN) if row["side"] == "o" else (HUMAN, row["opponent"])
    match = read_match(row["board"], x, o, row["moves"], row["assisted"])
    return Game(row["id"], row["started_at"], match)
