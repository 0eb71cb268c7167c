"""What is counted from one board's games, beside the totals: the rating, the ladder, accuracy."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from itertools import starmap
from typing import NamedTuple, get_args

from sqlalchemy import false, func, select

from engine.games import kind_of
from engine.opponents.ladder import Ladder, ladder_after
from engine.opponents.rating import Played, Rating, first_rating, ratings_after
from engine.review.comments import Accuracy
from engine.rules.game import Outcome, Rules
from storage.database import Repository
from storage.schema import belongs_to, games, id_of, resets
from storage.totals import NOBODY, load_seasons, load_seats

LATEST_GAMES = 1000
"""The number of latest games that a rating is worked out from.

Earlier games no longer affect it, so they are only counted.
"""


class Career:
    """One player's latest rated games on one board, oldest first, and what follows from them."""

    def __init__(
        self, board: Rules, played: tuple[Played, ...] = (), earlier: Mapping[Played, int] = {}
    ) -> None:
        """`earlier` counts the games that came before those in `played`."""
        self._board, self._played, self._earlier = board, played, earlier

    @cached_property
    def ratings(self) -> list[Rating]:
        """The rating before the first game, and after each game."""
        opponents = kind_of(self._board).opponents
        start = first_rating(opponents)._replace(games=sum(self._earlier.values()))
        return ratings_after(opponents, start, self._played)

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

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


class Statistics(Repository):
    """The queries for careers, accuracy and resets. A name of None stands for everyone."""

    def career(self, player: str, board: Rules, rated: Counter[Played]) -> Career:
        """Load a player's career on a board.

        Only the latest games are read. `rated` is the count of all of them, from the totals.
        """
        column = games.c
        with self._database.reading() as connection:
            latest = select(*column["opponent", "side", "rated"]).where(
                *(column.player == id_of(player), column.board == board.name),
                *(
                    column.rated.in_(get_args(Outcome)),
                    column.opponent.in_(kind_of(board).opponents),
                ),
                column.season >= load_seasons(connection).first_for(player),
            )
            latest = latest.order_by(column.ended.desc(), column.number.desc()).limit(LATEST_GAMES)
            played = tuple(starmap(Played, connection.execute(latest)))[::-1]
        return Career(board, played, rated - Counter(played) if len(played) == LATEST_GAMES else {})

    def accuracy(self, name: str | None, board: Rules) -> Accuracy:
        """Return the accuracy against the computer in fully reviewed games since the last reset."""
        column = games.c
        query = select(
            column.season, column.player, func.total(column.judged), func.total(column.kept)
        )
        query = query.where(
            column.board == board.name, column.side.is_not(None), belongs_to(games, name)
        )
        with self._database.reading() as connection:
            seasons, seats = load_seasons(connection), load_seats(connection)
            rows = connection.execute(query.group_by(*column["season", "rival_season", "player"]))
            counted = [
                map(int, sums)
                for season, player, *sums in rows
                if isinstance(season, int)
                and season >= seasons.first_for(seats.get(player, NOBODY).name)
            ]
        return Accuracy(*map(sum, zip(*counted, strict=True)))

    def last_reset(self, name: str | None) -> Reset | None:
        theirs = resets.c.player.is_(None) | (false() if name is None else belongs_to(resets, name))
        query = select(resets.c.at, resets.c.player).where(theirs).order_by(resets.c.number.desc())
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Reset(row.at, row.player and name) if row else None
