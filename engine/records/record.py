"""One game as a file records it, and its conversion to a match under our rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from engine.errors import NotationError, quoted
from engine.rules.game import Result, Rules, State, other, union
from engine.rules.in_a_row import Board
from engine.rules.match import PERSON, Match
from engine.wording import counted

FIVE = 5
FIVE_IN_A_ROW = Board(15, 15, FIVE)
COMMENTS_LEFT_OUT = "Its comments and side lines are left out."
PASS_LEFT_OUT = "The pass at its end is left out."
Part = TypeVar("Part")


class Record(NamedTuple):
    board: Rules
    moves: Sequence[int]
    result: Result | None = None
    """The result that the record states, which its moves may or may not bear out."""
    notes: Sequence[str] = ()
    """A sentence for each thing that was left out or guessed."""

    def with_notes(self, *notes: str) -> "Record":
        return self._replace(notes=[*self.notes, *filter(None, notes)])


def pick(games: Sequence[Part], number: int) -> tuple[Part, str]:
    """Return the game with this number, from 1, and a note if there are others."""
    if not games:
        raise NotationError("it has no moves")
    if not 1 <= number <= len(games):
        raise NotationError(f"it holds {counted(len(games), 'game')}, so it has no game {number}")
    note = f"This is game {number:,} of {len(games):,}, and --game picks another."
    return games[number - 1], note if len(games) > 1 else ""


def note_on_rules(name: str) -> str:
    """Return a note on the rules that a record names, unless they are ours."""
    if not name or re.match(r"free.?style", name, re.IGNORECASE):
        return ""
    return f"Its rules are {quoted(name, 30)}, but it is judged by ours, where five or more win."


def match_of(record: Record) -> tuple[Match, str]:
    """Return the record's game with its note, or raise a GameError if a move is illegal."""
    if not record.moves:
        raise NotationError("it has no moves")
    match, note = _as_played(record)
    if record.result and not match.result:
        match = match.resign(other(record.result)) if record.result != "d" else _drawn(match)
    elif record.result and record.result != match.result:
        stated = "a draw" if record.result == "d" else f"a win for {record.result.upper()}"
        note = f"The record calls it {stated}, but its moves do not bear that out."
    return match, " ".join(dict.fromkeys(filter(None, (*record.notes, note))))


def _as_played(record: Record) -> tuple[Match, str]:
    """Play the moves up to the end of the game by our rules, with a note if that cuts any off."""
    position, count = record.board.start, 0
    for cell in record.moves:
        if position.result:
            break
        count += 1
        if cell not in position.legal_moves:
            break  # `Match.start` says why.
        position = position.play(cell)
    match = Match.start(record.board, PERSON, PERSON, record.moves[:count])
    if not match.winner:
        return match if record.result else match.drawn_if_dead(), _after_the_end(record, count)
    has_other_rules = count < len(record.moves) or _is_overline(match.position)
    if has_other_rules and record.result not in (None, match.winner):
        return match.rewound(count - 1), (
            f"By our rules {match.winner.upper()} wins at move {count}, but not by the record's. "
            "It is reviewed up to the move before, with the record's result."
        )
    return match, _after_the_end(record, count)


def _after_the_end(record: Record, count: int) -> str:
    if count == len(record.moves):
        return ""
    rest = counted(len(record.moves) - count, "more move")
    return f"By our rules it ends at move {count}, so the review leaves out {rest}."


def _is_overline(position: State) -> bool:
    """Return whether the game was won by a line that is too long, which some rules forbid."""
    lines = position.completed_lines(other(position.turn))
    return len(lines) > 1 and union(lines).bit_count() == position.board.k + len(lines) - 1


def _drawn(match: Match) -> Match:
    return replace(match, result="d")
