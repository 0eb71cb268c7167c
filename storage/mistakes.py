"""The index of the mistakes that come back as puzzles."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from engine.rules.game import Rules
from storage.database import Repository
from storage.rows import SEATED_GAMES, Game, entry_of
from storage.schema import belongs_to, games, mistakes, players

LATEST_REPEATS = 3


class Pattern(NamedTuple):
    """One mistake, with all its mirror images and repeats."""

    shape: str
    """The canonical form of its position."""
    last_made: datetime
    times: int
    cause: str

    @property
    def board_name(self) -> str:
        return str(self.shape).partition(" ")[0]


class Mistakes(Repository):
    def makers(self) -> list[str]:
        """Return the names of the players who have any mistakes."""
        theirs = players.c.id.in_(select(mistakes.c.player)) & players.c.folded_name.is_not(None)
        with self._database.reading() as connection:
            return list(connection.scalars(select(players.c.name).where(theirs)))

    def patterns(self, player: str | None, board: Rules | None = None) -> list[Pattern]:
        """Return a player's mistakes, with the one that was made last first."""
        column = mistakes.c
        query = select(column.shape, func.max(column.made_at), func.count(), column.kind)
        query = query.where(belongs_to(mistakes, player)).group_by(column.player, column.shape)
        if board:
            query = query.where(column.shape.between(f"{board.name} ", f"{board.name}!"))
        with self._database.reading() as connection:
            patterns = [Pattern(*row) for row in connection.execute(query) if row[1]]
        return sorted(patterns, key=lambda pattern: pattern.last_made, reverse=True)

    def places(self, player: str | None, shape: str) -> list[tuple[Game, int]]:
        """Return the latest games in which a mistake was made, each with the mistake's ply."""
        column = mistakes.c
        query = SEATED_GAMES.add_columns(column.ply)
        query = query.join_from(games, mistakes, column.game == games.c.number)
        query = query.where(belongs_to(mistakes, player), column.shape == shape)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(column.made_at.desc()).limit(LATEST_REPEATS))
            found = [(entry_of(row), row["ply"]) for row in rows.mappings()]
        return [(game, ply) for game, ply in found if isinstance(game, Game)]
