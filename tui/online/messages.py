"""What the two sides say to each other, and the checks on all of it. See `docs/online.md`."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from engine.errors import GameError, NotationError, RuleError
from engine.rules.game import BOTH_SIDES, Rules, Side
from engine.rules.match import Match
from engine.rules.names import meant_name, parse_name
from engine.rules.notation import parse_board
from storage.rows import is_online

VERSION = 2
LONGEST_MESSAGE = 4096
MARKUP = re.compile(r"[][<>]")

Message = dict[str, Any]


class NotSealedError(Exception):
    """A message was not made with the invitation's secret, or was changed on its way."""


class GameState(NamedTuple):
    """A whole game as its sender has it, so that a lost or repeated message does no harm."""

    id: str
    started_at: datetime
    board: Rules
    side: Side
    """The side that the sender plays."""
    moves: tuple[int, ...]
    resigned: bool
    rematch: bool

    def as_json(self) -> Message:
        return self._asdict() | {
            "started_at": self.started_at.isoformat(),
            "board": self.board.name,
        }


def encode(kind: str, **fields: object) -> str:
    return json.dumps({"v": VERSION, "type": kind, **fields})


def decode(text: bytes) -> Message:
    message = None
    with suppress(ValueError, RecursionError):
        message = json.loads(text)
    if not isinstance(message, dict) or "v" not in message:
        raise NotationError("that is not a message of Cat's Game")
    if message["v"] != VERSION:
        raise RuleError("your versions of Cat's Game differ, so both of you should upgrade")
    return message


def checked_name(name: str) -> str:
    if MARKUP.search(name):
        raise NotationError("a name for playing online cannot have [, ], < or > in it")
    return meant_name(parse_name(name))


class Hello(NamedTuple):
    name: str
    key: str
    """A key that tells one copy of the game from another, so that a guest keeps their seat."""


def hello_in(message: Message) -> Hello:
    match message:
        case {"type": "hello", "name": str(name), "key": str(key)}:
            return Hello(checked_name(name), key)
    raise NotationError("the first message must be a hello with a name and a key")


def state_in(fields: object) -> GameState:
    match fields:
        case {
            "id": str(game_id),
            "started_at": str(time),
            "board": str(board),
            "side": side,
            "moves": list(moves),
            "resigned": bool(resigned),
            "rematch": bool(rematch),
        } if is_online(game_id) and side in BOTH_SIDES and {*map(type, moves)} <= {int}:
            return GameState(
                game_id, _moment(time), parse_board(board), side, tuple(moves), resigned, rematch
            )
    raise GameError("that message does not describe a game")


def _moment(text: str) -> datetime:
    """Parse a time from the other side's clock. If it is invalid or implausible, return now."""
    now = datetime.now(UTC).replace(microsecond=0)
    with suppress(ValueError, TypeError):
        if (
            -timedelta(hours=1)
            < now - (moment := datetime.fromisoformat(text))
            < timedelta(days=365)
        ):
            return moment
    return now


def merged_with(match: Match, theirs: GameState, their_side: Side) -> Match:
    """Return the match with the friend's new move and their resignation, if any, applied.

    Both sides come to the same game, even if a resignation crossed a move or another resignation.
    """
    shared = min(len(match.moves), len(theirs.moves))
    if (theirs.board, theirs.side, theirs.moves[:shared]) != (
        match.board,
        their_side,
        match.moves[:shared],
    ):
        raise RuleError("that is not the game that is being played")
    merged = match.rewound(len(match.moves))
    for cell in theirs.moves[shared:]:
        if merged.position.turn != their_side or match.loser == their_side:
            raise RuleError("a player may make only their own moves")
        merged = merged.play(cell)
    resigners = {
        *([match.loser] if match.resigned else []),
        *([their_side] if theirs.resigned else []),
    }
    if merged.result or not resigners or not merged.moves:
        return merged
    return merged.resign("x" if "x" in resigners else "o")
