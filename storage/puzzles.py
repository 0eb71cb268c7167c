"""The mistakes that come back as puzzles, and the attempts at any. A puzzle counts in no total."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, RowMapping, func, insert, select, update

from engine.puzzles.puzzle import Puzzle
from engine.rules.game import canonical_form
from engine.rules.match import Seat
from engine.rules.notation import parse_moves
from storage.database import Repository
from storage.players import enrol
from storage.rows import SEATED_GAMES, Game, entry_of
from storage.schema import attempts, belongs_to, games, mistakes, players


class Pattern(NamedTuple):
    """One mistake, with all its mirror images and repeats."""

    shape: str
    last_made: datetime
    times: int
    idea: str


class Mistakes(Repository):
    def of_game(self, game: Game) -> list[tuple[str, Puzzle]]:
        """Each with its shape, the last first."""
        return self._puzzles(games.c.id == game.id)

    def makers(self) -> list[str]:
        """The players who have any."""
        with self._database.reading() as connection:
            theirs = players.c.id.in_(select(mistakes.c.player)) & players.c.folded_name.is_not(
                None
            )
            return list(connection.scalars(select(players.c.name).where(theirs)))

    def patterns(self, player: str | None) -> list[Pattern]:
        """The one that was made last comes first."""
        column = mistakes.c
        query = select(column.shape, func.max(column.made_at), func.count(), column.kind)
        with self._database.reading() as connection:
            rows = connection.execute(
                query.where(belongs_to(mistakes, player)).group_by(column.player, column.shape)
            )
            patterns = [Pattern(*row) for row in rows if row[1]]
        return sorted(patterns, key=lambda pattern: pattern.last_made, reverse=True)

    def puzzle(self, player: str | None, shape: str) -> Puzzle | None:
        found = self._puzzles(belongs_to(mistakes, player) & (mistakes.c.shape == shape), 3)
        return found[0][1] if found else None

    def _puzzles(
        self, which: ColumnElement[bool], most: int | None = None
    ) -> list[tuple[str, Puzzle]]:
        column = mistakes.c
        query = SEATED_GAMES.add_columns(*column["ply", "shape", "goal", "within", "solutions"])
        query = query.join_from(games, mistakes, column.game == games.c.number).where(which)
        with self._database.reading() as connection:
            rows = connection.execute(
                query.order_by(column.made_at.desc(), column.ply.desc()).limit(most)
            )
            return [
                (row["shape"], puzzle) for row in rows.mappings() if (puzzle := _puzzle_of(row))
            ]


def commonest_ideas(patterns: list[Pattern]) -> dict[str, str]:
    """The name of the one that was missed most often, by the name of each board."""
    times: Counter[tuple[str, str]] = Counter()
    for pattern in patterns:
        if pattern.idea:
            times[pattern.shape.partition(" ")[0], pattern.idea] += pattern.times
    return dict(pair for pair, _ in reversed(times.most_common()))


def _puzzle_of(row: RowMapping) -> Puzzle | None:
    """None if the game was changed behind our back, so that the mistake is no longer in it."""
    game = entry_of(row)
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        if (
            isinstance(game, Game)
            and canonical_form(game.match.positions[row["ply"]]) == row["shape"]
        ):
            board, moves = game.match.board, game.match.moves[: row["ply"]]
            solutions = tuple(parse_moves(board, row["solutions"]))
            return Puzzle(board, moves, row["goal"], int(row["within"]), solutions)
    return None


Source = Literal["mine", "fresh", "daily", "lesson"]


class Attempt(NamedTuple):
    at: datetime
    day: date
    source: Source
    key: str
    """The mistake's shape, the grade, the date and any board, or the lesson and the step."""
    solved: bool
    first_try: bool
    player: str
    shown: bool = False
    """The player asked for the answer."""


class Attempts(Repository):
    def of(self, player: str | None) -> list[Attempt]:
        """In the order in which they were made."""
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
    """An attempt is stored at its first slip, and again once it is solved or given up."""
    player = enrol(connection, Seat("player", attempt.player))
    values = attempt._asdict() | {"player": player, "day": attempt.day.isoformat()}
    same = [attempts.c[name] == values[name] for name in ("player", "at", "source", "key")]
    begun = select(func.max(attempts.c.number)).where(~attempts.c.solved, *same).scalar_subquery()
    ending = update(attempts).where(attempts.c.number == begun)
    is_continued = attempt.shown or (attempt.solved and not attempt.first_try)
    if not (is_continued and connection.execute(ending, values).rowcount):
        connection.execute(insert(attempts), values)
