"""The results of finished games. Counted from the games, they cannot drift from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from sys import maxsize
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from engine.errors import GameError
from engine.opponents.rating import Played, measured_on
from engine.rules.game import Outcome, Result, Rules, Side, outcome_of
from engine.rules.match import Match
from engine.rules.notation import parse_board
from storage.schema import games, resets


class Score(NamedTuple):
    """As one person sees it."""

    won: int = 0
    drawn: int = 0
    lost: int = 0


class TotalsKey(NamedTuple):
    """The GROUP BY columns of the totals: finished games are counted for each such key."""

    season: int
    player: str
    rival: str
    side: Side | None
    result: Result
    opponent: str
    board: str
    assisted: bool

    @classmethod
    def of(cls, match: Match, result: Result) -> "TotalsKey":
        """For a game that has just ended, which no reset has come after."""
        player, rival, *_ = *match.people, ""
        opponent, board = match.opponent.word, match.board.name
        return cls(maxsize, player, rival, match.person, result, opponent, board, match.assisted)

    @property
    def people(self) -> tuple[str, ...]:
        return (self.player,) if self.side else (self.player, self.rival)

    def outcome_for(self, side: Side) -> Outcome:
        return outcome_of(self.result, side)


KEY_COLUMNS = games.c[*TotalsKey._fields]
"""In the order of the totals index, which then needs no sorting."""


class Seasons(dict[str | None, int]):
    """The number of each player's latest reset. Under None, that of the latest for everyone."""

    def first_for(self, name: str | None) -> int:
        return max(self.get(None, 0), self.get(name, 0))

    def includes(self, key: TotalsKey, name: str | None) -> bool:
        """For this player; or, with None, for at least one of those who played."""
        if name is None:
            return any(self.includes(key, person) for person in key.people)
        return name in key.people and key.season >= self.first_for(name)


@dataclass(frozen=True)
class Totals:
    seasons: Seasons = field(default_factory=Seasons)
    counts: Counter[TotalsKey] = field(default_factory=Counter)

    def __bool__(self) -> bool:
        return bool(self.counts)

    def plus(self, matches: Iterable[Match]) -> "Totals":
        more = Counter(TotalsKey.of(match, match.result) for match in matches if match.result)
        return replace(self, counts=self.counts + more) if more else self

    def of(self, name: str | None) -> "Totals":
        """The games that count for one player, or for anyone."""
        kept = {key: n for key, n in self.counts.items() if self.seasons.includes(key, name)}
        return replace(self, counts=Counter(kept))

    @property
    def against_computer(self) -> Score:
        return _score((key.outcome_for(key.side), n) for key, n in self.counts.items() if key.side)

    @property
    def two_player(self) -> Score:
        """As X sees it."""
        return _score((key.outcome_for("x"), n) for key, n in self.counts.items() if not key.side)

    @property
    def boards(self) -> list[Rules]:
        boards = []
        for name in sorted({str(key.board) for key in self.counts}):
            with suppress(GameError):  # A row whose board cannot be read still has its result.
                boards.append(parse_board(name))
        return boards

    def on(self, board: Rules) -> "Totals":
        kept = {key: count for key, count in self.counts.items() if key.board == board.name}
        return replace(self, counts=Counter(kept))

    def by_computer(self) -> defaultdict[str, Score]:
        return _scores(
            (key.opponent, key.outcome_for(key.side), count)
            for key, count in self.counts.items()
            if key.side
        )

    def by_rival(self, name: str) -> defaultdict[str, Score]:
        """One player's since their reset, on either side. Two unnamed people are X and O."""
        return _scores(
            (key.rival, key.outcome_for("x"), count)
            if key.player == name
            else (key.player, key.outcome_for("o"), count)
            for key, count in self.of(name).counts.items()
            if not key.side
        )

    def rated(self, name: str, board: Rules) -> Counter[Played]:
        rated, opponents = Counter[Played](), measured_on(board).ratings
        for key, count in self.of(name).on(board).counts.items():
            if key.side and key.opponent in opponents and not key.assisted:
                rated[Played(key.opponent, key.side, key.outcome_for(key.side))] += count
        return rated


def _score(outcomes: Iterable[tuple[Outcome, int]]) -> Score:
    total: Counter[Outcome] = Counter()
    for outcome, count in outcomes:
        total[outcome] += count
    return Score(total["won"], total["drawn"], total["lost"])


def _scores(outcomes: Iterable[tuple[str, Outcome, int]]) -> defaultdict[str, Score]:
    """By the name of the opponent."""
    by_name = defaultdict(list)
    for name, outcome, count in outcomes:
        by_name[name].append((outcome, count))
    return defaultdict(Score, {name: _score(each) for name, each in by_name.items()})


def load_seasons(connection: Connection) -> Seasons:
    latest = select(resets.c.player, func.max(resets.c.number)).group_by(resets.c.player)
    return Seasons(connection.execute(latest).all())


def count_totals(connection: Connection) -> Totals:
    seasons = load_seasons(connection)
    rows = connection.execute(
        select(*KEY_COLUMNS, func.count()).where(might_count(seasons)).group_by(*KEY_COLUMNS)
    )
    return Totals(seasons, Counter({TotalsKey(*key): count for *key, count in rows})).of(None)


def might_count(seasons: Seasons) -> ColumnElement[bool]:
    """Finished since the last reset for everyone. Anything but a number is no season."""
    return games.c.season.between(seasons.first_for(None), maxsize) & games.c.result.is_not(None)
