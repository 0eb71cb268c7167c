"""The scoreboard. It is counted from the games each time, so it cannot drift from them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import func, select

from engine.rules.game import Result, Side
from engine.rules.match import Match
from storage.database import Database
from storage.schema import counts_now, games


class Score(NamedTuple):
    """You, cat and computer; or, between two people, X, cat and O."""

    first: int
    cat: int
    second: int


class Totals(Counter[tuple[Side | None, Result]]):
    """Finished games by the person's side (None between two people) and result."""

    def count_in(self, matches: Iterable[Match]) -> None:
        self.update((match.person, match.result) for match in matches if match.result)

    @property
    def against_computer(self) -> Score:
        return Score(
            self["x", "x"] + self["o", "o"],
            self["x", "d"] + self["o", "d"],
            self["x", "o"] + self["o", "x"],
        )

    @property
    def two_player(self) -> Score:
        return Score(self[None, "x"], self[None, "d"], self[None, "o"])


def load_totals(database: Database) -> Totals:
    kind = (games.c.side, games.c.result)
    with database.reading() as connection:
        rows = connection.execute(select(*kind, func.count()).where(counts_now).group_by(*kind))
        return Totals({(side, result): count for side, result, count in rows})
