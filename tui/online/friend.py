"""A person on another machine: meeting them, and keeping one game on both sides.

Each side keeps its own copy of the game, and sends all of it after every change. Nothing in the
other's copy is believed but their own next move, and their own resignation.
"""

import platform
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from enum import Enum, auto
from hashlib import sha256
from typing import NamedTuple

from engine.errors import GameError, RuleError, printable
from engine.rules.game import Rules, Side, other
from engine.rules.match import Match, Seat
from engine.rules.names import GUEST
from storage.errors import DatabaseError
from storage.rows import Game, new_online_id
from tui.game.friend import Friend
from tui.game.session import Session
from tui.game.switching import leaves_the_game
from tui.online.guest_link import GuestLink
from tui.online.host_link import HostLink
from tui.online.invitation import Invitation
from tui.online.link import Ended, Heard, Link, Lost, Met, Notice
from tui.online.messages import (
    GameState,
    Hello,
    Message,
    checked_name,
    decode,
    encode,
    merged_with,
    state_in,
)


class Hosting(NamedTuple):
    board: Rules | None = None
    """The board to play on. None means that of an unfinished game, or else the usual one."""
    side: Side = "x"
    address: str | None = None
    port: int | None = None


@leaves_the_game
def host(session: Session, hosting: Hosting) -> None:
    name = checked_name(session.options.player)
    session.hang_up()  # An earlier link may have the port.
    link = HostLink(Hello(name, key=""), lambda: session.wake(), hosting.address, hosting.port)
    RemoteFriend(session, link, hosting).attach(hosting.board)


@leaves_the_game
def join(session: Session, invitation: Invitation) -> None:
    """Join a friend's game.

    The key that claims the guest's seat is a hash, so it is the same at each start of this copy and
    tells nothing about it.
    """
    home = platform.node(), session.store.path.resolve(), session.options.player, invitation.secret
    name, key = checked_name(session.options.player), sha256(repr(home).encode()).hexdigest()[:32]
    link = GuestLink(Hello(name, key), lambda: session.wake(), invitation)
    RemoteFriend(session, link, None).attach(None)


class Stage(Enum):
    AWAY = auto()
    GREETING = auto()
    """The two are connected, but have not yet agreed on a game."""
    RESUMED = auto()
    """The host has picked a stored game, which the guest may still refuse."""
    PLAYING = auto()


class RemoteFriend(Friend):
    def __init__(self, session: Session, link: Link, hosts: Hosting | None) -> None:
        self._session, self.link, self.hosts = session, link, hosts
        self.name = self.ended = ""
        self.side = other(hosts.side) if hosts else "x"
        self.rematch_wanted_by = set()
        self._stage = Stage.AWAY
        self._game: Game | None = None
        self._send: Callable[[str], None] = lambda _: None

    @property
    def invitation(self) -> str:
        return str(self.link.invitation) if self.hosts else ""

    @property
    def is_connected(self) -> bool:
        return self._stage in (Stage.RESUMED, Stage.PLAYING)

    @property
    def has_a_game(self) -> bool:
        return self._game is not None

    def attach(self, board: Rules | None) -> None:
        """Become the session's opponent, and show an empty board until the friend is there."""
        session = self._session
        if session.resumed:  # An interrupted game that has not been touched waits for the next run.
            session.keeper.forget()
        session.begin(self._empty_match(board or session.options.board, self.side))
        session.friend = self
        session.standing.note_the_totals()
        session.wake()

    def send_game(self) -> None:
        if self.is_connected:
            self._send(encode("game", game=self._state()))

    def close(self) -> None:
        self.link.close()

    def offer_a_rematch(self) -> None:
        if not self._session.match.result:
            raise RuleError(
                "finish or resign this game first" if self.has_a_game else "wait for your friend"
            )
        self.rematch_wanted_by.add("us")
        self.send_game()
        self._start_a_rematch_if_agreed()

    def hear(self) -> bool:
        before = self.has_a_game, self._session.match, "them" in self.rematch_wanted_by
        while not self.link.events.empty():
            match self.link.events.get():
                case Met(name, send):
                    self._meet(name, send)
                case Notice(words):
                    self._session.complaints[:] = [words]
                case Heard(text):
                    self._answer(text)
                case Lost():
                    self._stage = Stage.AWAY
                case Ended(reason):
                    self.ended = reason
        return before != (self.has_a_game, self._session.match, "them" in self.rematch_wanted_by)

    def _answer(self, text: bytes) -> None:
        message: Message = {}
        try:
            self._act_on(message := decode(text))
        except GameError as refusal:
            self._send(encode("refused", of=str(message.get("type"))[:20], reason=str(refusal)))

    def _meet(self, name: str, send: Callable[[str], None]) -> None:
        """Begin the greeting on a new connection.

        The guest speaks first, and sends their latest game, since its last messages may have been
        lost.
        """
        self.name = self.name or name or GUEST
        if past := self._past_games():  # The stored name may differ in case.
            self.name = past[0].match.seat(self._side_in(past[0].match)).name
        self._send, self._stage = send, Stage.GREETING
        if not self.hosts:
            last = self._state() if self._game else past and self._state_of(past[0])
            send(encode("last", game=last or None, known=[game.id for game in past]))

    def _send_unsettled_games(self) -> None:
        """Send the past games with this friend that are unfinished or were resigned.

        If one of them was played to its end on the other side, that end comes in answer.
        """
        for game in self._past_games():
            is_in_play = self._game and game.id == self._game.id
            if not is_in_play and (game.match.resigned or not game.match.result):
                self._send(encode("game", game=self._state_of(game)))

    def _act_on(self, message: Message) -> None:
        is_greeting = self._stage == Stage.GREETING
        match message:
            case {"type": "last", "game": last, "known": list(known)} if self.hosts and is_greeting:
                self._pick_a_game(self.hosts, last and state_in(last), known)
                self._send_unsettled_games()
            case {"type": "start", "game": fields} if not self.hosts and (
                is_greeting or "us" in self.rematch_wanted_by
            ):
                self._open_game(theirs := state_in(fields))
                self._merge_remote_state(theirs)
                self._stage = Stage.PLAYING
                if is_greeting:
                    self.send_game()  # A move may have been made during the greeting.
                    self._send_unsettled_games()
            case {"type": "game" | "start", "game": fields} if self.is_connected or not self.hosts:
                self._reconcile(state_in(fields))
                self._start_a_rematch_if_agreed()
            case {"type": "refused", "of": "start"} if self.hosts and self._stage == Stage.RESUMED:
                # The guest knows that game under other names.
                self._start(self._new_game(self._session.match.board, other(self.hosts.side)))
            case {"type": "refused", "reason": str(reason)}:
                self._session.complaints[:] = [
                    f"{self.name}'s game refused ours: {printable(reason)[:200]}"
                ]
            case _:
                raise RuleError("that message was not expected")

    def _pick_a_game(self, hosts: Hosting, last: GameState | None, known: list[object]) -> None:
        """Start the game in play, else an unfinished one that both sides have, else a new one."""
        in_play, board = self._game, hosts.board or self._session.options.board
        with suppress(GameError):
            if last:
                self._reconcile(last)
        in_play = in_play and replace(in_play, match=self._session.match)
        unfinished = (
            each
            for each in self._past_games()
            if not each.match.result and hosts.board in (None, each.match.board)
        )
        for game in [in_play] if in_play else unfinished:
            their_moves = game.match.moves[self._side_in(game.match) == "o" :: 2]
            if game.id in known or not their_moves or (last and last.id == game.id):
                self._start(game, Stage.PLAYING if in_play else Stage.RESUMED)
                self._start_a_rematch_if_agreed()
                return
        self._start(self._new_game(board, other(hosts.side)))

    def _reconcile(self, theirs: GameState) -> None:
        """Bring both sides up to date on a game that the friend has sent, in play or not."""
        if self._game and self._game.id == theirs.id:
            self._merge_remote_state(theirs)
            return
        with suppress(GameError):  # It may be one that this side has deleted.
            game = self._game_for(theirs)
            merged = replace(game, match=merged_with(game.match, theirs, self._side_in(game.match)))
            if merged != game:
                self._session.standing.record_past_game(merged, was_counted=bool(game.match.result))
            if len(merged.match.moves) > len(theirs.moves):
                self._send(encode("game", game=self._state_of(merged)))

    def _game_for(self, theirs: GameState) -> Game:
        """Return our stored copy of the friend's game, or else a new game on the empty board.

        A stored game that is not between these two players is refused.
        """
        history, player = self._session.store.history, self._session.options.player
        with suppress(DatabaseError):
            if found := history.online_with(player, self.name, theirs.id):
                return found[0]
            if history.find(theirs.id):
                raise RuleError("that game is not between the two of us")
        return Game(theirs.id, theirs.started_at, self._empty_match(theirs.board, theirs.side))

    def _open_game(self, theirs: GameState) -> None:
        if not (self._game and self._game.id == theirs.id):
            game = self._game_for(theirs)
            merged_with(game.match, theirs, self._side_in(game.match))
            self._sit_down_to(game)

    def _merge_remote_state(self, theirs: GameState) -> None:
        merged = merged_with(self._session.match, theirs, self.side)
        if merged != self._session.match:
            self._session.commit_match(merged)
        self.rematch_wanted_by.discard("them")
        if theirs.rematch and merged.result:
            self.rematch_wanted_by.add("them")

    def _start_a_rematch_if_agreed(self) -> None:
        if self.hosts and self.rematch_wanted_by == {"us", "them"}:
            self._start(self._new_game(self._session.match.board, other(self.side)))

    def _start(self, game: Game, stage: Stage = Stage.PLAYING) -> None:
        if not (self._game and self._game.id == game.id):
            self._sit_down_to(game)
        self._stage = stage
        self._send(encode("start", game=self._state()))

    def _new_game(self, board: Rules, their_side: Side) -> Game:
        now = datetime.now(UTC).replace(microsecond=0)
        return Game(new_online_id(), now, self._empty_match(board, their_side))

    def _sit_down_to(self, game: Game) -> None:
        self._game, self.side = game, self._side_in(game.match)
        self.rematch_wanted_by = set()
        self._session.begin(game.match, hangs_up=False)
        self._session.keeper.resume(game)

    def _past_games(self) -> list[Game]:
        with suppress(DatabaseError):
            return self._session.store.history.online_with(self._session.options.player, self.name)
        return []

    def _empty_match(self, board: Rules, their_side: Side) -> Match:
        me = Seat("player", self._session.options.player)
        them = Seat("guest", self.name or GUEST)
        return Match.start(board, *((them, me) if their_side == "x" else (me, them)))

    def _side_in(self, match: Match) -> Side:
        return "o" if match.x == Seat("player", self._session.options.player) else "x"

    def _state(self) -> Message:
        assert self._game
        game = replace(self._game, match=self._session.match)
        return self._state_of(game, "us" in self.rematch_wanted_by)

    def _state_of(self, game: Game, rematch: bool = False) -> Message:
        match, mine = game.match, other(self._side_in(game.match))
        resigned = match.resigned and match.loser == mine
        return GameState(
            game.id, game.started_at, match.board, mine, match.moves, resigned, rematch
        ).as_json()
