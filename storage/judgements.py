"""The judgement of each stored game, and the one backlog of games that wait for theirs.

The review's deep studies are stored, so that no position is studied twice. What follows from a
judgement is stored too: the accuracy for the statistics, and the mistakes for the puzzles.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, RowMapping, delete, func, insert, literal, select, update

from engine.games import kind_of
from engine.review.judgement import Accuracy, Judgement
from engine.review.study import Study
from engine.rules.game import State, canonical_form
from engine.rules.in_a_row import STANDARD
from engine.search.analysis import Analysis, Bounds
from engine.search.budget import Budget, OutOfTimeError
from storage.database import Repository
from storage.rows import SEATED_GAMES, Game, entry_of, spell_moves
from storage.schema import belongs_to, games, mistakes, studies

BATCH = 100
_WAITING = games.c.result.is_not(None) & games.c.examined.is_(False)


class _Conclusion(NamedTuple):
    number: int
    identity: tuple[str, int, int | None]
    """Its id and its people, who may be merged or removed while it is being judged."""
    accuracy: Accuracy | None
    mistakes: list[dict[str, Any]]


class Judgements(Repository):
    def load(self, game: Game) -> Judgement:
        """A study that cannot be read is left out, and so is made again."""
        match, found = game.match, list[Study]()
        if kind_of(match.board).is_solved:
            return Judgement(match)
        positions = {spell_moves(match.rewound(ply)): at for ply, at in enumerate(match.positions)}
        query = select(studies).join(games, games.c.number == studies.c.game)
        with self._database.reading() as connection:
            for row in connection.execute(query.where(games.c.id == game.id)):
                with suppress(ValueError, LookupError, TypeError):
                    found.append(_from_json(positions[row.moves], row.findings))
        return Judgement(match, found)

    def keep(self, game: Game, study: Study) -> None:
        """The game goes back into the backlog, since more is known of it now."""
        this_game = games.c.id == game.id
        moves = spell_moves(game.match.rewound(study.analysis.position.ply))
        row = select(games.c.number, literal(moves), literal(_to_json(study))).where(this_game)
        adding = insert(studies).from_select(studies.c.keys(), row)
        with self._database.writing() as connection:
            connection.execute(adding.prefix_with("OR REPLACE"))
            connection.execute(update(games).where(this_game).values(examined=False))

    def keep_accuracy(self, game: Game, accuracy: Accuracy) -> None:
        with self._database.writing() as connection:
            connection.execute(update(games).where(games.c.id == game.id), accuracy._asdict())

    def waiting(self, player: str | None) -> int:
        """How many of one player's games, or with None of everyone's, are in the backlog."""
        with self._database.reading() as connection:
            query = (
                select(func.count()).select_from(games).where(_WAITING, belongs_to(games, player))
            )
            return connection.execute(query).scalar_one()

    def judge_newest(
        self, player: str | None, budget: Budget, only_3x3: bool = False, batch: int = BATCH
    ) -> int:
        """Judge one batch of the backlog while the budget lasts. Returns how many that was."""
        theirs = belongs_to(games, player)
        return self._judge(
            theirs & (games.c.board == STANDARD.name) if only_3x3 else theirs, budget, batch
        )

    def judge(self, game: Game, budget: Budget) -> None:
        self._judge(games.c.id == game.id, budget)

    def _judge(self, which: ColumnElement[bool], budget: Budget, batch: int = 1) -> int:
        query = SEATED_GAMES.where(_WAITING, which).order_by(games.c.number.desc()).limit(batch)
        with self._database.reading() as connection:
            rows = connection.execute(query).mappings().all()
        conclusions = []
        with suppress(OutOfTimeError):
            for row in takewhile(lambda _: not budget.is_spent, rows):
                conclusions.append(self._conclusion(row, budget))
        if conclusions:
            self._save(conclusions)
        return len(conclusions)

    def _conclusion(self, row: RowMapping, budget: Budget) -> _Conclusion:
        """A game that cannot be read leaves the backlog with nothing."""
        accuracy, found = None, []
        if isinstance(game := entry_of(row), Game):
            judgement = self.load(game)
            judgement.learn(judgement.glance(budget))
            accuracy, found = judgement.accuracy(), [*_mistakes_of(row, game, judgement)]
        return _Conclusion(row["number"], (row["id"], row["player"], row["rival"]), accuracy, found)

    def _save(self, conclusions: list[_Conclusion]) -> None:
        these = games.c.number.in_(each.number for each in conclusions)
        with self._database.writing() as connection:
            # A game may have been deleted meanwhile, and its number given to another.
            still_there = set(
                connection.execute(select(*games.c["id", "player", "rival"]).where(these))
            )
            for number, identity, accuracy, found in conclusions:
                if identity in still_there:
                    marking = update(games).where(games.c.number == number)
                    connection.execute(
                        marking, {"examined": True} | (accuracy._asdict() if accuracy else {})
                    )
                    connection.execute(delete(mistakes).where(mistakes.c.game == number))
                    if found:
                        connection.execute(insert(mistakes), found)


def _mistakes_of(row: RowMapping, game: Game, judgement: Judgement) -> Iterator[dict[str, Any]]:
    match = game.match
    for puzzle, idea in judgement.puzzles():
        position = match.positions[len(puzzle.moves)]
        if position.turn == match.guest:
            continue
        yield {
            "game": row["number"],
            "ply": position.ply,
            "player": row["player" if match.person or position.turn == "x" else "rival"],
            "made_at": min(game.started_at, datetime.now(UTC)),
            "shape": canonical_form(position),
            "kind": idea,
            "goal": puzzle.goal,
            "within": puzzle.within,
            "solutions": " ".join(map(match.board.coordinate, puzzle.solutions)),
        }


def _to_json(study: Study) -> str:
    analysis, *estimates, _ = study
    findings = [analysis.bounds, list(analysis.move_bounds.values()), *estimates]
    return json.dumps(findings, separators=(",", ":"))


def _from_json(position: State, text: str) -> Study:
    """The moves' bounds are in the order of the legal moves."""
    bounds, of_moves, outlook, likely_moves, if_played = json.loads(text)
    legal = position.legal_moves
    moves = {cell: Bounds(*map(int, each)) for cell, each in zip(legal, of_moves, strict=True)}
    likely = tuple(cell for cell in likely_moves if cell in legal)
    return Study(
        Analysis(position, Bounds(*map(int, bounds)), moves),
        float(outlook),
        likely,
        if_played and float(if_played),
    )
