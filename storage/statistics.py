"""What the statistics show of one game, beside its totals: the latest results, and accuracy."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, func, select

from engine.rules.game import Outcome, Rules, outcome_of
from storage.database import Repository
from storage.schema import belongs_to, games, resets
from storage.totals import Seasons, load_seasons, might_count

LATEST_GAMES = 100


class Form(NamedTuple):
    """Of the games against the computer that have finished since the last reset."""

    latest: tuple[Outcome, ...] = ()
    """Oldest first."""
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
    """Each is for one player or, with None, for everyone."""

    def form(self, name: str | None, board: Rules) -> Form:
        column = games.c
        with self._database.reading() as connection:
            seasons = load_seasons(connection)
            # "+ 0" hides the season from the totals index, so the history's gives the order.
            counted = (
                *(column.season + 0 >= _first_season(seasons, name), belongs_to(games, name)),
                *(column.board == board.name, column.result.is_not(None), column.side.is_not(None)),
            )
            latest = select(column.result, column.side).where(*counted).limit(LATEST_GAMES)
            rows = connection.execute(
                latest.order_by(column.started_at.desc(), column.number.desc())
            )
            outcomes = [outcome_of(*row) for row in rows]
            sums = select(func.total(column.judged), func.total(column.kept))
            sums = sums.add_columns(func.count() - func.count(column.judged))
            figures = connection.execute(sums.where(might_count(seasons), *counted)).one()
        return Form(tuple(outcomes[::-1]), *map(int, figures))

    def last_reset(self, name: str | None) -> Reset | None:
        theirs = resets.c.player.is_(None) | (resets.c.player == name)
        query = select(*resets.c["at", "player"]).where(theirs).order_by(resets.c.number.desc())
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Reset(*row) if row else None


def _first_season(seasons: Seasons, name: str | None) -> int | ColumnElement[int]:
    own = {each: seasons.first_for(each) for each in seasons if each is not None}
    if name is None and own:
        return case(own, value=games.c.player, else_=seasons.first_for(None))
    return seasons.first_for(name)
