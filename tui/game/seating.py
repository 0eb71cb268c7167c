"""Who sits where in the next game, and which interrupted game may go on."""

from engine.opponents.ladder import AUTO, rungs_of
from engine.rules.game import Side
from engine.rules.match import Match, Seat
from tui.game.options import ALTERNATE, Options


def seated(options: Options, previous: Match | None) -> Match:
    player, rival = Seat("person", options.player), Seat.of(options.opponent, options.rival)
    side = options.side_in_play
    if side == ALTERNATE:
        has_just_started = (
            previous and previous.x == player and (previous.o == rival or not rival.is_person)
        )
        side = "o" if has_just_started else "x"
    x, o = (player, rival) if side == "x" else (rival, player)
    return Match.start(options.board, x, o)


def may_go_on(match: Match, options: Options, flags: dict[str, str]) -> bool:
    """Whether it is this player's game, and the flags do not ask for another kind."""
    opponent = match.opponent.word
    fits = {
        "opponent": options.opponent
        in (opponent, AUTO if opponent in rungs_of(match.board) else None),
        "board_name": options.board == match.board,
        "side": match.x == match.o
        or options.side_in_play in (ALTERNATE, _side_of(options.player, match)),
        "rival": options.rival in match.people,
    }
    return options.player in match.people and all(fits.get(flag, True) for flag in flags)


def _side_of(player: str, match: Match) -> Side:
    return "x" if match.x == Seat("person", player) else "o"
