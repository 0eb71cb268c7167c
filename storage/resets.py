"""Starting the statistics again, and taking that back.

A reset touches no game. It begins a new season, for one player or for everyone, and a player's
earlier seasons no longer count. Below, a name of None stands for everyone.
"""

from datetime import UTC, datetime

from sqlalchemy import delete, func, insert, select, update

from storage.database import Repository
from storage.schema import belongs_to, current_season, games, id_of, resets
from storage.totals import count_totals


class Resets(Repository):
    def add(self, name: str | None = None) -> bool:
        """Reset the statistics, and return whether there was anything to reset.

        Totals that are already zero get no reset, so that an undo always undoes something.
        """
        with self._database.writing() as connection:
            if not count_totals(connection).of(name):
                return False
            player = None if name is None else id_of(name)
            connection.execute(insert(resets).values(at=datetime.now(UTC), player=player))
            return True

    def undo(self, name: str | None = None) -> bool:
        """Take back a player's latest reset, or the latest for everyone. Return False if none."""
        with self._database.writing() as connection:
            latest = connection.scalar(
                select(func.max(resets.c.number)).where(
                    resets.c.player.is_(None) if name is None else belongs_to(resets, name)
                )
            )
            if latest is None:
                return False
            connection.execute(delete(resets).where(resets.c.number == latest))
            for season in games.c["season", "rival_season"]:  # The next reset takes that number.
                too_late = update(games).where(season > current_season)
                connection.execute(too_late.values({season: current_season}))
            return True
