"""A person on another machine, as a player.

Each side keeps its own copy of the game, and sends all of it after every change. Nothing in the
other's copy is believed but their own next move, and their own resignation.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from engine.errors import GameError, RuleError, printable
from engine.opponents.player import Choice, Player
from engine.rules.game import Rules, Side, State, other
from engine.rules.match import Match, Seat
from engine.rules.names import GUEST, LONGEST_NAME, same_name
from engine.search.budget import Budget, OutOfTimeError
from storage.errors import DatabaseError
from storage.rows import Game, new_online_id
from tui.online.events import Ended, Heard, Lost, Met
from tui.online.messages import GameState, Message, decode, encode, merged_with, state_in

if TYPE_CHECKING:
    from tui.game.session import Session
    from tui.online.link import Link


class Hosting(NamedTuple):
    board: Rules | None = None
    """None is the player's usual one, unless a game on another is unfinished."""
    side: Side = "x"
    address: str | None = None
    port: int | None = None


class Friend(Player):
    def __init__(self, session: "Session", link: "Link", hosts: Hosting | None) -> None:
        self._session, self.link, self.hosts = session, link, hosts
        self.name = ""
        """Blank until they have met."""
        self.side: Side = other(hosts.side) if hosts else "x"
        self.has_a_game = self.is_connected = False
        self.asks_for_a_rematch = self.is_offered_a_rematch = False
        self.ended = ""
        """Why the link is gone for good."""
        self._game: Game | None = None
        self._send: Callable[[str], None] = lambda _: None
        self._awaits_a_start = self._has_resumed = False
        self._move: tuple[State, int] | None = None
        self._has_moved = Event()

    def choose(self, position: State, budget: Budget) -> Choice:
        while not budget.is_spent:
            if (move := self._move) and move[0] == position:
                return Choice.among([move[1]])
            self._has_moved.wait(0.25)
            self._has_moved.clear()
        raise OutOfTimeError

    @property
    def has_moved(self) -> bool:
        return self._move is not None and self._move[0] == self._session.match.position

    def observe(self, board: Rules, moves: Sequence[int]) -> None:
        if self.is_connected:
            self._send(encode("game", game=self._state()))

    def close(self) -> None:
        self.link.close()

    def offer_a_rematch(self) -> None:
        if not self._session.match.result:
            raise RuleError(
                "finish or resign this game first" if self.has_a_game else "wait for your friend"
            )
        self.is_offered_a_rematch = True
        self.observe(self._session.match.board, ())
        self._start_a_rematch_if_agreed()

    def hear(self) -> None:
        """Act on all that the link has reported. Call it on the session's own thread."""
        while not self.link.events.empty():
            match self.link.events.get():
                case Met(name, send):
                    self._meet(name, send)
                case Heard(text):
                    self._answer(text)
                case Lost():
                    self.is_connected = False
                case Ended(reason):
                    self.ended = reason

    def _answer(self, text: str | bytes) -> None:
        message: Message = {}
        try:
            self._act_on(message := decode(text))
        except GameError as refusal:
            self._send(encode("refused", of=str(message.get("type"))[:20], reason=str(refusal)))

    def _meet(self, name: str, send: Callable[[str], None]) -> None:
        """The guest speaks first, of their latest game, since its end may have been lost."""
        self.name = self.name or self._name_here(name)
        self._send, self.is_connected, self._awaits_a_start = send, False, True
        if not self.hosts:
            past = self._past_games()
            if past and not self._game:
                self._sit_down_to(past[0])
            send(
                encode("last", game=self._game and self._state(), known=[game.id for game in past])
            )
            self.is_connected = True

    def _act_on(self, message: Message) -> None:
        match message:
            case {"type": "last", "game": last, "known": list(known)} if (
                self.hosts and not self.is_connected
            ):
                self._pick_a_game(self.hosts, last and state_in(last), known)
            case {"type": "start", "game": fields} if not self.hosts and (
                self._awaits_a_start or self.is_offered_a_rematch
            ):
                self._turn_to(theirs := state_in(fields))
                self._awaits_a_start, self.has_a_game = False, True
                self._take_in(theirs, at_once=True)
            case {"type": "game" | "start", "game": fields} if self.is_connected:
                theirs = state_in(fields)
                if self._game and theirs.id == self._game.id:  # Or it is late news of another.
                    self._take_in(theirs)
                    self._start_a_rematch_if_agreed()
            case {"type": "hello" | "last"}:
                pass  # It has come twice.
            case {"type": "refused", "of": "start"} if self.hosts and self._has_resumed:
                self._has_resumed = False  # The guest knows that game under other names.
                self._start(self._new_game(self._session.match.board, other(self.hosts.side)))
            case {"type": "refused", "reason": str(reason)}:
                self._session.complaints[:] = [
                    f"{self.name}'s game refused ours: {printable(reason)[:200]}"
                ]
            case _:
                raise RuleError("that message was not expected")

    def _pick_a_game(self, hosts: Hosting, last: GameState | None, known: list[object]) -> None:
        """The one in play, else an unfinished one that both have, else a new one."""
        in_play, board = self._game, hosts.board or self._session.options.board
        self.is_connected = self.has_a_game = True
        with suppress(GameError):  # It may be a game that this side has deleted.
            if last:
                self._settle(last, board)
        past = self._past_games()
        in_play = in_play and replace(in_play, match=self._session.match)
        unfinished = (
            each
            for each in past
            if not each.match.result and hosts.board in (None, each.match.board)
        )
        for game in [in_play] if in_play else unfinished:
            their_moves = game.match.moves[self._side_in(game.match) == "o" :: 2]
            if game.id in known or not their_moves or (last and last.id == game.id):
                self._has_resumed = not in_play
                self._start(game)
                self._start_a_rematch_if_agreed()
                return
        self._start(self._new_game(board, other(hosts.side)))

    def _settle(self, last: GameState, board: Rules) -> None:
        """Make good what either side missed of the guest's latest game."""
        stored = self._past_game(last.id)
        if self._game and self._game.id != last.id:  # Nothing but the game in play may change.
            if stored:
                self._send(encode("game", game=self._state_of(stored)))
        elif self._game or stored or (last.board == board and last.moves and not last.resigned):
            self._turn_to(last)
            self._take_in(last, at_once=True)
            self.observe(last.board, last.moves)

    def _turn_to(self, theirs: GameState) -> None:
        """Only a game between these two is ever opened, and a new one begins on the empty board."""
        if self._game and self._game.id == theirs.id:
            return
        stored = self._past_game(theirs.id)
        with suppress(DatabaseError):  # Saving never writes over a game that it has not read.
            if not stored and self._session.history.find(theirs.id):
                raise RuleError("that game is not between the two of us")
        new = Game(theirs.id, theirs.started_at, self.empty_match(theirs.board, theirs.side))
        game = stored or new
        merged_with(game.match, theirs, self._side_in(game.match))
        self._sit_down_to(game)

    def _take_in(self, theirs: GameState, at_once: bool = False) -> None:
        match = self._session.match
        merged = merged_with(match, theirs, self.side)
        if merged != match and (at_once or match.result or merged.result):
            self._session.take(merged)
        elif merged != match:  # An ordinary move, which `choose` hands over.
            self._move = match.position, merged.moves[-1]
            self._has_moved.set()
        self.asks_for_a_rematch = theirs.rematch and merged.result is not None

    def _start_a_rematch_if_agreed(self) -> None:
        if self.hosts and self.asks_for_a_rematch and self.is_offered_a_rematch:
            self._start(self._new_game(self._session.match.board, other(self.side)))

    def _start(self, game: Game) -> None:
        if not (self._game and self._game.id == game.id):
            self._sit_down_to(game)
        self._send(encode("start", game=self._state()))

    def _new_game(self, board: Rules, their_side: Side) -> Game:
        now = datetime.now(UTC).replace(microsecond=0)
        return Game(new_online_id(), now, self.empty_match(board, their_side))

    def _sit_down_to(self, game: Game) -> None:
        self._game, self.side, self._move = game, self._side_in(game.match), None
        self.asks_for_a_rematch = self.is_offered_a_rematch = False
        self._session.share(game)

    def _past_games(self) -> list[Game]:
        with suppress(DatabaseError):
            return self._session.history.online_between(self._session.options.player, self.name)
        return []

    def _past_game(self, game_id: str) -> Game | None:
        return next((game for game in self._past_games() if game.id == game_id), None)

    def _name_here(self, name: str) -> str:
        """It must differ from the player's own."""
        name, session = name or GUEST, self._session
        is_taken = same_name(name, session.options.player)
        return session.preferences.spelling_of(
            f"{name[: LONGEST_NAME - 2]} 2" if is_taken else name
        )

    def empty_match(self, board: Rules, their_side: Side) -> Match:
        me = Seat("person", self._session.options.player)
        them = Seat("person", self.name or self._name_here(""))
        return Match.start(board, *((them, me) if their_side == "x" else (me, them)))

    def _side_in(self, match: Match) -> Side:
        return "x" if match.x.name == self.name else "o"

    def _state(self) -> Message:
        assert self._game
        return self._state_of(
            replace(self._game, match=self._session.match), self.is_offered_a_rematch
        )

    def _state_of(self, game: Game, rematch: bool = False) -> Message:
        match, mine = game.match, other(self._side_in(game.match))
        resigned = match.resigned and match.loser == mine
        return GameState(
            game.id, game.started_at, match.board, mine, match.moves, resigned, rematch
        ).as_json()
