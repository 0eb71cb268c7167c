"""Scores, and what they mean in the game's terms.

A score is seen from the side to move. A draw is 0. A win is worth the marks that the winner
had left to play, counting the winning one, so sooner is better; a loss is minus the other's win.
Nothing here depends on where a search began, so a cached score serves every later search.
"""

from typing import NamedTuple

from engine.rules.game import Result, State, other


class Value(NamedTuple):
    """The end of a game under perfect play. What is unproven, or not fixed, is None."""

    final_state: Result | None
    moves_to_end: int | None

    @property
    def proven(self) -> bool:
        return self.moves_to_end is not None or self.final_state == "d"


class Bounds(NamedTuple):
    """What is known of a score: it is at least `lower`, and at most `upper`."""

    lower: int
    upper: int

    def negated(self) -> "Bounds":
        """The same knowledge, from the other side of the board."""
        return Bounds(-self.upper, -self.lower)

    def tightened(self, by: "Bounds") -> "Bounds":
        return Bounds(max(self.lower, by.lower), min(self.upper, by.upper))

    def value(self, position: State) -> Value:
        """These bounds, of `position` or of one of its moves, as a final state and a distance."""
        empty = position.board.size - position.ply
        exact = self.lower == self.upper
        if self.lower > 0:
            own_moves = (empty + 1) // 2 - self.lower + 1
            return Value(position.turn, 2 * own_moves - 1 if exact else None)
        if self.upper < 0:
            their_moves = empty // 2 + self.upper + 1
            return Value(other(position.turn), 2 * their_moves if exact else None)
        return Value("d", position.moves_to_a_cat) if exact else Value(None, None)
