"""The judgement of each stored game, and the backlog of games that wait for theirs.

What follows from a judgement is stored with it: the accuracy for the statistics, and the mistakes
for the puzzles. A game on 3×3 is judged at once, so its comments are not stored.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from engine.review.comments import Comment, Judgement
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from storage.database import Repository
from storage.rows import SEATED_GAMES, Entry, Game, entry_of, spell_moves
from storage.schema import belongs_to, games, mistakes, reviews

_WAITING = games.c.result.is_not(None) & games.c.examined.is_(False)


class Mistake(NamedTuple):
    """A mistake that is to come back as a puzzle. See the table `mistakes`."""

    ply: int
    shape: str
    kind: str


class Findings(NamedTuple):
    judgement: Judgement
    mistakes: Sequence[Mistake]


class Judgements(Repository):
    def load(self, game: Game) -> Judgement | None:
        """Return a game's stored judgement, or None if it has none that can be read."""
        query = select(reviews.c.comments).join(games, games.c.number == reviews.c.game)
        with self._database.reading() as connection:
            text = connection.scalar(query.where(games.c.id == game.id))
        with suppress(ValueError, TypeError):
            stored = zip(json.loads(text), game.match.moves, strict=True)
            return Judgement(game.match, tuple(_comment_of(*fields) for fields, _ in stored))
        return None

    def count_waiting(self, player: str | None) -> int:
        query = select(func.count()).select_from(games).where(_WAITING, belongs_to(games, player))
        with self._database.reading() as connection:
            return connection.execute(query).scalar_one()

    def waiting(
        self, player: str | None, most: int, are_quick: bool, board: Rules | None = None
    ) -> list[Entry]:
        """Return the newest games of the backlog, either on 3×3 or on the other boards."""
        is_quick = games.c.board == STANDARD.name
        query = SEATED_GAMES.where(_WAITING, belongs_to(games, player))
        query = query.where(is_quick if are_quick else ~is_quick).order_by(games.c.number.desc())
        if board:
            query = query.where(games.c.board == board.name)
        with self._database.reading() as connection:
            return [entry_of(row) for row in connection.execute(query.limit(most)).mappings()]

    def keep(self, judged: Mapping[Entry, Findings | None]) -> None:
        """Store these games' findings, and take the games out of the backlog.

        A game that cannot be read has None for its findings.
        """
        with self._database.writing() as connection:
            for entry, found in judged.items():
                this = (
                    games.c.id == entry.id
                    if isinstance(entry, Game)
                    else games.c.number == entry.number
                )
                finished = select(games).where(this, games.c.result.is_not(None))
                row = connection.execute(finished).first()
                if row and found is None:
                    connection.execute(update(games).where(this).values(examined=True))
                elif row and found and row.moves == spell_moves(found.judgement.match):
                    _save(connection, row, found)


def _comment_of(*fields: Any) -> Comment:
    return Comment._make(tuple(each) if isinstance(each, list) else each for each in fields)


def _save(connection: Connection, row: Row[*tuple[Any, ...]], found: Findings) -> None:
    """Store one game's findings.

    The seats are read from the row, since players may have been merged during the search.
    """
    judgement, figures = found.judgement, dict[str, object](examined=True)
    if side := judgement.match.person:
        moves = judgement.own_moves(side)
        kept = sum(not each.is_a_slip for each in moves)
        figures |= {"judged": len(moves), "kept": kept, "accuracy": judgement.accuracy(side)}
    connection.execute(update(games).where(games.c.number == row.number), figures)
    if row.board != STANDARD.name:
        review = {"game": row.number, "comments": json.dumps(judgement.comments)}
        connection.execute(insert(reviews).prefix_with("OR REPLACE"), review)
    connection.execute(delete(mistakes).where(mistakes.c.game == row.number))
    shared = {"game": row.number, "made_at": min(row.started_at, datetime.now(UTC))}
    rows = [
        each._asdict()
        | shared
        | {"player": row.rival if each.ply % 2 and not row.side else row.player}
        for each in found.mistakes
    ]
    if rows:
        connection.execute(insert(mistakes), rows)
