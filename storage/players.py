"""The people who have given a name. The unnamed player is always there, and is not listed."""

from sqlalchemy import Connection, Insert, delete, insert, select, update

from engine.errors import RuleError, quoted
from engine.rules.seat import is_a_name
from storage.database import Repository
from storage.schema import attempts, games, mistakes, players, resets, settings


class Players(Repository):
    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return names_in(connection)

    def add(self, name: str) -> None:
        with self._database.writing() as connection:
            enrol(connection, name)

    def rename(self, old: str, new: str) -> None:
        """All that was theirs follows. If `old` is blank, the unnamed player takes a name."""
        with self._database.writing() as connection:
            connection.execute(delete(players).where(players.c.folded_name == old.casefold()))
            if not connection.execute(_adding(new)).rowcount:
                raise RuleError(f"there is already a player called {quoted(new)}")
            # Of two unnamed people, only X takes the name.
            as_o = games.c.side.is_(None) & (games.c.rival == old) & (games.c.player != old)
            connection.execute(update(games).where(as_o).values(rival=new))
            still_unnamed = select(games.c.number).where(
                games.c.side.is_(None), games.c.rival == old
            )
            stays = mistakes.c.game.in_(still_unnamed) & (mistakes.c.ply % 2 == 1)
            connection.execute(
                update(mistakes).where(mistakes.c.player == old, ~stays).values(player=new)
            )
            for table in (games, resets, attempts):
                connection.execute(update(table).where(table.c.player == old).values(player=new))
            chosen = settings.c.name.in_(["player", "rival"] if old else ["player"])
            connection.execute(
                update(settings).where(chosen, settings.c.value == old).values(value=new)
            )


def names_in(connection: Connection) -> list[str]:
    names = connection.scalars(select(players.c.name).order_by(players.c.folded_name))
    return [name for name in names if is_a_name(name)]


def enrol(connection: Connection, name: str) -> str:
    """The name as it was first spelled. A new one joins the list."""
    if not name or connection.execute(_adding(name)).rowcount:
        return name
    known = select(players.c.name).where(players.c.folded_name == name.casefold())
    return str(connection.scalar(known))


def _adding(name: str) -> Insert:
    return insert(players).values(folded_name=name.casefold(), name=name).prefix_with("OR IGNORE")
