"""A game in words, for the screens, the commands and `--plain` alike."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime

from engine.coach.reasons import Reason
from engine.opponents.levels import LEVELS
from engine.opponents.roster import allows_perfect_play, is_program
from engine.rules.game import PLACES, Rules, Side, other, outcome_of
from engine.rules.match import Match
from engine.rules.names import GUEST, UNNAMED, same_name
from engine.search.chances import FORCED, PROVEN
from engine.wording import where_to_play
from storage.errors import DatabaseError
from storage.rows import Game
from tui.game.aim import Aim

FEW = 5
EVEN_START = "The first marks were given, so that neither side starts ahead."
VERBS = {"won": "beat", "drawn": "drew with", "lost": "lost to"}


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


def day_of(moment: datetime, today: date) -> str:
    """Return a day as people say it: `Today`, `Yesterday`, `25 Dec` or `25 Dec 2025`."""
    day = local(moment).date()
    near = {0: "Today", 1: "Yesterday"}.get((today - day).days)
    return near or local_day(moment).removesuffix(f" {today.year}")


def what_happened(match: Match, player: str) -> str:
    """Sum a game up as `player` would say it, as in `You lost to Level 3` or `Ann beat Bob`."""
    side = match.side_seen_by(player)
    rival = match.seat(other(side))
    subject = match.seat(side).name or (UNNAMED if player else "You")
    opponent = rival.name or "a friend" if rival.is_person else who(match, other(side))
    if not match.result:
        return f"Unfinished, {opponent if subject == 'You' else f'{subject} and {opponent}'}"
    verb = VERBS[outcome_of(match.result, side)]
    return f"{subject} {verb} {opponent}{', with help' if match.assisted else ''}"


def game_row(game: Game, player: str, today: date) -> tuple[str, str, str]:
    """Return a game's row in the list. The search understands every word of it."""
    return day_of(game.started_at, today), game.match.board.title, what_happened(game.match, player)


def last_move(match: Match) -> str:
    if len(match.moves) <= match.opening:
        return ""
    return (
        f"{who(match, other(match.position.turn))} played {match.board.the_cell(match.moves[-1])}."
    )


def ending(match: Match) -> str:
    if match.result is None:
        return "The game was not finished."
    if match.result == "d":
        if match.position.is_dead:
            return "It is a draw: nobody can win now."
        return "It is a draw: a cat's game." if match.position.result else "It is a draw."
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
    if not aim.keypads:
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
    if target in position.regions_in_play:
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
