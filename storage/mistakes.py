"""The mistakes that come back as puzzles."""

from collections import Counter
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, RowMapping, func, select

from engine.puzzles.puzzle import Puzzle
from engine.rules.game import canonical_form
from engine.rules.notation import parse_moves
from storage.database import Repository
from storage.rows import SEATED_GAMES, Game, entry_of
from storage.schema import belongs_to, games, mistakes, players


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
