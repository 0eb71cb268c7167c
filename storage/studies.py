"""What the review has found out about a game's positions, so that none is studied twice."""

import json
from contextlib import suppress

from sqlalchemy import insert, literal, select

from engine.analysis.study import Study
from engine.rules.game import State
from engine.search.analysis import Analysis
from engine.search.score import Bounds
from storage.database import Database
from storage.rows import Game, spell_moves
from storage.schema import games, studies


class Studies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, game: Game) -> list[Study]:
        """One that cannot be read is left out, and so is studied again."""
        match = game.match
        positions = {spell_moves(match.rewound(ply)): at for ply, at in enumerate(match.positions)}
        query = select(studies).join(games, games.c.number == studies.c.game)
        found = []
        with self._database.reading() as connection:
            for row in connection.execute(query.where(games.c.id == game.id)):
                with suppress(ValueError, LookupError, TypeError):
                    found.append(_from_json(positions[row.moves], row.findings))
        return found

    def keep(self, game: Game, study: Study) -> None:
        moves = spell_moves(game.match.rewound(study.analysis.position.ply))
        row = select(games.c.number, literal(moves), literal(_to_json(study)))
        adding = insert(studies).from_select(studies.c.keys(), row.where(games.c.id == game.id))
        with self._database.writing() as connection:
            connection.execute(adding.prefix_with("OR REPLACE"))


def _to_json(study: Study) -> str:
    analysis, *estimates = study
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
