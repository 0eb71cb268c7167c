"""What is counted from the games, beside the totals: rating, ladder, accuracy and streaks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple, get_args

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Row,
    false,
    func,
    select,
    true,
    type_coerce,
)

from engine.games import kind_of
from engine.opponents.ladder import Ladder, ladder_after
from engine.opponents.rating import Played, Rating, first_rating, ratings_after
from engine.rules.game import Outcome, Rules
from storage.database import Repository
from storage.schema import EPOCH, SECONDS, belongs_to, games, id_of, resets
from storage.totals import load_seasons

LATEST_GAMES = 1000
"""The number of latest games that a rating is worked out from.

Earlier games no longer affect it, so they are only counted.
"""
GAMES_FOR_ACCURACY = 10
"""The number of latest reviewed games that the accuracy is taken over, at any one time."""


class Point(NamedTuple):
    at: datetime
    value: int


def _points(dated: Iterable[tuple[object, int]]) -> list[Point]:
    """Return the points with their milliseconds as times. An invalid time drops its point."""
    points = []
    for ended, value in dated:
        if isinstance(ended, int) and ended // 1000 in SECONDS:
            points.append(Point(EPOCH + timedelta(milliseconds=ended), value))
    return points


class Streaks(NamedTuple):
    """Numbers of wins in a row against the computer."""

    present: int = 0
    best: int = 0


class Career:
    """One player's latest rated games on one board, oldest first, and what follows from them."""

    def __init__(
        self,
        board: Rules,
        played: tuple[Played, ...] = (),
        earlier: Mapping[Played, int] = {},
        ends: Sequence[int] = (),
    ) -> None:
        """`earlier` counts the games before those in `played`, and `ends` says when those ended."""
        self._board, self._played, self._earlier, self._ends = board, played, earlier, ends

    @cached_property
    def ratings(self) -> list[Rating]:
        """The rating before the first game, and after each game."""
        opponents = kind_of(self._board).opponents
        start = first_rating(opponents)._replace(games=sum(self._earlier.values()))
        return ratings_after(opponents, start, self._played)

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

    @property
    def trend(self) -> list[Point]:
        """The rating after each stored game, from when it was no longer provisional."""
        dated = zip(self._ends, self.ratings[1:], strict=False)
        return _points((end, each.points) for end, each in dated if not each.is_provisional)

    @cached_property
    def ladder(self) -> Ladder:
        ladder, ever = (ladder_after(self._board, each) for each in (self._played, self._earlier))
        return ladder._replace(climbed=max(ladder.climbed, ever.climbed))

    def plus(self, more: tuple[Played, ...]) -> "Career":
        return Career(self._board, self._played + more, self._earlier) if more else self


class Reset(NamedTuple):
    at: datetime | None
    player: str | None
    """The player whose statistics were reset, or None if everyone's were."""
    is_of_one_board: bool


class Statistics(Repository):
    """The queries for games since the last reset. None means every player, or every board."""

    def career(self, player: str, board: Rules, rated: Counter[Played]) -> Career:
        """Load a player's career on a board.

        Only the latest games are read. `rated` is the count of all of them, from the totals.
        """
        is_measured = games.c.opponent.in_(kind_of(board).opponents)
        is_rated = games.c.rated.in_(get_args(Outcome)) & is_measured
        rows = self._latest(player, board, is_rated, "opponent", "side", "rated", "opening")
        played = tuple(Played(row.opponent, row.side, row.rated, bool(row.opening)) for row in rows)
        earlier = rated - Counter(played) if len(played) == LATEST_GAMES else {}
        return Career(board, played, earlier, [row.ended for row in rows])

    def accuracy(self, player: str, board: Rules) -> list[Point]:
        """Return the accuracy against the computer, in percent, after each reviewed game."""
        is_judged = (func.typeof(games.c.accuracy) == "integer") & games.c.accuracy.between(0, 100)
        rows, dated = self._latest(player, board, is_judged, "accuracy"), []
        for count, row in enumerate(rows, 1):
            latest = [each.accuracy for each in rows[max(0, count - GAMES_FOR_ACCURACY) : count]]
            dated.append((row.ended, sum(latest) // len(latest)))
        # The first few rest on fewer games and would pass for a trend, so later ones push them out.
        pushed_out = min(max(0, len(dated) - GAMES_FOR_ACCURACY), GAMES_FOR_ACCURACY - 1)
        return _points(dated[pushed_out:])

    def streaks(self, name: str | None, board: Rules | None) -> Streaks:
        column = games.c
        with self._database.reading() as connection:
            query = select(type_coerce(column.result == column.side, Integer).label("is_won"))
            query = query.where(_counted(connection, name, board), column.result.is_not(None))
            in_order = query.order_by(column.ended, column.number).subquery()
            # One string of ones and zeros is fetched several times faster than a row for each game.
            wins = connection.scalar(select(func.group_concat(in_order.c.is_won, "")))
        runs = (wins or "").split("0")
        return Streaks(len(runs[-1]), max(map(len, runs)))

    def last_reset(self, name: str | None, board: Rules | None = None) -> Reset | None:
        """Return the latest reset that covers all of these games."""
        theirs = resets.c.player.is_(None) | (false() if name is None else belongs_to(resets, name))
        there = resets.c.board.is_(None) | (resets.c.board == (board and board.name))
        query = select(resets).where(theirs, there).order_by(resets.c.number.desc())
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Reset(row.at, row.player and name, row.board is not None) if row else None

    def _latest(
        self, player: str, board: Rules, which: ColumnElement[bool], *columns: str
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        """Return the end time and these columns of the latest matching games, oldest first."""
        newest_first = games.c.ended.desc(), games.c.number.desc()
        query = select(*games.c["ended", *columns]).order_by(*newest_first).limit(LATEST_GAMES)
        with self._database.reading() as connection:
            query = query.where(_counted(connection, player, board), which)
            return connection.execute(query).all()[::-1]


def _counted(connection: Connection, name: str | None, board: Rules | None) -> ColumnElement[bool]:
    """Return the condition for these games against the computer, without those before a reset."""

    def within(name: str | None, board_name: str | None) -> ColumnElement[bool]:
        theirs = true() if name is None else games.c.player == id_of(name)
        return theirs & (true() if board_name is None else games.c.board == board_name)

    condition = within(name, board.name if board else None) & games.c.side.is_not(None)
    for scope, first in load_seasons(connection).items():
        if name is None or scope[0] in (name, None):
            condition &= (games.c.season >= first) | ~within(*scope)
    return condition
