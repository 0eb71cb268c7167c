"""The people who have given a name, and the options that are remembered for each and for all."""

from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Insert,
    delete,
    exists,
    false,
    insert,
    or_,
    select,
    update,
)

from engine.rules.names import is_a_name
from storage.database import Repository
from storage.schema import attempts, belongs_to, games, mistakes, players, resets, settings
from storage.totals import load_seasons

OWN_SETTINGS = ("opponent", "side", "side_with_rival", "board_name", "rival")
"""Each player has their own of these. The others are shared."""


class Setting(NamedTuple):
    name: str
    value: str
    player: str | None = None
    """Whose it is, if it is not shared. None is the player who is remembered."""


class Remembered(dict[tuple[str, str], str]):
    """By player and name."""

    @property
    def player(self) -> str:
        return self.get(("", "player"), "")

    def of(self, player: str) -> dict[str, str]:
        return {
            name: value
            for (owner, name), value in self.items()
            if owner == (player if name in OWN_SETTINGS else "")
        }


class Settings(Repository):
    """Each is saved alone, so that two copies of the program do not undo each other's."""

    def load(self) -> Remembered:
        with self._database.reading() as connection:
            return _remembered(connection)


def save_setting(connection: Connection, setting: Setting) -> None:
    owner = setting.player if setting.name in OWN_SETTINGS else ""
    owner = _remembered(connection).player if owner is None else owner
    connection.execute(
        insert(settings).prefix_with("OR REPLACE"), setting._asdict() | {"player": owner}
    )


def _remembered(connection: Connection) -> Remembered:
    rows = connection.execute(select(settings))
    return Remembered({(player, name): str(value) for player, name, value in rows})


_BETWEEN_PEOPLE = games.c.side.is_(None)


class Players(Repository):
    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return names_in(connection)

    def unnamed_has_played(self) -> bool:
        """Whether anything is theirs alone. A blank seat in someone else's game is not."""
        traces = (
            exists().where(games.c.player == "", games.c.rival == "")
            | exists().where(attempts.c.player == "")
            | exists().where(_own_settings(""))
        )
        with self._database.reading() as connection:
            return bool(connection.scalar(select(traces)))

    def add(self, name: str) -> None:
        with self._database.writing() as connection:
            enrol(connection, name)

    def rename(self, old: str, new: str) -> None:
        """All that was theirs follows. If `new` is another player, the two become one."""
        with self._database.writing() as connection:
            connection.execute(delete(players).where(players.c.folded_name == old.casefold()))
            new = enrol(connection, new)
            if new != old:
                _keep_what_counts(connection, old, new)
                _hand_over_games(connection, old, new)
                for table in (resets, attempts):
                    connection.execute(
                        update(table).where(table.c.player == old).values(player=new)
                    )
                moving = update(settings).where(_own_settings(old)).values(player=new)
                connection.execute(moving.prefix_with("OR IGNORE"))  # Those of `new` stay.
                _forget_settings(connection, old, new)

    def remove(self, name: str) -> None:
        """With all that is theirs alone. The other person keeps a game between two."""
        with self._database.writing() as connection:
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
            connection.execute(delete(players).where(players.c.folded_name == name.casefold()))
            others = {"", *names_in(connection)} - {name}
            is_shared = _BETWEEN_PEOPLE & (games.c.player.in_(others) | games.c.rival.in_(others))
            connection.execute(delete(games).where(belongs_to(games, name), ~is_shared))
            for table in (attempts, mistakes):
                connection.execute(delete(table).where(table.c.player == name))
            _forget_settings(connection, name, "")
            # So that the games which stay do not count for a new player of the same name.
            if connection.scalar(select(exists().where(belongs_to(games, name)))):
                connection.execute(insert(resets).values(at=datetime.now(UTC), player=name))


def _keep_what_counts(connection: Connection, *names: str) -> None:
    """Of two players who become one, the reset of either must not hide the other's games."""
    seasons = load_seasons(connection)
    latest = max(map(seasons.first_for, names))
    for name in names:
        # A game of two stays where it is if the other person's own reset has hidden it.
        hidden = (
            belongs_to(games, each) & (games.c.season < seasons[each])
            for each in seasons.keys() - {None, *names}
        )
        counted = belongs_to(games, name) & games.c.season.between(
            seasons.first_for(name), latest - 1
        )
        connection.execute(
            update(games).where(counted, ~or_(false(), *hidden)).values(season=latest)
        )


def _hand_over_games(connection: Connection, old: str, new: str) -> None:
    """Nobody can play both sides. So of two unnamed people only X takes the name, and where `old`
    played `new`, that seat is left unnamed."""
    seats = games.c.player, games.c.rival
    for parity, (seat, other_seat) in enumerate((seats, seats[::-1])):
        theirs = _BETWEEN_PEOPLE & (seat == old)
        takes_the_name = theirs & (other_seat != new)
        these_moves = mistakes.c.game.in_(select(games.c.number).where(takes_the_name)) & (
            mistakes.c.ply % 2 == parity
        )
        connection.execute(update(mistakes).where(these_moves).values(player=new))
        connection.execute(update(games).where(takes_the_name).values({seat: new}))
        connection.execute(update(games).where(theirs).values({seat: ""}))
    alone = (games.c.player == old) & ~_BETWEEN_PEOPLE
    in_those = mistakes.c.game.in_(select(games.c.number).where(alone))
    connection.execute(update(mistakes).where(in_those).values(player=new))
    connection.execute(update(games).where(alone).values(player=new))


def _own_settings(name: str) -> ColumnElement[bool]:
    return settings.c.name.in_(OWN_SETTINGS) & (settings.c.player == name)


def _forget_settings(connection: Connection, name: str, successor: str) -> None:
    """Theirs are deleted, and those that name them name the successor instead."""
    connection.execute(delete(settings).where(_own_settings(name)))
    chosen = settings.c.name.in_(["player", "rival"] if name else ["player"])
    connection.execute(
        update(settings).where(chosen, settings.c.value == name).values(value=successor)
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
