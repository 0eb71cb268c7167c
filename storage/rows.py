"""A stored game, and its translation to and from a row of the games table."""

import os
import re
from base64 import b32encode
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import RowMapping, select

from engine.errors import quoted
from engine.opponents.starts import EVEN, LONGEST_OPENING, check_start
from engine.rules.game import BOTH_SIDES
from engine.rules.match import HUMAN, Match, Seat
from engine.rules.names import parse_name
from engine.rules.notation import parse_board, parse_moves
from storage.schema import EPOCH, games, players

ONLINE = "net"
MILLISECOND = timedelta(milliseconds=1)
_x, _o = players.alias(), players.alias()
SEATED_GAMES = (
    select(games, _x.c.name.label("name"), _o.c.name.label("rival_name"))
    .add_columns(
        _x.c.folded_name.is_(None).label("is_guest"),
        _o.c.folded_name.is_(None).label("rival_is_guest"),
    )
    .outerjoin_from(games, _x, games.c.player == _x.c.id)
    .outerjoin_from(games, _o, games.c.rival == _o.c.id)
)
"""The query for games with their people's names, whose rows `entry_of` reads."""
LONGEST_TEXT = 100
"""The most characters in an id or an opponent's name."""


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    started_at: datetime
    match: Match
    ended_at: datetime | None = field(default=None, compare=False)
    """The time at which the game got its result or was forfeited. Only a loaded game has this."""
    slips: int | None = field(default=None, compare=False)
    """The person's mistakes and missed wins against the computer, once the game is judged."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A row that cannot be read as a game. It is reported and left alone, and hides no others."""

    number: int
    id: str
    cause: str

    def __str__(self) -> str:
        return f"game {quoted(self.id)} cannot be read: {self.cause}"


Entry = Game | Unreadable


def new_id(source: bytes | None = None) -> str:
    """Make a game id: a letter and fifty bits.

    The letter keeps a spreadsheet from taking it for a number or a date.
    """
    return "g" + b32encode(source or os.urandom(7)).decode()[:10].lower()


def new_online_id() -> str:
    """Make the id of an online game, which both machines store it under."""
    return ONLINE + new_id()


def is_online(game_id: str) -> bool:
    return re.fullmatch(f"{ONLINE}[a-z0-9]{{11}}", game_id) is not None


def spell_moves(match: Match) -> str:
    board = match.board
    return " ".join([board.coordinate(cell) for cell in match.moves])


def checked_text(value: object, what: str, longest: int = LONGEST_TEXT) -> str:
    """Return text from a file, or raise a ValueError if it is not safe to show."""
    if not isinstance(value, str):
        raise ValueError(f"{what} is not text")
    if len(value) > longest:
        raise ValueError(f"{what} has at most {longest:,} characters")
    if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", value):
        raise ValueError(f"{what} {quoted(value)} has a control character in it")
    return value


def read_match(
    board_name: str,
    x: str,
    o: str,
    moves: str,
    assisted: bool,
    x_name: str = "",
    o_name: str = "",
    guest: object = None,
) -> Match:
    """Build the match that these fields describe, replaying it. Raise a ValueError if invalid."""
    if not isinstance(moves, str):
        raise ValueError("its moves are not text")
    board = parse_board(checked_text(board_name, "the board"))
    cells, seats = parse_moves(board, moves), []
    for side, word, name in zip(BOTH_SIDES, (x, o), (x_name, o_name), strict=True):
        seat = Seat.of(checked_text(word, "the player"), parse_name(checked_text(name, "the name")))
        seats.append(seat._replace(kind="guest") if side == guest and x == o else seat)
    return Match.start(board, seats[0], seats[1], cells, bool(assisted))


def with_first_moves(match: Match, copied: object, opening: object) -> Match:
    """Return the match with its counts of first moves that were copied, or given as an opening."""
    if not isinstance(copied, int) or not 0 <= copied <= len(match.moves):
        raise ValueError("its number of copied moves is not one of its moves")
    if not isinstance(opening, int) or not 0 <= opening <= min(len(match.moves), LONGEST_OPENING):
        raise ValueError(f"its opening is not a number of its moves, from 0 to {LONGEST_OPENING}")
    if opening:
        check_start(EVEN, match.board)
    return replace(match, copied=copied, opening=opening) if copied or opening else match


def with_result(match: Match, result: object, resigned: object, forfeited: object) -> Match:
    """Add what the moves alone do not show: a resignation, a forfeit, or a draw called early."""
    if resigned:
        if result not in BOTH_SIDES:
            raise ValueError("it was resigned, so its result must name the winner, x or o")
        if match.result:
            raise ValueError("it was resigned, but its moves already end the game")
        match = match.resign("o" if result == "x" else "x")
    match = match.drawn_if_dead() if result == "d" else match
    return (
        replace(match, forfeited=True) if forfeited and match.person and not match.rated else match
    )


def columns_of(game: Game) -> dict[str, Any]:
    """Return the value of every column that follows from the game, except for who played it."""
    match = game.match
    return {
        "id": game.id,
        "started_at": game.started_at,
        "online": is_online(game.id),
        "board": match.board.name,
        "opponent": match.opponent.word,
        "side": match.person,
        "moves": spell_moves(match),
        "assisted": match.assisted,
        "result": match.result,
        "resigned": match.resigned,
        "rated": match.rated,
        "copied": match.copied,
        "opening": match.opening,
    }


def seats_of(match: Match) -> dict[str, Seat]:
    """Return the people's seats, keyed by the column that holds each."""
    people = (seat for seat in (match.x, match.o) if seat.is_person)
    return dict(zip(("player", "rival"), people, strict=False))


def entry_of(row: RowMapping) -> Entry:
    x, o = (row["opponent"], HUMAN) if row["side"] == "o" else (HUMAN, row["opponent"])
    x_name, o_name = (
        ("", row["name"]) if row["side"] == "o" else (row["name"], row["rival_name"] or "")
    )
    guest, ended_at = "x" if row["is_guest"] else "o" if row["rival_is_guest"] else None, None
    try:
        if row["started_at"] is None:
            raise ValueError("its time is not a number of seconds since 1970")
        match = read_match(row["board"], x, o, row["moves"], row["assisted"], x_name, o_name, guest)
        match = with_result(
            with_first_moves(match, row["copied"], row["opening"]),
            row["result"],
            row["resigned"],
            row["rated"],
        )
        game_id = checked_text(row["id"], "the id")
    except ValueError as error:
        return Unreadable(row["number"], str(row["id"]), str(error))
    with suppress(TypeError, OverflowError):
        ended_at = EPOCH + row["ended"] * MILLISECOND
    is_judged = isinstance(row["judged"], int) and isinstance(row["kept"], int)
    slips = row["judged"] - row["kept"] if is_judged else None
    return Game(game_id, row["started_at"], match, ended_at, slips)
