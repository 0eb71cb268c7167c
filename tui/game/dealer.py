"""Which game comes next: who sits where, how it starts, and whether an interrupted one goes on."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from random import Random

from engine.errors import GameError, RuleError, quoted
from engine.opponents.ladder import AUTO, rungs_of
from engine.opponents.player import Player
from engine.opponents.roster import check_player, is_program
from engine.opponents.starts import EVEN, even_opening, has_even_starts, usual_start
from engine.rules.game import Rules, Side
from engine.rules.match import Match, Seat
from storage.rows import Entry, Game, Unreadable
from tui.game.options import ALTERNATE, Options
from tui.game.preferences import Preferences
from tui.game.standing import Standing


class Dealer:
    """It makes the match that the player's options call for, and changes nothing itself."""

    def __init__(
        self,
        preferences: Preferences,
        standing: Standing,
        programs: Mapping[str, Player],
        rng: Random,
    ) -> None:
        self._preferences, self._standing = preferences, standing
        self._programs, self._rng = programs, rng

    def deal(self, previous: Match | None) -> Match:
        """Return the game that follows `previous`, with an even opening if that is called for."""
        match = self.empty_match(previous=previous)
        start = self._preferences.options.start or usual_start(match.board, match.opponent.word)
        if start == EVEN and has_even_starts(match.board):
            return match.from_opening(even_opening(match.board, self._rng))
        return match

    def empty_match(self, board: Rules | None = None, previous: Match | None = None) -> Match:
        """Return an empty match against the usual opponent, on `board` or the usual one."""
        options = self._preferences.options.updated({"board_name": board.name} if board else {})
        if options.opponent == AUTO:
            options = options._replace(opponent=self._standing.ladder(options.board).next)
        return _seated(options, previous)

    def game_to_resume(
        self, interrupted: Iterable[Entry], started_by: datetime | None
    ) -> tuple[Game | None, list[str]]:
        """Return the first of these games that suits this run, and complaints about faulty ones.

        The other games wait for their own player, and for a run whose flags suit them.
        """
        options, flags, complaints = self._preferences.options, self._preferences.choices, []
        for game in interrupted:
            if isinstance(game, Unreadable):
                complaints.append(str(game))
                continue
            if self._lacks_the_program(game.match):
                continue
            try:
                self.check_opponent(game.match)
            except GameError as error:
                complaints.append(f"game {quoted(game.id)} cannot go on: {error}")
                continue
            is_old_enough = started_by is None or game.started_at <= started_by
            if is_old_enough and _may_go_on(game.match, options, flags):
                return game, complaints
        return None, complaints

    def check_opponent(self, match: Match) -> None:
        """Raise a GameError if this run cannot play against the match's opponent."""
        name = match.opponent.word
        check_player(name, match.board)
        if self._lacks_the_program(match):
            raise RuleError(f"to play that program, start the game with --opponent {name}")

    def _lacks_the_program(self, match: Match) -> bool:
        name = match.opponent.word
        return is_program(name) and name not in self._programs


def _seated(options: Options, previous: Match | None) -> Match:
    player, rival = Seat("player", options.player), Seat.of(options.opponent, options.rival)
    side = options.side_in_play
    if side == ALTERNATE:
        has_just_started = (
            previous and previous.x == player and (previous.o == rival or not rival.is_person)
        )
        side = "o" if has_just_started else "x"
    x, o = (player, rival) if side == "x" else (rival, player)
    return Match.start(options.board, x, o)


def _may_go_on(match: Match, options: Options, flags: dict[str, str]) -> bool:
    """Return whether a match may be resumed: it is this player's, and no flag asks for another."""
    opponent = match.opponent.word
    is_on_the_ladder = options.opponent == AUTO and opponent in rungs_of(match.board)
    are_both_unnamed = not (match.person or any(match.people))
    side = _side_of(options.player, match)
    fits = {
        "opponent": options.opponent == opponent or is_on_the_ladder,
        "board_name": options.board == match.board,
        "side": are_both_unnamed or options.side_in_play in (ALTERNATE, side),
        "rival": options.rival in match.people,
        "start": not options.start or (options.start == EVEN) == bool(match.opening),
    }
    return options.player in match.players and all(fits.get(flag, True) for flag in flags)


def _side_of(player: str, match: Match) -> Side:
    return "x" if match.x == Seat("player", player) else "o"
