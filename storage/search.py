"""Which games a search means. The history's typed line and its command's flags both come here.

A field reads a word, and gives a condition for each thing that the word could mean. A game must fit
one meaning of every word. What is typed is only ever compared, and never becomes a part of the SQL.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, false, func, or_, select, true

from engine.errors import GameError, NotationError, quoted
from engine.games import PRESETS
from engine.opponents.roster import PLAYERS
from engine.rules.game import BOTH_SIDES
from engine.rules.match import HUMAN
from engine.rules.names import UNNAMED
from engine.rules.notation import parse_board
from storage.database import Repository
from storage.days import DAY_AND_MONTH, Span, spans_meant_by
from storage.schema import YEARS, games, players

Condition = ColumnElement[bool]
Ids = tuple[int, ...]

LONGEST_SEARCH, MOST_YEARS = 100, 30
WORD = re.compile(rf"level \d\b|as [xo]\b|{DAY_AND_MONTH}|[^\s,]+")
SYNONYMS = {
    "won": "win wins",
    "lost": "loss losses",
    "drawn": "draws cat",
    "perfect": "master",
    HUMAN: "friend",
}


class Meaning(NamedTuple):
    condition: Condition
    is_whole: bool = True
    """False if the word is only the start of a name."""
    people: Ids = ()
    """The people who are meant, if any. A player and a guest may have the same name."""


class Filter(NamedTuple):
    conditions: tuple[Condition, ...] = ()
    player: str | None = None
    """The person from whose side the results are seen, if the search names one."""


EVERY_GAME, NO_GAME = Filter(), Filter((false(),))


class Finder(Repository):
    """The maker of filters. It reads the history's names once, when they are needed."""

    def typed(self, line: str) -> Filter:
        """Read words in any order. A word may be cut short, unless it is a name as it stands."""
        words = WORD.findall(_folded(line[:LONGEST_SEARCH]))
        readers = [field.read for field in FIELDS.values() if field.is_typed]
        return self._filter(
            [(word, readers, "opponent, player, game, result or date") for word in words]
        )

    def named(self, values: Mapping[str, str | None]) -> Filter:
        """Read a whole value for each of these fields."""
        given = ((FIELDS[name], value) for name, value in values.items() if value is not None)
        words = [(value, [field.read], field.noun) for field, value in given]
        return self._filter(words, must_be_whole=True)

    def _filter(
        self, words: list[tuple[str, list["Reader"], str]], must_be_whole: bool = False
    ) -> Filter:
        def meanings(word: str, readers: Iterable[Reader], people: Ids) -> list[Meaning]:
            found = [each for read in readers for each in read(_folded(word), self, people)]
            return [each for each in found if each.is_whole] or ([] if must_be_whole else found)

        named = (meanings(word, readers, ()) for word, readers, _ in words if _player in readers)
        people = next((found[0].people for found in named if self._is_one_name(found)), ())
        conditions = []
        for word, readers, noun in words:
            if not (found := meanings(word, readers, people)):
                raise NotationError(f"{quoted(word)} is no {noun}")
            conditions.append(or_(*(each.condition for each in found)))
        return Filter(tuple(conditions), self.people[people[0]] if people else None)

    def _is_one_name(self, meanings: list[Meaning]) -> bool:
        names = {self.people[person].casefold() for each in meanings for person in each.people}
        return len(names) == 1 and all(each.people for each in meanings)

    @cached_property
    def people(self) -> dict[int, str]:
        query = select(players.c.id, players.c.name)
        with self._database.reading() as connection:
            return {person: str(name) for person, name in connection.execute(query)}

    @cached_property
    def settings(self) -> list[tuple[str, str]]:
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


Reader = Callable[[str, Finder, Ids], Iterator[Meaning]]
"""A function of a word, the finder, and the person whom the search names."""


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("×", "x").split())


def _starts_a_word(word: str, words: str) -> bool:
    return f" {word}" in f" {words}"


def _if_named(word: str, name: str, condition: Condition) -> Iterator[Meaning]:
    """Yield a meaning if the word is this name or a synonym, or starts any word of those."""
    names = [_folded(name), *SYNONYMS.get(name, "").split()]
    if _starts_a_word(word, " ".join(names)):
        yield Meaning(condition, word in names)


def _result(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    column, side = games.c, _side_of(people)
    conditions = {
        "won": column.result == side,
        "drawn": column.result == "d",
        "lost": (column.result != side) & (column.result != "d"),
        "unfinished": column.result.is_(None),
    }
    for name, condition in conditions.items():
        yield from _if_named(word, name, condition)


def _side(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    side = word.removeprefix("as ")
    if word == "as":
        yield Meaning(true(), is_whole=False)
    elif side in BOTH_SIDES:
        yield Meaning(_side_of(people) == side)


def _side_of(people: Ids) -> ColumnElement[str]:
    """Return the side of the person who is named, or else of whoever played the computer."""
    if not people:
        return games.c.side
    return func.coalesce(games.c.side, case((_among(games.c.player, people), "x"), else_="o"))


def _board(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    with suppress(GameError):
        yield Meaning(games.c.board == parse_board(word).name)
    for name in {board.name for board in PRESETS} | {board for _, board in finder.settings}:
        with suppress(GameError):
            yield from _if_named(word, name, games.c.board == name)
            yield from _if_named(word, parse_board(name).title, games.c.board == name)


def _player(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    names = {each: _folded(name or UNNAMED) for each, name in finder.people.items()}
    word = word or _folded(UNNAMED)
    whole = tuple(each for each, name in names.items() if name == word)
    if ids := whole or tuple(each for each, name in names.items() if _starts_a_word(word, name)):
        yield Meaning(_among(games.c.player, ids) | _among(games.c.rival, ids), bool(whole), ids)


def _among(seat: ColumnElement[int], ids: Ids) -> Condition:
    """There may be more ids than SQLite takes parameters, so they are written out."""
    return seat.in_(bindparam(None, ids, expanding=True, literal_execute=True))


def _opponent(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    word = word.replace("level ", "level")
    names = {*PLAYERS, *(name for name, _ in finder.settings)}
    fits = {name: each.is_whole for name in names for each in _if_named(word, name, true())}
    if meant := [name for name in fits if fits[name]] or [*fits]:
        yield Meaning(games.c.opponent.in_(meant), any(fits.values()))
    for each in _player(word, finder, people):
        yield each._replace(condition=each.condition & games.c.rival.is_not(None))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())


def _date(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    for span, is_whole in spans_meant_by(word, finder.years):
        yield Meaning(_from(span) & _up_to(span), is_whole)


def _since(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    return (Meaning(_from(span), is_whole) for span, is_whole in spans_meant_by(word))


def _until(word: str, finder: Finder, people: Ids) -> Iterator[Meaning]:
    return (Meaning(_up_to(span), is_whole) for span, is_whole in spans_meant_by(word))


def _from(span: Span) -> Condition:
    return games.c.started_at >= _midnight(span[0])


def _up_to(span: Span) -> Condition:
    return games.c.started_at < _midnight(span[1] + timedelta(1))


class Field(NamedTuple):
    read: Reader
    noun: str
    """What a value must be, for the message about one that is not."""
    flag: tuple[str, str] | None = None
    """The placeholder and the help of its flag, if it has one."""
    is_typed: bool = True


A_DATE = "date; write it like 2026-03-25, 2026-03 or today"
FIELDS = {
    "board": Field(
        _board, "board; write it like 3x3, 5x5k4 or ultimate", ("BOARD", "only on this board")
    ),
    "player": Field(_player, "player", ("NAME", "only this player's games")),
    "opponent": Field(_opponent, "opponent", ("NAME", "only against this computer or person")),
    "result": Field(
        _result,
        "result; use won, drawn, lost or unfinished",
        ("won|drawn|lost|unfinished", "for --player, or else for whoever played the computer"),
    ),
    "side": Field(_side, "side"),
    "date": Field(_date, A_DATE),
    "since": Field(_since, A_DATE, ("DATE", "from this local day"), False),
    "until": Field(_until, A_DATE, ("DATE", "up to and on this day"), False),
}
