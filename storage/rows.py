"""A stored game, and its translation to and from a row of the games table."""

import os
import re
from base64 import b32encode
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import RowMapping

from engine.errors import quoted
from engine.review.judgement import Judgement
from engine.rules.game import BOTH_SIDES
from engine.rules.match import HUMAN, Match, Seat
from engine.rules.names import parse_name
from engine.rules.notation import parse_board, parse_moves

ONLINE = "net"
LONGEST_TEXT = 100
"""Characters in an id or an opponent's name."""


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    started_at: datetime
    match: Match


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A row that makes no game. It is named and left alone, and never hides the others."""

    number: int
    id: str
    cause: str

    def __str__(self) -> str:
        return f"game {quoted(self.id)} cannot be read: {self.cause}"


Entry = Game | Unreadable


def new_id(source: bytes | None = None) -> str:
    """Fifty bits after a letter, so that no spreadsheet takes an id for a number or a date."""
    return "g" + b32encode(source or os.urandom(7)).decode()[:10].lower()


def new_online_id() -> str:
    """A game against a friend on another machine has the same id on both."""
    return ONLINE + new_id()


def is_online(game_id: str) -> bool:
    return re.fullmatch(f"{ONLINE}[a-z0-9]{{11}}", game_id) is not None


def spell_moves(match: Match) -> str:
    board = match.board
    return " ".join([board.coordinate(cell) for cell in match.moves])


def checked_text(value: object, what: str, longest: int = LONGEST_TEXT) -> str:
    """Text from a file, once it is clear that it is safe to show."""
    if not isinstance(value, str):
        raise ValueError(f"{what} is not text")
    if len(value) > longest:
        raise ValueError(f"{what} has at most {longest:,} characters")
    if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", value):
        raise ValueError(f"{what} {quoted(value)} has a control character in it")
    return value


def read_match(
    board_name: str, x: str, o: str, moves: str, assisted: bool, x_name: str = "", o_name: str = ""
) -> Match:
    """The match that these words describe, replayed to check it. Raises a ValueError if none."""
    if not isinstance(moves, str):
        raise ValueError("its moves are not text")
    board = parse_board(checked_text(board_name, "the board"))
    cells = parse_moves(board, moves)
    x_seat, o_seat = (
        Seat.of(checked_text(word, "the player"), parse_name(checked_text(name, "the name")))
        for word, name in ((x, x_name), (o, o_name))
    )
    return Match.start(board, x_seat, o_seat, cells, bool(assisted))


def with_result(match: Match, result: object, resigned: object = False) -> Match:
    """Moves alone show neither a resignation, nor a cat that was called early."""
    if resigned:
        if result not in BOTH_SIDES:
            raise ValueError("it was resigned, so its result must name the winner, x or o")
        if match.result:
            raise ValueError("it was resigned, but its moves already end the game")
        return match.resign("o" if result == "x" else "x")
    return match.drawn_if_dead() if result == "d" else match


def columns_of(match: Match) -> dict[str, Any]:
    """Every column that follows from the match."""
    # Accuracy takes no search on 3×3. Other boards wait in the backlog of `judgements.py`.
    is_instant = match.result and match.board.is_solved
    judged, kept = Judgement(match).accuracy() if is_instant else (None, None)
    return {
        "board": match.board.name,
        "opponent": match.opponent.word,
        "side": match.person,
        "player": match.people[0],
        "rival": "" if match.person else match.o.name,
        "moves": spell_moves(match),
        "assisted": match.assisted,
        "result": match.result,
        "resigned": match.resigned,
        "opening": match.opening,
        "judged": judged,
        "kept": kept,
    }


def entry_of(row: RowMapping) -> Entry:
    x, o = (row["opponent"], HUMAN) if row["side"] == "o" else (HUMAN, row["opponent"])
    names = ("", row["player"]) if row["side"] == "o" else (row["player"], row["rival"])
    try:
        if row["started_at"] is None:
            raise ValueError("its time is not a number of seconds since 1970")
        match = read_match(row["board"], x, o, row["moves"], row["assisted"], *names)
        match = with_result(match, row["result"], row["resigned"])
        game_id = checked_text(row["id"], "the id")
    except ValueError as error:
        return Unreadable(row["number"], str(row["id"]), str(error))
    return Game(game_id, row["started_at"], match)
