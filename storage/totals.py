"""The totals of results. They are counted from the games themselves, so they cannot drift."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from engine.errors import GameError
from engine.games import kind_of
from engine.opponents.rating import Played
from engine.rules.game import BOTH_SIDES, Outcome, Result, Rules, Side, other, outcome_of
from engine.rules.match import Seat
from engine.rules.notation import parse_board
from storage.rows import Game, is_online
from storage.schema import games, players, resets

NOBODY = Seat("guest")


class Score(NamedTuple):
    """The numbers of games that one person has won, drawn and lost."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    def plus(self, result: Result, side: Side, count: int) -> "Score":
        outcome = outcome_of(result, side)
        return self._replace(**{outcome: getattr(self, outcome) + count})


def sum_of(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


class Rival(NamedTuple):
    """The other person in a game. Online, they are known by their name alone."""

    name: str
    where: Literal["here", "online", "gone"] = "here"

    @classmethod
    def at(cls, seat: Seat, is_online: bool) -> "Rival":
        return cls(seat.name, "online" if is_online else "gone" if seat.kind == "guest" else "here")


class Seasons(dict[tuple[str | None, str | None], int]):
    """The number of the latest reset for each player and board. None stands for all of them."""

    def first_for(self, name: str | None, board: str | None) -> int:
        return max(self.get(key, 0) for key in product((name, None), (board, None)))


class Kind(NamedTuple):
    """A group of games that are counted together, since they agree in all of these fields."""

    x: Seat
    o: Seat
    result: Result | None
    """The result, or None for a game that was forfeited and is not finished."""
    board: str
    rated: Outcome | None
    online: bool
    is_even: bool
    counts_for: tuple[Side, ...]
    """The sides of the players for whom the game counts, since no reset of theirs has hidden it."""

    @classmethod
    def of(cls, game: Game) -> "Kind":
        """Return the kind of a game, assuming that no reset has come after it."""
        match = game.match
        sides = tuple(side for side in BOTH_SIDES if match.seat(side).kind == "player")
        facts = match.result, match.board.name, match.rated, is_online(game.id), bool(match.opening)
        return cls(match.x, match.o, *facts, sides)

    def seat(self, side: Side) -> Seat:
        return self.x if side == "x" else self.o


@dataclass(frozen=True)
class Totals:
    counts: Counter[Kind] = field(default_factory=Counter)

    def __bool__(self) -> bool:
        return bool(self.counts)

    def plus(self, more: Iterable[Game]) -> "Totals":
        kinds = Counter(Kind.of(game) for game in more if game.match.result or game.match.rated)
        return Totals(self.counts + kinds) if kinds else self

    def of(self, name: str | None) -> "Totals":
        """Return the totals of one player, from their side, or with None the totals of everyone."""
        if name is None:
            return self
        player, counts = Seat("player", name), Counter[Kind]()
        for kind, count in self.counts.items():
            side: Side = "x" if kind.x == player else "o"
            if kind.seat(side) == player and side in kind.counts_for:
                counts[kind._replace(counts_for=(side,))] += count
        return Totals(counts)

    def on(self, board: Rules | None) -> "Totals":
        if board is None:
            return self
        return Totals(
            Counter({kind: n for kind, n in self.counts.items() if kind.board == board.name})
        )

    @property
    def players(self) -> set[str]:
        return {kind.seat(side).name for kind in self.counts for side in kind.counts_for}

    @property
    def boards(self) -> list[Rules]:
        return boards_named(kind.board for kind in self.counts)

    @property
    def against_computer(self) -> Score:
        return sum_of(self.by_computer().values())

    def as_side(self, side: Side) -> Score:
        """Return the score against the computer in the games in which the person had this side."""
        counts = {kind: count for kind, count in self.counts.items() if kind.seat(side).is_person}
        return Totals(Counter(counts)).against_computer

    @property
    def two_player(self) -> Score:
        """The score of the games between two people, from X's side."""
        score = Score()
        for kind, count in self.counts.items():
            if kind.result and kind.x.is_person and kind.o.is_person:
                score = score.plus(kind.result, "x", count)
        return score

    def by_computer(self) -> defaultdict[str, Score]:
        scores = defaultdict[str, Score](Score)
        for kind, side, opponent, count in self._seen_by_each():
            if kind.result and not opponent.is_person:
                scores[opponent.name] = scores[opponent.name].plus(kind.result, side, count)
        return scores

    def by_rival(self) -> defaultdict[Rival, Score]:
        """Return the score against each other person. Call this on one player's totals."""
        scores = defaultdict[Rival, Score](Score)
        for kind, side, opponent, count in self._seen_by_each():
            if kind.result and opponent.is_person:
                rival = Rival.at(opponent, kind.online)
                scores[rival] = scores[rival].plus(kind.result, side, count)
        return scores

    def rated(self, board: Rules) -> Counter[Played]:
        """Count the rated games on a board. Call this on one player's totals."""
        rated, opponents = Counter[Played](), kind_of(board).opponents
        for kind, side, opponent, count in self.on(board)._seen_by_each():
            if kind.rated and opponent.name in opponents:
                rated[Played(opponent.name, side, kind.rated, kind.is_even)] += count
        return rated

    def _seen_by_each(self) -> Iterator[tuple[Kind, Side, Seat, int]]:
        for kind, count in self.counts.items():
            for side in kind.counts_for:
                yield kind, side, kind.seat(other(side)), count


def boards_named(names: Iterable[object]) -> list[Rules]:
    """Return the boards with these stored names, leaving out any that cannot be read."""
    boards = []
    for name in sorted({*map(str, names)}):
        with suppress(GameError):
            boards.append(parse_board(name))
    return sorted(boards, key=lambda board: board.size)


def load_seats(connection: Connection) -> dict[int, Seat]:
    rows = connection.execute(select(players))
    return {
        row.id: Seat("guest" if row.folded_name is None else "player", str(row.name))
        for row in rows
    }


def load_seasons(connection: Connection) -> Seasons:
    is_current = resets.c.player.is_(None) | players.c.folded_name.is_not(None)
    latest = select(players.c.name, resets.c.board, func.max(resets.c.number)).where(is_current)
    latest = latest.outerjoin_from(resets, players, resets.c.player == players.c.id)
    rows = connection.execute(latest.group_by(resets.c.player, resets.c.board))
    return Seasons({(name, board): number for name, board, number in rows})


def count_totals(connection: Connection) -> Totals:
    seasons, seats, counts = load_seasons(connection), load_seats(connection), Counter[Kind]()
    # In the order of the totals index, which then needs no sorting.
    alike = games.c["season", "rival_season", "player", "rival", "opponent", "side"]
    facts = games.c["result", "board", "rated", "online", "opening"]
    has_ended = games.c.result.is_not(None) | games.c.rated.is_not(None)
    query = select(*alike, *facts, func.count()).where(has_ended).group_by(*alike, *facts)
    for *group, result, board, rated, online, opening, count in connection.execute(query):
        season, rival_season, player, rival, opponent, side = group
        second = Seat("computer", opponent) if side else seats.get(rival, NOBODY)
        people = [(seats.get(player, NOBODY), season), (second, rival_season)]
        people = people[::-1] if side == "o" else people
        counts_for = tuple(
            side
            for side, (seat, season) in zip(BOTH_SIDES, people, strict=True)
            if seat.kind == "player"
            and isinstance(season, int)
            and season >= seasons.first_for(seat.name, board)
        )
        if counts_for:
            (x, _), (o, _) = people
            counts[Kind(x, o, result, board, rated, online, bool(opening), counts_for)] += count
    return Totals(counts)
