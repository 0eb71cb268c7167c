"""Starting the statistics again, and taking that back.

A reset touches no game. It begins a new season for one player or for everyone, on one board or on
all, and the earlier seasons no longer count there. Below, None stands for everyone, or every board.
"""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from engine.rules.game import Rules
from storage.database import Repository
from storage.schema import belongs_to, current_season, games, id_of, resets
from storage.totals import boards_named, count_totals


class Resets(Repository):
    def add(self, name: str | None = None, board: Rules | None = None) -> bool:
        """Reset the statistics, and return whether there was anything to reset.

        Totals that are already zero get no reset, so that an undo always undoes something.
        """
        with self._database.writing() as connection:
            if not count_totals(connection).of(name).on(board):
                return False
            player = None if name is None else id_of(name)
            adding = insert(resets).values(player=player, board=board and board.name)
            connection.execute(adding.values(at=datetime.now(UTC)))
            return True

    def undo(self, name: str | None = None, board: Rules | None = None) -> bool:
        """Undo the latest reset of exactly this player and board. Return whether there was one."""
        with self._database.writing() as connection:
            latest = connection.scalar(
                select(func.max(resets.c.number)).where(
                    resets.c.player.is_(None) if name is None else belongs_to(resets, name),
                    resets.c.board.is_not_distinct_from(board and board.name),
                )
            )
            if latest is None:
                return False
            delete_resets(connection, resets.c.number == latest)
            return True

    def boards(self) -> list[Rules]:
        """Return the boards that have had a reset of their own."""
        with self._database.reading() as connection:
            return boards_named(connection.scalars(select(resets.c.board).distinct()))


def delete_resets(connection: Connection, which: ColumnElement[bool]) -> None:
    """Delete some resets, and move any games of later seasons into the last one that is left.

    Otherwise the next reset would reuse a season's number, and those games would outlive it.
    """
    connection.execute(delete(resets).where(which))
    for season in games.c["season", "rival_season"]:
        too_late = update(games).where(season > current_season)
        connection.execute(too_late.values({season: current_season}))
