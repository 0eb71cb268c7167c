"""Random runs of all that changes who played, beside a model in which a person is an object."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from engine.rules.game import outcome_of
from storage.rows import Game
from storage.store import Store
from tests.storage.test_transfer import exported, import_text
from tests.support import CAT, O_WINS, X_WINS, match_of, save

NAMES = ("Ann", "ann", "Bob", "bob", "Cy")
RESULTS = {X_WINS: "x", O_WINS: "o", CAT: "d"}


@dataclass(eq=False)
class Person:
    name: str
    last_resets: tuple[int, ...] = ()


@dataclass
class Part:
    """One person's part in a game. Nobody has it once they have gone."""

    person: Person | None
    outcome: str
    moment: int


class Household:
    """Each step is taken both in the store and in the model."""

    def __init__(self, store, rng):
        self.store, self.rng, self.clock = store, rng, count(1)
        self.people, self.games = {}, []

    def anyone(self):
        return self.rng.choice([*self.people.values()]) if self.people else self.add()

    def add(self):
        name = self.rng.choice(NAMES)
        self.store.players.add(name)
        return self.people.setdefault(name.casefold(), Person(name))

    def play(self):
        x, o, moves = self.anyone(), self.anyone(), self.rng.choice([*RESULTS])
        seats = {"x": x} if x is o else {"x": x, "o": o}
        names = (x.name, "" if x is o else o.name)
        save(self.store, match_of(moves, o="level1" if x is o else "human", names=names))
        now = next(self.clock)
        self.games.append(
            [Part(each, outcome_of(RESULTS[moves], side), now) for side, each in seats.items()]
        )

    def rename(self):
        """To a name that is taken, this is a merge. The model has no rule for resets in one."""
        person, name = self.anyone(), self.rng.choice(NAMES)
        staying = self.people.get(name.casefold(), person)
        if staying is not person and (person.last_resets or staying.last_resets):
            return
        self.store.players.rename(person.name, name)
        del self.people[person.name.casefold()]
        if staying is person:
            person.name, self.people[name.casefold()] = name, person
        else:
            self.hand_over(person, staying)

    def remove(self):
        person = self.people.pop(self.anyone().name.casefold())
        self.store.players.remove(person.name)
        self.hand_over(person, None)

    def hand_over(self, leaving, staying):
        for parts in self.games:
            heir = None if any(part.person is staying for part in parts) else staying
            for part in parts:
                part.person = heir if part.person is leaving else part.person
        self.games = [parts for parts in self.games if any(part.person for part in parts)]

    def reset(self):
        person = self.anyone()
        assert self.store.resets.add(person.name) == bool(self.played_by(person))
        person.last_resets += (next(self.clock),) * bool(self.played_by(person))

    def undo(self):
        person = self.anyone()
        assert self.store.resets.undo(person.name) == bool(person.last_resets)
        person.last_resets = person.last_resets[:-1]

    def export_and_import(self):
        assert import_text(self.store, exported(self.store)) == (0, len(self.games))

    def played_by(self, person, since=None):
        since = max(person.last_resets, default=0) if since is None else since
        parts = (part for parts in self.games for part in parts)
        return Counter(p.outcome for p in parts if p.person is person and p.moment > since)


def results_of(store, name):
    totals = store.totals().of(name)
    scores = (totals.against_computer, *totals.by_rival().values())
    return sum((Counter(score._asdict()) for score in scores), Counter())


@pytest.mark.parametrize("seed", range(6))
def test_every_game_stays_readable_and_each_persons_totals_are_what_they_played(
    store, tmp_path, seed
):
    home = Household(store, rng := Random(seed))
    steps = [home.play] * 5 + [home.add, home.rename] * 2
    steps += [home.remove, home.reset, home.undo, home.export_and_import]
    for _ in range(70):
        rng.choice(steps)()
        assert sorted(store.players.names()) == sorted(each.name for each in home.people.values())
        assert [type(each) for each in store.history.everything()] == [Game] * len(home.games)
        for person in home.people.values():
            assert results_of(store, person.name) == home.played_by(person)

    import_text(copy := Store.at(tmp_path / "copy.db"), exported(store))
    for person in home.people.values():  # An export holds no resets.
        assert results_of(copy, person.name) == home.played_by(person, since=0)
