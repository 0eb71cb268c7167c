"""Attempts at puzzles and lessons. They count in no total."""

from contextlib import suppress
from datetime import date, datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from engine.rules.match import Seat
from storage.database import Repository
from storage.players import enrol
from storage.schema import attempts, belongs_to, players

Source = Literal["mine", "fresh", "daily", "lesson"]


class Attempt(NamedTuple):
    at: datetime
    day: date
    source: Source
    key: str
    """What tells this puzzle from the others of its source.

    For a mistake, it is the position's canonical form. For a fresh puzzle, it is the grade and the
    board, or the idea. For a daily puzzle, it is the date, with the board if that is 3×3. For a
    lesson, it is the lesson and the step.
    """
    solved: bool
    first_try: bool
    player: str
    shown: bool = False
    """Whether the player asked for the answer."""


class Attempts(Repository):
    def of(self, player: str | None) -> list[Attempt]:
        """Return the attempts of one player, or of everyone, in the order they were made."""
        theirs = belongs_to(attempts, player)
        fields = (
            players.c.name if name == "player" else attempts.c[name] for name in Attempt._fields
        )
        query = (
            select(*fields)
            .where(theirs, players.c.id == attempts.c.player)
            .order_by(attempts.c.number)
        )
        found = []
        with self._database.reading() as connection:
            for at, day, *rest in connection.execute(query):
                with suppress(ValueError, TypeError):
                    found += [Attempt(at, date.fromisoformat(day), *rest)] if at else []
        return found


def save_attempt(connection: Connection, attempt: Attempt) -> None:
    """Store an attempt. It is saved at its first slip, and again once it is solved or given up."""
    player = enrol(connection, Seat("player", attempt.player))
    values = attempt._asdict() | {"player": player, "day": attempt.day.isoformat()}
    same = [attempts.c[name] == values[name] for name in ("player", "at", "source", "key")]
    begun = select(func.max(attempts.c.number)).where(~attempts.c.solved, *same).scalar_subquery()
    ending = update(attempts).where(attempts.c.number == begun)
    is_continued = attempt.shown or (attempt.solved and not attempt.first_try)
    if not (is_continued and connection.execute(ending, values).rowcount):
        connection.execute(insert(attempts), values)
