"""What is counted from one board's games, beside the totals: the rating, the ladder, accuracy."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, func, select

from engine.opponents.ladder import Ladder, ladder_after
from engine.opponents.rating import Played, Rating, first_rating, measured_on, ratings_after
from engine.rules.game import Result, Rules, Side, outcome_of
from storage.database import Repository
from storage.schema import belongs_to, games, resets
from storage.totals import Seasons, load_seasons, might_count

LATEST_GAMES = 1000
"""The games before these have long been forgotten by a rating, so they are only counted."""


class Career:
    """One player's latest rated games on one board, oldest first, and what follows from them."""

    def __init__(
        self, board: Rules, played: tuple[Played, ...] = (), earlier: Mapping[Played, int] = {}
    ) -> None:
        """`earlier` counts the games that came before those."""
        self._board, self._played, self._earlier = board, played, earlier

    @cached_property
    def ratings(self) -> list[Rating]:
        """Before the first of the games, and after each."""
        start = first_rating(self._board)._replace(games=sum(self._earlier.values()))
        return ratings_after(self._board, start, self._played)

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

    @cached_property
    def ladder(self) -> Ladder:
        ladder, ever = (ladder_after(self._board, each) for each in (self._played, self._earlier))
        return ladder._replace(climbed=max(ladder.climbed, ever.climbed))

    def plus(self, more: tuple[Played, ...]) -> "Career":
        return Career(self._board, self._played + more, self._earlier) if more else self


class Accuracy(NamedTuple):
    """Of the games against the computer that have finished since the last reset."""

    judged: int = 0
    kept: int = 0
    """Of the moves that were judged, those that kept the outcome."""
    unjudged: int = 0
    """Games."""


class Reset(NamedTuple):
    at: datetime | None
    player: str | None
    """None if it was everyone's."""


class Statistics(Repository):
    """A name of None stands for everyone."""

    def career(self, player: str, board: Rules) -> Career:
        column = games.c
        with self._database.reading() as connection:
            rated = (
                *(column.player == player, column.board == board.name, ~column.assisted),
                *(column.side.is_not(None), column.result.is_not(None)),
                column.opponent.in_(measured_on(board).ratings),
                # "+ 0" hides the season from the totals index, so the history's gives the order.
                column.season + 0 >= load_seasons(connection).first_for(player),
            )
            facts = column["opponent", "side", "result"]
            latest = select(*facts).where(*rated).limit(LATEST_GAMES)
            latest = latest.order_by(column.started_at.desc(), column.number.desc())
            played = tuple(starmap(_played, connection.execute(latest)))[::-1]
            if len(played) < LATEST_GAMES:
                return Career(board, played)
            kinds = connection.execute(select(*facts, func.count()).where(*rated).group_by(*facts))
            ever = Counter({_played(*kind): count for *kind, count in kinds})
        return Career(board, played, ever - Counter(played))

    def accuracy(self, name: str | None, board: Rules) -> Accuracy:
        column = games.c
        waiting = func.count() - func.count(column.judged)
        query = select(func.total(column.judged), func.total(column.kept), waiting)
        query = query.where(
            column.board == board.name, column.side.is_not(None), belongs_to(games, name)
        )
        with self._database.reading() as connection:
            seasons = load_seasons(connection)
            counted = might_count(seasons), column.season >= _first_season(seasons, name)
            return Accuracy(*map(int, connection.execute(query.where(*counted)).one()))

    def last_reset(self, name: str | None) -> Reset | None:
        theirs = resets.c.player.is_(None) | (resets.c.player == name)
        query = select(*resets.c["at", "player"]).where(theirs).order_by(resets.c.number.desc())
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Reset(*row) if row else None


def _first_season(seasons: Seasons, name: str | None) -> int | ColumnElement[int]:
    own = {each: seasons.first_for(each) for each in seasons if name is None and each is not None}
    first = seasons.first_for(name)
    return case(own, value=games.c.player, else_=first) if own else first


def _played(opponent: str, side: Side, result: Result) -> Played:
    return Played(opponent, side, outcome_of(result, side))
