"""A game in words, for the screens, the commands and `--plain` alike."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from engine.coach.reasons import Reason
from engine.opponents.levels import LEVELS
from engine.opponents.roster import allows_perfect_play, is_program
from engine.review.comments import FORCED, PROVEN
from engine.rules.game import BOTH_SIDES, PLACES, Rules, Side, other, outcome_of
from engine.rules.match import Match
from engine.rules.names import GUEST, UNNAMED, same_name
from engine.wording import where_to_play
from storage.errors import DatabaseError
from tui.game.aim import Aim

FEW = 5


def local(moment: datetime) -> datetime:
    with suppress(OSError):  # Windows has no local time for the first hours of 1970.
        return moment.astimezone()
    return moment


def local_day(moment: datetime) -> str:
    moment = local(moment)
    return f"{moment.day} {moment:%b %Y}"


def local_time(moment: datetime) -> str:
    return f"{local_day(moment)}, {local(moment):%H:%M}"


def opponent_title(word: str, board: Rules) -> str:
    """Give the name that the screen uses, such as `Level 3` or `mybot.py`."""
    if word == "perfect" and not allows_perfect_play(board):
        return "Master"
    if word in LEVELS:
        return f"Level {word.removeprefix('level')}"
    return word if is_program(word) else word.capitalize()


def player_title(name: str | None) -> str:
    return "Everyone" if name is None else name or UNNAMED


def who(match: Match, side: Side) -> str:
    """Return a side's name. An unnamed person is `You` or, if both are unnamed, `X` or `O`."""
    seat = match.seat(side)
    if not seat.is_person:
        return opponent_title(seat.name, match.board)
    if not match.person and not any(match.people):
        return side.upper()
    if seat.kind == "guest":
        return seat.name or GUEST
    has_a_namesake = match.guest and same_name(match.x.name, match.o.name)
    return "You" if has_a_namesake or not seat.name else seat.name


def mid_sentence(name: str) -> str:
    return "you" if name == "You" else name


def seating(match: Match) -> str:
    if match.person is None:
        return (
            f"{who(match, 'x')} against {mid_sentence(who(match, 'o'))}"
            if any(match.people)
            else "two players"
        )
    subject = f"{match.people[0]} is" if match.people[0] else "you are"
    return f"{subject} {match.person.upper()} against {who(match, other(match.person))}"


def outcome(match: Match) -> str:
    """Return `won`, `drawn`, `lost`, `unfinished` or, between two people, `X won` or `O won`."""
    if match.winner and not match.person:
        return f"{match.winner.upper()} won"
    return outcome_of(match.result, match.person or "x") if match.result else "unfinished"


def first_side(match: Match, player: str | None = None) -> Side:
    """Return the side that a list names first: `player`'s, else a local player's, else X."""
    named = (
        side
        for side in BOTH_SIDES
        if match.seat(side).is_person and match.seat(side).name == player
    )
    return next(named, "x" if match.x.kind == "player" else "o")


def result(match: Match, player: str | None = None) -> str:
    """Return the result for `first_side`: `Won`, `Drawn`, `Lost`, `Resigned` or `Unfinished`.

    Between two people with no names, a win is `X won` or `O won`.
    """
    side = first_side(match, player)
    if not match.winner or not (match.person or any(match.people)):
        return outcome(match)[0].upper() + outcome(match)[1:]
    return "Won" if match.winner == side else "Resigned" if match.resigned else "Lost"


def last_move(match: Match) -> str:
    if not match.moves:
        return ""
    return (
        f"{who(match, other(match.position.turn))} played {match.board.the_cell(match.moves[-1])}."
    )


def ending(match: Match) -> str:
    if match.result is None:
        return "The game was not finished."
    if match.result == "d":
        return "It is a draw: " + (
            "a cat's game." if match.position.result else "nobody can win now."
        )
    winner = who(match, match.result)
    wins = f"{winner} {'win' if winner == 'You' else 'wins'}"
    if match.resigned:
        return f"{who(match, other(match.result))} resigned. {wins}."
    return f"{wins} with {match.position.winning_line_name(match.result)}."


def whose_move(match: Match, own_side: Side | None) -> str:
    mover = who(match, match.position.turn)
    if match.computer_to_move:
        return f"{mover} is thinking…"
    prompt = "Your move" if own_side == match.position.turn or mover == "You" else f"{mover}'s move"
    return f"{prompt}{where_to_play(match.position)}."


def how_to_move(match: Match, aim: Aim) -> str:
    """Say which keys play or, among small boards, where the move under the cursor leads."""
    position = match.position
    if not position.keypads:
        return f"Type a cell, like {position.board.coordinate(aim.cell)}, and press Enter."
    if len(aim.keypads) > 1:
        return "Press a board's number and then a cell's, or use the arrows and Enter."
    target = position.sends_to(aim.cell)
    if target is None:
        return "Press a number, or use the arrows and Enter."
    if aim.cell not in position.legal_moves:
        return ""
    rival, place = other(position.turn).upper(), PLACES[target]
    if position.play(aim.cell).claims[target]:
        return f"The {place} cell leads to a finished board, so {rival} may play anywhere."
    if target in position.keypads:
        return f"The {place} cell keeps {rival} in this board."
    return f"The {place} cell sends {rival} to the {place} board."


def hint(board: Rules, cell: int, reason: Reason | None, outlook: float) -> str:
    lost = (
        "The game is lost against good play. "
        if outlook == -PROVEN
        else "The game is probably lost. "
    )
    why = f": it {reason.clause}" if reason else ""
    return f"{lost if outlook <= -FORCED else ''}Try {board.the_cell(cell)}{why}."


def not_being_saved(trouble: DatabaseError) -> str:
    return f"Progress is not being saved: the database {trouble.cause}."


def a_few(names: Sequence[str]) -> str:
    """List the first few names, as in `Ann, Bob` or `Ann, Bob, Cy, Di, Ed and 9,995 more`."""
    more = len(names) - FEW
    return ", ".join(names[:FEW]) + f" and {more:,} more" if more > 1 else ", ".join(names)
