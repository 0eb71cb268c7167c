"""Random runs of all that changes who played, beside a model in which a person is an object."""

from collections import Counter
from dataclasses import dataclass
from itertools import count, groupby, product
from random import Random

import pytest

from engine import parse_board
from engine.rules.game import outcome_of
from storage.rows import Game
from tests.storage.test_transfer import exported, import_text
from tests.support import CAT, O_WINS, X_WINS, career_of, match_of, save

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


@pytest.mark.parametrize("seed", range(2))
def test_every_game_stays_readable_and_each_persons_totals_are_what_they_played(
    store, other_store, seed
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

    import_text(other_store, exported(store))
    for person in home.people.values():  # An export holds no resets.
        assert results_of(other_store, person.name) == home.played_by(person, since=0)


BOARDS = {"3x3": X_WINS, "4x4k3": "b2 a1 c2 a2 d2", "5x5k3": "b2 a1 c2 a2 d2"}


@pytest.mark.parametrize("seed", range(2))
def test_resets_by_player_by_board_and_for_all_combine_in_any_order(store, seed):
    """In the model's diary, a game counts unless a later reset covers its player and board."""
    rng, diary, names = Random(seed), [], ("Ann", "Bob")
    boards = {name: parse_board(name) for name in BOARDS} | {None: None}

    def covers(scope, name, board):
        return scope[0] in (None, name) and scope[1] in (None, board)

    def wins_within(scope):
        games = []
        for what, *facts in diary:
            games += [facts] if what == "game" and covers(scope, *facts[:2]) else []
            games = [each for each in games if what == "game" or not covers(facts, *each[:2])]
        return [is_won for *_, is_won in games]

    for _ in range(45):
        step, scope = rng.random(), (rng.choice([*names, None]), rng.choice([*boards]))
        if step < 0.6:
            name, board, is_won = rng.choice(names), rng.choice([*BOARDS]), rng.random() < 0.7
            seats = ("human", "level1") if is_won else ("level1", "human")
            people = (name, "") if is_won else ("", name)
            save(store, match_of(BOARDS[board], *seats, board=board, names=people))
            diary.append(("game", name, board, is_won))
        elif step < 0.8:
            assert store.resets.add(scope[0], boards[scope[1]]) == bool(wins_within(scope))
            diary += [("reset", *scope)] * bool(wins_within(scope))
        else:
            scope = rng.choice([scope, *(each[1:] for each in diary if each[0] == "reset")])
            places = [n for n, each in enumerate(diary) if each == ("reset", *scope)]
            assert store.resets.undo(scope[0], boards[scope[1]]) == bool(places)
            diary = [each for n, each in enumerate(diary) if n not in places[-1:]]
        totals = store.totals()
        for name, board in rng.sample([*product([*names, None], boards)], 3):
            wins, here = wins_within((name, board)), totals.of(name).on(boards[board])
            assert here.against_computer == (sum(wins), 0, len(wins) - sum(wins))
            runs = [len([*run]) * is_won for is_won, run in groupby([False, *wins])]
            assert store.statistics.streaks(name, boards[board]) == (runs[-1], max(runs))
            if name and board:
                assert career_of(store, name, board).rating.games == len(wins)


def test_a_merge_hides_no_game_behind_the_other_players_reset_of_one_board(store):
    for name, (board, moves) in product(("Ann", "Bob"), BOARDS.items()):
        save(store, match_of(moves, board=board, names=(name, "")))
    store.resets.add("Ann", parse_board("4x4k3"))
    store.resets.add("Bob", parse_board("3x3"))
    store.players.rename("Bob", "Ann")
    totals = store.totals()
    assert [totals.on(parse_board(each)).against_computer.won for each in BOARDS] == [1, 1, 2]
