"""A game in words, for the screens, the commands and `--plain` alike."""

from contextlib import suppress
from datetime import datetime

from engine.analysis.wording import where_to_play
from engine.errors import GameError, quoted
from engine.opponents.ladder import outcome_of
from engine.opponents.levels import LEVELS
from engine.opponents.roster import is_program
from engine.rules.game import PLACES, Rules, Side, other
from engine.rules.match import Match
from engine.rules.notation import parse_board
from engine.rules.seat import UNNAMED
from storage.errors import DatabaseError
from tui.model.aim import Aim


def sentence(clause: object) -> str:
    """A clause, such as an error's, as a sentence. A coordinate keeps its small letter."""
    text = str(clause)
    return f"{text if text[1:2].isdigit() else text[:1].upper() + text[1:]}."


def stored_board_title(name: str) -> str:
    try:
        return parse_board(name).title
    except GameError:
        return quoted(name, 10)


def local_time(moment: datetime) -> str:
    with suppress(OSError):  # Windows has no local time for the first hours of 1970.
        moment = moment.astimezone()
    return f"{moment:%Y-%m-%d %H:%M}"


def opponent_title(word: str) -> str:
    """`Perfect`, `Level 3`, `mybot.py`."""
    if word in LEVELS:
        return f"Level {word.removeprefix('level')}"
    return word if is_program(word) else word.capitalize()


def player_title(name: str | None) -> str:
    return "Everyone" if name is None else name or UNNAMED


def who(match: Match, side: Side) -> str:
    """A name if there is one. Else `You` or, between two people, `X`."""
    seat = match.seat(side)
    if not seat.is_person:
        return opponent_title(seat.name)
    return seat.name or ("You" if match.person else side.upper())


def seating(match: Match) -> str:
    if match.person is None:
        return (
            f"{who(match, 'x')} against {who(match, 'o')}" if any(match.people) else "two players"
        )
    subject = f"{match.people[0]} is" if match.people[0] else "you are"
    return f"{subject} {match.person.upper()} against {opponent_title(match.opponent.name)}"


def outcome(match: Match) -> str:
    """`won`, `lost`, `cat`, `unfinished`, or between two people `X won`."""
    if match.result is None:
        return "unfinished"
    if match.person:
        return outcome_of(match.result, match.person)
    return f"{match.winner.upper()} won" if match.winner else "cat"


def last_move(match: Match, unproven: bool = False) -> str:
    if not match.moves:
        return ""
    mover = who(match, other(match.position.turn))
    guess = " (unproven)" if unproven else ""
    return f"{mover} took {match.board.cell_name(match.moves[-1])}{guess}."


def ending(match: Match) -> str:
    if match.result is None:
        return "The game was not finished."
    if match.result == "d":
        return f"Cat's game: nobody {'wins' if match.position.result else 'can win any more'}."
    winner = who(match, match.result)
    is_you = match.result == match.person and not match.people[0]
    line = match.position.winning_line_name(match.result)
    return f"{winner} {'win' if is_you else 'wins'} with {line}."


def whose_move(match: Match) -> str:
    if match.computer_to_move:
        return f"{opponent_title(match.opponent.name)} is thinking…"
    prompt = "Your move" if match.person else f"{who(match, match.position.turn)} to move"
    return f"{prompt}{where_to_play(match.position)}."


def how_to_move(match: Match, aim: Aim) -> str:
    """Which keys play; or, among small boards, what the move under the cursor leads to."""
    position = match.position
    if not position.board.regions:
        keys = "1–9" if position.keypads else "/ and a cell's name"
        return f"Press {keys}, or use the arrows and Enter."
    if len(aim.keypads) > 1:
        return "Press a board's digit and then a cell's, or use the arrows and Enter."
    target = position.sends_to(aim.cell)
    if target is None or aim.cell not in position.legal_moves:
        return ""
    rival, place = other(position.turn).upper(), PLACES[target]
    if position.play(aim.cell).claims[target]:
        return f"The {place} cell leads to a closed board, so {rival} may play anywhere."
    return f"The {place} cell sends {rival} to the {place} board."


def hint(board: Rules, cell: int, reason: str, proven: bool) -> str:
    return f"Hint{'' if proven else ' (unproven)'}: {board.cell_name(cell)} {reason}."


def not_being_saved(trouble: DatabaseError) -> str:
    return f"Progress is not being saved: the database {trouble.cause}."
