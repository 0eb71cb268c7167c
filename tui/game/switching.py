"""Going from the game in play to another one. The person is asked first if that would cost them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, TypeAlias

from engine.errors import RuleError
from engine.rules.match import Match
from storage.rows import Game, is_online
from tui.game.session import Session

Arguments = ParamSpec("Arguments")
Change: TypeAlias = Callable[Concatenate[Session, Arguments], None]


class LeavesGameError(RuleError):
    """An action would leave a game or a friend, so the person must be asked first.

    If they agree, `go_on` carries the action out.
    """

    def __init__(self, go_on: Callable[[], None]) -> None:
        super().__init__("you are in the middle of a game")
        self.go_on = go_on


def leaves_the_game(change: Change[Arguments]) -> Change[Arguments]:
    """Decorate an action that replaces the game in play, to raise LeavesGameError if need be."""

    def guarded(session: Session, /, *values: Arguments.args, **named: Arguments.kwargs) -> None:
        if session.is_with_a_friend or (session.guards_the_game and session.is_under_way):
            raise LeavesGameError(partial(change, session, *values, **named))
        change(session, *values, **named)

    return guarded


@leaves_the_game
def start_game(session: Session, /, **choices: str) -> None:
    """Start a game with these options, which are remembered as the player's own."""
    session.preferences.change(choices)
    session.new_game()


def play_next_opponent(session: Session) -> None:
    opponent, board = session.standing.next_game(session.match)
    start_game(session, opponent=opponent, board_name=board.name)


@leaves_the_game
def switch_player(session: Session, player: str) -> None:
    session.preferences.switch_to(player)
    session.new_game()


def resume(session: Session, game: Game) -> None:
    """Go on with a stored, unfinished game as that same game."""
    session.dealer.check_opponent(game.match)
    if is_online(game.id):
        raise RuleError("that game goes on when one of you hosts and the other joins")
    if not session.game or session.game.id != game.id:
        _take_up(session, game)


@leaves_the_game
def _take_up(session: Session, game: Game) -> None:
    session.go_on_with(game)
    session.keeper.record(session.match)


@leaves_the_game
def retry(session: Session, match: Match) -> None:
    """Go on from `match` as a new, assisted game."""
    session.dealer.check_opponent(match)
    session.begin(replace(match, assisted=True, forfeited=False, copied=len(match.moves)))
