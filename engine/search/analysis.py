"""What a search found out about a position and its moves."""

from collections.abc import Mapping
from functools import cached_property

from engine.rules.game import State
from engine.search.score import Bounds, Value


class Analysis:
    """Bounds on a position's score and on each move's. Under a time limit, some stay apart."""

    def __init__(self, position: State, bounds: Bounds, moves: dict[int, Bounds]) -> None:
        self.position = position
        # A position is worth what its best move is worth, so each says something of the other.
        if moves:
            bounds = Bounds(
                max(bounds.lower, *(move.lower for move in moves.values())),
                min(bounds.upper, max(move.upper for move in moves.values())),
            )
        self.bounds = bounds
        self.move_bounds = {
            cell: Bounds(move.lower, min(move.upper, bounds.upper))
            for cell, move in sorted(moves.items())
        }

    def tightened(self, bounds: Bounds, moves: Mapping[int, Bounds] = {}) -> "Analysis":
        """With more that has been proven. It is the same object if that is nothing new."""
        bounds = self.bounds.tightened(bounds)
        known = self.move_bounds
        moves = known | {cell: known[cell].tightened(move) for cell, move in moves.items()}
        is_new = (bounds, moves) != (self.bounds, known)
        return Analysis(self.position, bounds, moves) if is_new else self

    @cached_property
    def value(self) -> Value:
        result = self.position.result
        return Value(result, 0) if result else self.bounds.value(self.position)

    @cached_property
    def moves(self) -> dict[int, Value]:
        """The value of each legal move. Its distance counts the move itself."""
        return {cell: bounds.value(self.position) for cell, bounds in self.move_bounds.items()}

    @cached_property
    def best_moves(self) -> list[int]:
        """The moves that are proven to be at least as good as every other."""
        moves = self.move_bounds
        return [
            cell
            for cell, move in moves.items()
            if all(rival == cell or move.lower >= moves[rival].upper for rival in moves)
        ]

    def better_than(self, cell: int) -> int | None:
        """The surest move, if that is proven better than `cell`."""
        moves = self.move_bounds
        surest = max(moves, key=lambda rival: moves[rival].lower)
        return surest if moves[surest].lower > moves[cell].upper else None

    @property
    def knows_all_best_moves(self) -> bool:
        return all(
            cell in self.best_moves or move.upper < self.bounds.lower
            for cell, move in self.move_bounds.items()
        )

    @property
    def proven(self) -> bool:
        """Whether the position and every move have an exact value."""
        return all(value.proven for value in self.moves.values())
