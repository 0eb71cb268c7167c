"""The players of this computer, and the options that are remembered for each and for all."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from engine.rules.match import Seat
from engine.rules.names import is_a_name
from storage.database import Repository
from storage.resets import delete_resets
from storage.schema import attempts, belongs_to, games, id_of, mistakes, players, resets, settings
from storage.totals import load_seasons, load_seats

OWN_SETTINGS = ("opponent", "side", "side_with_rival", "board_name", "rival", "start")
"""The settings that each player has their own value for. All others are shared."""
NAMES_A_PLAYER = ("player", "rival")
SHARED = 0


class Setting(NamedTuple):
    name: str
    value: str
    player: str | None = None
    """Whose setting this is, if it is not shared. None means the player who is remembered."""


class Remembered(dict[tuple[str, str], str]):
    """The values of the stored settings, keyed by player and setting name."""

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
    """The settings. Each is saved alone, so two copies of the program do not undo each other's."""

    def load(self) -> Remembered:
        with self._database.reading() as connection:
            return _remembered(connection)


class Players(Repository):
    """The players of this computer. The unnamed player is always one, but has no name to list."""

    def names(self) -> list[str]:
        return [name for name in self.by_id().values() if name]

    def by_id(self) -> dict[int, str]:
        """Return the players' names by id, in alphabetical order."""
        with self._database.reading() as connection:
            return names_in(connection)

    def unnamed_has_played(self) -> bool:
        """Return whether the unnamed player has any game, attempt or setting of their own.

        A blank seat in a named player's game does not count.
        """
        is_named = games.c.rival.in_(select(players.c.id).where(players.c.folded_name != ""))
        traces = (
            exists().where(games.c.player == id_of(""), games.c.rival.is_(None) | ~is_named)
            | exists().where(belongs_to(attempts, ""))
            | exists().where(belongs_to(settings, ""))
        )
        with self._database.reading() as connection:
            return bool(connection.scalar(select(traces)))

    def add(self, name: str) -> None:
        with self._database.writing() as connection:
            enrol(connection, Seat("player", name))

    def rename(self, old: str, new: str) -> None:
        """Rename a player. If `new` is another player's name, the two are merged."""
        with self._database.writing() as connection:
            player = enrol(connection, Seat("player", old))
            namesake = connection.scalar(select(id_of(new)))
            if namesake in (None, player):
                label = {"name": new, "folded_name": new.casefold()}
                connection.execute(update(players).where(players.c.id == player), label)
            else:
                _merge(connection, player, namesake)

    def remove(self, name: str) -> None:
        """Delete a player and all that is theirs alone. In others' games, they stay as a guest."""
        with self._database.writing() as connection:
            player = enrol(connection, Seat("player", name))
            others = select(players.c.id).where(players.c.folded_name != name.casefold())
            is_shared = games.c.rival.is_not(None) & (
                games.c.player.in_(others) | games.c.rival.in_(others)
            )
            connection.execute(delete(games).where(belongs_to(games, name), ~is_shared))
            for table in (attempts, mistakes):
                connection.execute(delete(table).where(table.c.player == player))
            delete_resets(connection, resets.c.player == player)
            _dismiss(connection, player)


def _merge(connection: Connection, leaving: int, staying: int) -> None:
    """Merge one player into another.

    In games between the two, the one who leaves becomes a guest.
    """
    seasons, seats = load_seasons(connection), load_seats(connection)
    reset_boards, column = {board for _, board in seasons if board}, games.c
    for seat, season, other_seat in (
        (column.player, column.season, column.rival),
        (column.rival, column.rival_season, column.player),
    ):
        for board in (*reset_boards, None):  # Neither's reset may hide the other's games.
            firsts = {
                each: seasons.first_for(seats[each].name, board) for each in (leaving, staying)
            }
            there = column.board == board if board else column.board.not_in(reset_boards)
            latest = max(firsts.values())
            for each, first in firsts.items():
                counted = update(games).where(
                    seat == each, there, season.between(first, latest - 1)
                )
                connection.execute(counted.values({season: latest}))
        theirs = update(games).where(seat == leaving, other_seat.is_distinct_from(staying))
        connection.execute(theirs.values({seat: staying}))
    for table in (mistakes, attempts, resets, settings):  # The options of the one who stays hold.
        moving = update(table).where(table.c.player == leaving).values(player=staying)
        connection.execute(moving.prefix_with("OR IGNORE"))
    connection.execute(update(settings).where(_naming(leaving)).values(value=staying))
    _dismiss(connection, leaving)


def _dismiss(connection: Connection, player: int) -> None:
    """Turn a player into a guest, and delete their row unless a game has a seat for them."""
    connection.execute(delete(settings).where((settings.c.player == player) | _naming(player)))
    theirs = players.c.id == player
    has_a_seat = (games.c.player == player) | (games.c.rival == player)
    connection.execute(update(players).where(theirs).values(folded_name=None))
    connection.execute(delete(players).where(theirs, ~exists().where(has_a_seat)))


def _naming(player: int) -> ColumnElement[bool]:
    return settings.c.name.in_(NAMES_A_PLAYER) & (settings.c.value == str(player))


def names_in(connection: Connection) -> dict[int, str]:
    query = select(players.c.id, players.c.name).where(players.c.folded_name.is_not(None))
    rows = connection.execute(query.order_by(players.c.folded_name))
    return {player: name for player, name in rows if is_a_name(name)}


def enrol(connection: Connection, seat: Seat) -> int:
    """Return the id of the person in a seat, adding a row for someone new."""
    folded_name = seat.name.casefold() if seat.kind == "player" else None
    known = select(players.c.id).where(players.c.folded_name.is_not_distinct_from(folded_name))
    if seat.kind == "guest":
        known = known.where(players.c.name == seat.name)
    adding = insert(players).values(name=seat.name, folded_name=folded_name)
    return int(connection.scalar(known) or connection.execute(adding).lastrowid)


def save_setting(connection: Connection, setting: Setting) -> None:
    name, value, player = setting
    owner = SHARED
    if name in OWN_SETTINGS:
        player = _remembered(connection).player if player is None else player
        owner = enrol(connection, Seat("player", player))
    if name in NAMES_A_PLAYER and value:
        value = str(enrol(connection, Seat("player", value)))
    saving = insert(settings).prefix_with("OR REPLACE")
    connection.execute(saving, {"player": owner, "name": name, "value": value})


def _remembered(connection: Connection) -> Remembered:
    names = {str(player): name for player, name in names_in(connection).items()}
    remembered = Remembered()
    for owner, name, value in connection.execute(select(settings)):
        if owner == SHARED or str(owner) in names:
            value = names.get(value, "") if name in NAMES_A_PLAYER else str(value)
            remembered[names.get(str(owner), ""), name] = value
    return remembered
