"""Starting the statistics again, taking that back, and erasing the history.

A reset touches no game. It begins a new season, and only the current season counts.
"""

from datetime import UTC, datetime

from sqlalchemy import delete, func, insert, select, update

from storage.database import Database
from storage.schema import counts_now, current_season, games, resets


class Resets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self) -> bool:
        """False if the scoreboard was at zero already, so that an undo still undoes something."""
        with self._database.writing() as connection:
            if (
                connection.execute(select(games.c.number).where(counts_now).limit(1)).first()
                is None
            ):
                return False
            connection.execute(insert(resets).values(at=datetime.now(UTC)))
            return True

    def undo(self) -> bool:
        """Join the current season to the one before it. False if there was no reset."""
        with self._database.writing() as connection:
            latest = connection.scalar(select(func.max(resets.c.number)))
            if latest is None:
                return False
            this_season = games.c.season == current_season
            connection.execute(update(games).where(this_season).values(season=games.c.season - 1))
            connection.execute(delete(resets).where(resets.c.number == latest))
            return True

    def erase_history(self) -> int:
        """Delete every game for good, and say how many there were. Options stay."""
        with self._database.writing() as connection:
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
            connection.execute(delete(resets))
            return connection.execute(delete(games)).rowcount
