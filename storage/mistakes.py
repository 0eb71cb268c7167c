"""The mistakes in the stored games. Finding them takes a search, so it is done a bit at a time."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Integer,
    RowMapping,
    func,
    insert,
    select,
    true,
    type_coerce,
    update,
)

from engine.analysis.puzzles.mistakes import mistakes_in
from engine.analysis.puzzles.puzzle import Puzzle
from engine.rules.board import STANDARD
from engine.rules.notation import parse_moves
from engine.rules.symmetry import shape_of
from engine.search.budget import Budget, OutOfTimeError
from storage.database import Database
from storage.rows import Game, entry_of
from storage.schema import games, mistakes, played_by

BATCH = 200
_WAITING = games.c.examined.is_(False) & games.c.result.is_not(None)


class Pattern(NamedTuple):
    """One mistake, with all its mirror images and repeats."""

    shape: str
    last_made: datetime
    times: int
    kind: str


class Mistakes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, player: str | None) -> int:
        """How many finished games have not been examined yet."""
        with self._database.reading() as connection:
            query = select(func.count()).select_from(games).where(_WAITING, _theirs(player))
            return connection.execute(query).scalar_one()

    def examine(self, player: str | None, budget: Budget, small_only: bool = False) -> None:
        """The newest games first, until none waits or the budget is spent."""
        board = games.c.board == STANDARD.name if small_only else true()
        while not budget.is_spent and self._examine(_theirs(player) & board, budget):
            pass

    def of_game(self, game: Game, budget: Budget) -> list[tuple[str, Puzzle]]:
        """Each with its shape, the last first."""
        self._examine(games.c.id == game.id, budget)
        return self._puzzles(games.c.id == game.id)

    def patterns(self, player: str | None) -> list[Pattern]:
        """The one that was made last comes first."""
        column = mistakes.c
        query = select(column.shape, func.max(column.made_at), func.count(), column.kind)
        with self._database.reading() as connection:
            rows = connection.execute(
                query.where(_made_by(player)).group_by(column.player, column.shape)
            )
            patterns = [Pattern(*row) for row in rows if row[1]]
        return sorted(patterns, key=lambda pattern: pattern.last_made, reverse=True)

    def puzzle(self, player: str | None, shape: str) -> Puzzle | None:
        found = self._puzzles(_made_by(player) & (mistakes.c.shape == shape), 3)
        return found[0][1] if found else None

    def _puzzles(
        self, which: ColumnElement[bool], most: int | None = None
    ) -> list[tuple[str, Puzzle]]:
        column = mistakes.c
        query = select(games, *column["ply", "shape", "goal", "within", "solutions"])
        query = query.join(mistakes, column.game == games.c.number).where(which)
        with self._database.reading() as connection:
            rows = connection.execute(
                query.order_by(column.made_at.desc(), column.ply.desc()).limit(most)
            )
            return [
                (row["shape"], puzzle) for row in rows.mappings() if (puzzle := _puzzle_of(row))
            ]

    def _examine(self, which: ColumnElement[bool], budget: Budget) -> bool:
        """One batch. Says whether there was any."""
        # "+ 0" keeps SQLite from sorting every waiting game to find the newest.
        waiting = (type_coerce(games.c.examined, Integer) + 0 == 0) & games.c.result.is_not(None)
        query = select(games).where(waiting, which).order_by(games.c.number.desc()).limit(BATCH)
        with self._database.reading() as connection:
            rows = connection.execute(query).mappings().all()
        examined, found = [], []
        with suppress(OutOfTimeError):
            for row in rows:
                if isinstance(game := entry_of(row), Game):
                    found += _rows_of(row["number"], game, budget)
                examined.append(row["id"])
        if examined:
            with self._database.writing() as connection:
                these = games.c.id.in_(examined)
                connection.execute(update(games).where(these).values(examined=True))
                still_there = set(connection.scalars(select(games.c.number).where(these)))
                if found := [each for each in found if each["game"] in still_there]:
                    connection.execute(insert(mistakes).prefix_with("OR REPLACE"), found)
        return bool(rows)


def commonest_kind(patterns: list[Pattern]) -> tuple[str, int] | None:
    kinds: Counter[str] = Counter()
    for pattern in patterns:
        kinds[pattern.kind] += pattern.times
    return next(iter(kinds.most_common(1)), None)


def _theirs(player: str | None) -> ColumnElement[bool]:
    return true() if player is None else played_by(player)


def _made_by(player: str | None) -> ColumnElement[bool]:
    return true() if player is None else mistakes.c.player == player


def _rows_of(number: int, game: Game, budget: Budget) -> list[dict[str, Any]]:
    match, rows = game.match, []
    for puzzle, kind in mistakes_in(match, budget):
        position = match.positions[len(puzzle.moves)]
        rows.append(
            {
                "game": number,
                "ply": position.ply,
                "player": match.seat(position.turn).name,
                "made_at": min(game.started_at, datetime.now(UTC)),
                "shape": shape_of(position),
                "kind": kind,
                "goal": puzzle.goal,
                "within": puzzle.within,
                "solutions": " ".join(map(match.board.coordinate, puzzle.solutions)),
            }
        )
    return rows


def _puzzle_of(row: RowMapping) -> Puzzle | None:
    """None if the game was changed behind our back, so that the mistake is no longer in it."""
    game = entry_of(row)
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        if isinstance(game, Game) and shape_of(game.match.positions[row["ply"]]) == row["shape"]:
            board, moves = game.match.board, game.match.moves[: row["ply"]]
            solutions = tuple(parse_moves(board, row["solutions"]))
            return Puzzle(board, moves, row["goal"], int(row["within"]), solutions)
    return None
