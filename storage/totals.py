"""The scoreboard and the ladder. Counted from the games, they cannot drift from them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from sys import maxsize
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from engine.opponents.ladder import Outcome, Played, outcome_of
from engine.rules.game import Result, Side
from engine.rules.match import Match
from storage.schema import games, resets


class Score(NamedTuple):
    """A person's wins, the cats, and the wins of the computer or of the second person."""

    first: int
    cat: int
    second: int


class Kind(NamedTuple):
    """What finished games have in common that are counted together. These are their columns."""

    season: int
    player: str
    rival: str
    side: Side | None
    result: Result
    opponent: str
    board: str
    assisted: bool

    @classmethod
    def of(cls, match: Match, result: Result) -> "Kind":
        """For a game that has just ended, which no reset has come after."""
        player, rival, *_ = *match.people, ""
        opponent, board = match.opponent.word, match.board.name
        return cls(maxsize, player, rival, match.person, result, opponent, board, match.assisted)

    @property
    def people(self) -> tuple[str, ...]:
        return (self.player,) if self.side else (self.player, self.rival)

    def outcome_for(self, side: Side) -> Outcome:
        return outcome_of(self.result, side)


KIND = games.c[*Kind._fields]
"""In the order of the totals index, which then needs no sorting."""


class Seasons(dict[str | None, int]):
    """The number of each player's latest reset. Under None, that of the latest for everyone."""

    def first_for(self, name: str | None) -> int:
        return max(self.get(None, 0), self.get(name, 0))

    def counts(self, kind: Kind, name: str | None) -> bool:
        """For this player; or, with None, for at least one of those who played."""
        if name is None:
            return any(self.counts(kind, person) for person in kind.people)
        return name in kind.people and kind.season >= self.first_for(name)


@dataclass(frozen=True)
class Totals:
    seasons: Seasons = field(default_factory=Seasons)
    kinds: Counter[Kind] = field(default_factory=Counter)

    def __bool__(self) -> bool:
        return bool(self.kinds)

    def plus(self, matches: Iterable[Match]) -> "Totals":
        more = Counter(Kind.of(match, match.result) for match in matches if match.result)
        return replace(self, kinds=self.kinds + more) if more else self

    def of(self, name: str | None) -> "Totals":
        """The games that count for one player, or for anyone."""
        kept = {kind: n for kind, n in self.kinds.items() if self.seasons.counts(kind, name)}
        return replace(self, kinds=Counter(kept))

    @property
    def against_computer(self) -> Score:
        return _score((k.outcome_for(k.side), n) for k, n in self.kinds.items() if k.side)

    @property
    def two_player(self) -> Score:
        """X, cat and O."""
        return _score((k.outcome_for("x"), n) for k, n in self.kinds.items() if not k.side)

    def between(self, first: str, second: str, board: str | None = None) -> Score:
        """By person, whichever side each took. Two unnamed people are just X and O."""
        return _score(
            (kind.outcome_for("x" if kind.player == first else "o"), count)
            for kind, count in self.of(first).of(second).kinds.items()
            if kind.people in ((first, second), (second, first)) and board in (None, kind.board)
        )

    def played(self, name: str, board: str) -> Counter[Played]:
        """One player's games against the computer on one board."""
        played: Counter[Played] = Counter()
        for kind, count in self.of(name).kinds.items():
            if kind.side and kind.board == board:
                played[Played(kind.opponent, kind.outcome_for(kind.side), kind.assisted)] += count
        return played

    def against(self, name: str, opponent: str, board: str) -> Score:
        played = self.played(name, board).items()
        return _score((game.outcome, count) for game, count in played if game.opponent == opponent)


def _score(outcomes: Iterable[tuple[Outcome, int]]) -> Score:
    total: Counter[Outcome] = Counter()
    for outcome, count in outcomes:
        total[outcome] += count
    return Score(total["won"], total["cat"], total["lost"])


def load_seasons(connection: Connection) -> Seasons:
    latest = select(resets.c.player, func.max(resets.c.number).label("number")).group_by(
        resets.c.player
    )
    return Seasons((row.player, row.number) for row in connection.execute(latest))


def count_totals(connection: Connection) -> Totals:
    seasons = load_seasons(connection)
    rows = connection.execute(
        select(*KIND, func.count()).where(might_count(seasons)).group_by(*KIND)
    )
    return Totals(seasons, Counter({Kind(*kind): count for *kind, count in rows})).of(None)


def might_count(seasons: Seasons) -> ColumnElement[bool]:
    """Finished since the last reset for everyone. Anything but a number is no season."""
    return games.c.season.between(seasons.first_for(None), maxsize) & games.c.result.is_not(None)
