"""The people whom a search names. "Won" and "lost" are meant from their side."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, bindparam, case, null, select

from engine.rules.names import UNNAMED, same_name
from storage.schema import games, players

Ids = tuple[int, ...]

PLAIN_SIGNS = str.maketrans("×,’øłđı", "x 'oldi")
"""Letters and signs such as ø, which have no accent to remove, and what people type for each."""
BEFORE_AN_OPPONENT = ("to", "against", "with", "vs", "versus", "beat")
AFTER_A_SUBJECT = ("won", "beat", "lost", "drew")


def folded(text: str) -> str:
    """Return text without case, accents, commas or extra spaces."""
    signs = unicodedata.normalize("NFKD", text.casefold()).translate(PLAIN_SIGNS)
    return " ".join("".join(each for each in signs if not unicodedata.combining(each)).split())


def starts_a_word(word: str, words: str) -> bool:
    return f" {word}" in f" {words}"


class Mention(NamedTuple):
    people: Ids
    is_opponent: bool = False
    """Whether they are named as the other side, as Bob is in "lost to Bob"."""


class People:
    """Everyone who has a seat in a stored game, under the names that a search may use."""

    def __init__(self, rows: Iterable[Row[*tuple[Any, ...]]], player: str) -> None:
        self._names: dict[int, str] = {}
        self._guests: set[int] = set()
        for person, name, folded_name in rows:
            self._names[person] = str(name) or UNNAMED
            if folded_name is None:
                self._guests.add(person)
        self.you = tuple(each for each in self._exactly(player) if each not in self._guests)
        self._searchable = [(each, folded(name)) for each, name in self._names.items()]
        self._searchable += [(each, "you") for each in self.you]

    def called(self, name: str) -> Ids:
        """Return the people with this name. If there are none, ignore accents and try again."""
        plain = folded(name)
        return self._exactly(name) or tuple(each for each, its in self._searchable if its == plain)

    def begun_by(self, word: str) -> Ids:
        return tuple(each for each, name in self._searchable if starts_a_word(word, name))

    def mentioned_in(self, words: Sequence[str], is_a_term: Callable[[str], bool]) -> list[Mention]:
        """Return the people whom these words name, with the likeliest subject of a result first.

        A word that is a term of the search, such as `won`, counts only as a whole name.
        """
        ranked = defaultdict[tuple[tuple[int, ...], bool], list[int]](list)
        for place, word in enumerate(words):
            rest, may_be_a_part = " ".join(words[place:]) + " ", not is_a_term(word)
            is_opponent = place > 0 and words[place - 1] in BEFORE_AN_OPPONENT
            for person, name in self._searchable:
                is_whole = rest.startswith(f"{name} ")
                if is_whole or (may_be_a_part and starts_a_word(word, name)):
                    is_subject = is_whole and rest[len(name) + 1 :].startswith(AFTER_A_SUBJECT)
                    length, is_guest = len(name) if is_whole else 0, person in self._guests
                    rank = not is_subject, not is_whole, place, -length, is_guest
                    ranked[rank, is_opponent].append(person)
        return [Mention(tuple(ranked[key]), key[1]) for key in sorted(ranked)]

    def _exactly(self, name: str) -> Ids:
        name = unicodedata.normalize("NFC", name) or UNNAMED
        return tuple(each for each, its in self._names.items() if same_name(its, name))


def among(seat: ColumnElement[int], ids: Ids) -> ColumnElement[bool]:
    """Return the SQL condition that a column holds one of these ids.

    The ids are written into the query, since there may be more than SQLite takes as parameters.
    """
    return seat.in_(bindparam(None, ids, expanding=True, literal_execute=True))


def side_meant(mentions: Sequence[Mention], you: Ids) -> ColumnElement[str]:
    """Return the SQL for the side from which a game's result is seen.

    The first mention that has a seat in the game decides. Failing that it is your side, or else
    that of the first player of this computer. `Match.side_seen_by` is the same for one game.
    """
    column = games.c
    between_people: list[tuple[ColumnElement[bool], Any]] = []
    against_computer: list[tuple[ColumnElement[bool], Any]] = []
    for people, is_opponent in (*mentions, Mention(you)):
        as_x, as_o = ("o", "x") if is_opponent else ("x", "o")
        is_first = among(column.player, people)
        between_people += [(is_first, as_x), (among(column.rival, people), as_o)]
        against_computer.append((is_first, null() if is_opponent else column.side))
    guests = select(players.c.id).where(players.c.folded_name.is_(None))
    return case(
        (column.side.is_not(None), case(*against_computer, else_=column.side)),
        *between_people,
        (column.player.in_(guests), "o"),
        else_="x",
    )
