"""A game in words, for the screens, the commands and `--plain` alike."""

from contextlib import suppress
from datetime import datetime

from engine.rules.board import STANDARD, Board
from engine.rules.match import Match
from engine.rules.notation import cell_name, line_name
from engine.rules.position import Side, other
from storage.errors import DatabaseError


def sentence(clause: object) -> str:
    """A clause, such as an error's, as a sentence. A coordinate keeps its small letter."""
    text = str(clause)
    return f"{text if text[1:2].isdigit() else text[:1].upper() + text[1:]}."


def board_title(board: Board) -> str:
    size = f"{board.cols}×{board.rows}"
    return size if board == STANDARD else f"{size}, {board.k} in a row"


def local_time(moment: datetime) -> str:
    with suppress(OSError):  # Windows has no local time for the first hours of 1970.
        moment = moment.astimezone()
    return f"{moment:%Y-%m-%d %H:%M}"


def who(match: Match, side: Side) -> str:
    """`You`, `Perfect`, or between two people `X`."""
    if match.person is None:
        return side.upper()
    return "You" if match.seat(side).is_person else match.opponent.name.capitalize()


def seating(match: Match) -> str:
    if match.person is None:
        return "two players"
    return f"you are {match.person.upper()} against {match.opponent.name.capitalize()}"


def outcome(match: Match) -> str:
    """`won`, `lost`, `cat`, `unfinished`, or between two people `X won`."""
    if match.result is None:
        return "unfinished"
    if match.result == "d":
        return "cat"
    if match.person is None:
        return f"{match.result.upper()} won"
    return "won" if match.result == match.person else "lost"


def last_move(match: Match, unproven: bool = False) -> str:
    if not match.moves:
        return ""
    mover = who(match, other(match.position.turn))
    guess = " (unproven)" if unproven else ""
    return f"{mover} took {cell_name(match.board, match.moves[-1])}{guess}."


def ending(match: Match) -> str:
    if match.result is None:
        return "The game was not finished."
    if match.result == "d":
        return f"Cat's game: nobody {'wins' if match.position.result else 'can win any more'}."
    winner = who(match, match.result)
    line = line_name(match.board, match.position.completed_lines(match.result)[0])
    return f"{winner} {'win' if winner == 'You' else 'wins'} with {line}."


def whose_move(match: Match) -> str:
    if match.computer_to_move:
        return f"{match.opponent.name.capitalize()} is thinking…"
    return "Your move." if match.person else f"{match.position.turn.upper()} to move."


def hint(board: Board, cell: int, reason: str, proven: bool) -> str:
    return f"Hint{'' if proven else ' (unproven)'}: {cell_name(board, cell)} {reason}."


def not_being_saved(trouble: DatabaseError) -> str:
    return f"Games are not being saved: the database {trouble.cause}."
