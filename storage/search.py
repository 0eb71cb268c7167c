"""Which games a search means. The history's typed line and its command's flags both come here.

A field reads a word, and gives a condition for each thing that the word could mean. A game must fit
one meaning of every word. What is typed is only ever compared, and never becomes a part of the SQL.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, or_, select, true

from engine.errors import GameError, NotationError, quoted
from engine.games import PRESETS
from engine.opponents.roster import PLAYERS
from engine.rules.game import BOTH_SIDES
from engine.rules.match import HUMAN
from engine.rules.notation import parse_board
from storage.database import Database, Repository
from storage.days import DATE_PHRASE, Span, spans_meant_by
from storage.history import Filter
from storage.mentions import Mention, People, among, folded, side_meant, starts_a_word
from storage.schema import YEARS, games, players
from storage.totals import boards_named

Condition = ColumnElement[bool]
Side = ColumnElement[str]

LONGEST_SEARCH, MOST_YEARS = 100, 30
WORD = re.compile(rf"level \d\b|as [xo]\b|{DATE_PHRASE}|\S+")
SMALL_WORDS = "a an and against as at game games in my of on the to versus vs with"
SYNONYMS = {
    "won": "wins beat",
    "lost": "loses losses",
    "drawn": "draws drew cat's tied",
    "help": "helped assisted",
    "perfect": "master",
    HUMAN: "friend",
    "classic game": "tic-tac-toe tictactoe tic tac toe noughts crosses",
    "five game": "gomoku renju gobang caro",
    "ultimate game": "super",
}
"""The other words for a result, an opponent or a family of games. Each may be cut short."""


class Meaning(NamedTuple):
    condition: Condition
    is_whole: bool = True
    """Whether the word was typed in full. The flags of `history` accept only such words."""


class Finder(Repository):
    """It turns typed words and flags into filters. It reads the stored names on first use."""

    def __init__(self, database: Database, player: str = "") -> None:
        """Results are seen from the side of `player`, unless a search names someone."""
        super().__init__(database)
        self._player = player

    def typed(self, line: str) -> Filter:
        """Read words in any order. Each may be cut short, and then finds all that it may begin."""
        line = re.sub(r"(?<=ultimate )tic.?tac.?toe", "", folded(line[:LONGEST_SEARCH]))
        words = WORD.findall(re.sub(r"(?<=day)['’]s?", "", line))  # As in "yesterday's loss".
        side, conditions = self._side(self.people.mentioned_in(words, self._is_a_term)), []
        for word in words:
            meanings = [each for read in TYPED for each in read(word, self, side)]
            if not meanings:
                raise NotationError(f"{quoted(word)} is no opponent, player, game, result or date")
            conditions.append(or_(*(each.condition for each in meanings)))
        return Filter(tuple(conditions))

    def named(self, values: Mapping[str, str | None]) -> Filter:
        """Read a whole value for each of these fields."""
        given = {name: value for name, value in values.items() if value is not None}
        seats = (name for name in ("player", "opponent") if name in given)
        side = self._side(Mention(self.people.called(given[n]), n == "opponent") for n in seats)
        conditions = []
        for name, value in given.items():
            text = value if name in ("player", "opponent") else folded(value)
            meanings = [each for each in FIELDS[name].read(text, self, side) if each.is_whole]
            if not meanings:
                raise NotationError(f"{quoted(value)} is no {FIELDS[name].noun}")
            conditions.append(or_(*(each.condition for each in meanings)))
        return Filter(tuple(conditions))

    def _side(self, mentions: Iterable[Mention]) -> Side:
        return side_meant(list(mentions), self.people.you)

    def _is_a_term(self, word: str) -> bool:
        """Return whether a word, taken in full, means something other than a person's name."""
        readers = (_small_word, _board, _computer, _result, _date)
        return any(each.is_whole for read in readers for each in read(word, self, games.c.side))

    @cached_property
    def people(self) -> People:
        with self._database.reading() as connection:
            return People(connection.execute(select(players)), self._player)

    @cached_property
    def pairings(self) -> list[tuple[str, str]]:
        """Each pair of an opponent and a board that occurs in a game."""
        with self._database.reading() as connection:
            rows = connection.execute(select(games.c.opponent, games.c.board).distinct())
            return [(str(opponent), str(board)) for opponent, board in rows]

    @cached_property
    def years(self) -> set[int]:
        """This year, and the latest others in which a game was played."""
        years, before = {datetime.now().astimezone().year}, date(YEARS.stop - 1, 1, 1)
        with self._database.reading() as connection:
            while len(years) < MOST_YEARS and before.year > YEARS.start + 1:
                latest = select(func.max(games.c.started_at))
                found = connection.scalar(latest.where(games.c.started_at < _midnight(before)))
                if not found:
                    break
                before = date(found.astimezone().year, 1, 1)
                years.add(before.year)
        return years


Reader = Callable[[str, Finder, Side], Iterator[Meaning]]
"""A function of a word, the finder, and the side from which each game's result is seen."""


def _fitting(word: str, names: Mapping[str, Sequence[str]]) -> Iterator[tuple[list[str], bool]]:
    """Yield the keys with a name that equals the word, and then those with one that begins so."""
    spellings = {
        key: [*map(folded, own), *(s for name in own for s in SYNONYMS.get(name, "").split())]
        for key, own in names.items()
    }
    whole = [key for key, each in spellings.items() if word in each]
    begun = [key for key, each in spellings.items() if starts_a_word(word, " ".join(each))]
    for keys, is_whole in ((whole, True), (begun, False)):
        if keys:
            yield keys, is_whole


def _one_of(word: str, conditions: Mapping[str, Condition]) -> Iterator[Meaning]:
    for names, is_whole in _fitting(word, {name: [name] for name in conditions}):
        yield Meaning(or_(*(conditions[name] for name in names)), is_whole)


def _small_word(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    if word not in BOTH_SIDES and starts_a_word(word, SMALL_WORDS):
        yield Meaning(true(), word in SMALL_WORDS.split())


def _result(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    result = games.c.result
    conditions = {
        "won": result == side,
        "drawn": result == "d",
        "lost": (result != side) & (result != "d"),
        "unfinished": result.is_(None),
    }
    return _one_of(word, conditions)


def _circumstance(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    yield from _one_of(word, {"help": games.c.assisted, "resigned": games.c.resigned})
    if (mark := word.removeprefix("as ")) in BOTH_SIDES:
        yield Meaning(side == mark)


def _board(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    with suppress(GameError):
        yield Meaning(games.c.board == parse_board(word).name)
    boards = {*PRESETS, *boards_named(board for _, board in finder.pairings)}
    names = {each.name: (each.name, each.title, f"{each.family} game") for each in boards}
    for meant, is_whole in _fitting(word, names):
        yield Meaning(games.c.board.in_(meant), is_whole)


def _player(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    people = finder.people
    for ids, is_whole in ((people.called(word), True), (people.begun_by(word), False)):
        if ids:
            yield Meaning(among(games.c.player, ids) | among(games.c.rival, ids), is_whole)


def _computer(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    word = folded(word)
    opponents = {*PLAYERS, *(name for name, _ in finder.pairings)}
    names = {name: (name, re.sub(r"^level(?=\d$)", "level ", name)) for name in opponents}
    for meant, is_whole in _fitting(word, names):
        yield Meaning(games.c.opponent.in_(meant), is_whole)
    if starts_a_word(word, "computer"):
        yield Meaning(games.c.side.is_not(None), word == "computer")


def _opponent(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    yield from _computer(word, finder, side)
    for each in _player(word, finder, side):
        yield each._replace(condition=each.condition & games.c.rival.is_not(None))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())


def _date(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    for span, is_whole in spans_meant_by(word, finder.years):
        yield Meaning(_from(span) & _up_to(span), is_whole)


def _since(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    return (Meaning(_from(span), is_whole) for span, is_whole in spans_meant_by(word))


def _until(word: str, finder: Finder, side: Side) -> Iterator[Meaning]:
    return (Meaning(_up_to(span), is_whole) for span, is_whole in spans_meant_by(word))


def _from(span: Span) -> Condition:
    return games.c.started_at >= _midnight(span[0])


def _up_to(span: Span) -> Condition:
    return games.c.started_at < _midnight(span[1] + timedelta(1))


TYPED: tuple[Reader, ...] = (_small_word, _board, _player, _computer, _result, _circumstance, _date)


class Field(NamedTuple):
    """A flag of the command `history`."""

    read: Reader
    noun: str
    """What a value must be, for the message about one that is not."""
    placeholder: str
    help: str


A_DATE = "date; write it like 2026-03-25, 2026-03 or today"
FIELDS = {
    "board": Field(
        _board, "board; write it like 3x3, 5x5k4 or ultimate", "BOARD", "only on this board"
    ),
    "player": Field(_player, "player", "NAME", "only this player's games"),
    "opponent": Field(_opponent, "opponent", "NAME", "only against this computer or person"),
    "result": Field(
        _result,
        "result; use won, drawn, lost or unfinished",
        "won|drawn|lost|unfinished",
        "for --player, or else for whoever plays here",
    ),
    "since": Field(_since, A_DATE, "DATE", "from this local day"),
    "until": Field(_until, A_DATE, "DATE", "up to and on this day"),
}
