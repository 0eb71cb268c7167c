"""The four searches of the textbooks, on a layout such as "x___o____".

X maximises +1, 0 and -1, and cells are tried from 0 to 8. Each adds one idea to the one before.
"""

from functools import cache
from math import inf

from engine.rules.game import canonical_form, members
from engine.rules.in_a_row import STANDARD
from engine.rules.notation import parse_layout

LINES = [members(line) for line in STANDARD.lines]


@cache
def utility(layout: str) -> int | None:
    """Return 1 if X has won, -1 if O has, 0 for a draw, and None while the game goes on."""
    for a, b, c in LINES:
        if layout[a] == layout[b] == layout[c] != "_":
            return 1 if layout[a] == "x" else -1
    return None if "_" in layout else 0


def x_is_to_move(layout: str) -> bool:
    return layout.count("x") == layout.count("o")


@cache
def children(layout: str) -> list[str]:
    mark = "x" if x_is_to_move(layout) else "o"
    return [layout[:cell] + mark + layout[cell + 1 :] for cell in range(9) if layout[cell] == "_"]


class Minimax:
    """Plain minimax. It searches every move, so it ignores alpha and beta."""

    def value(self, layout: str, alpha: float = -inf, beta: float = inf) -> float:
        if (result := utility(layout)) is not None:
            return result
        values = [self.value(child) for child in children(layout)]
        return max(values) if x_is_to_move(layout) else min(values)


class AlphaBeta(Minimax):
    """Minimax with pruning. X can already get alpha elsewhere, and O can hold X to beta."""

    def value(self, layout: str, alpha: float = -inf, beta: float = inf) -> float:
        if (result := utility(layout)) is not None:
            return result
        best = -inf if x_is_to_move(layout) else inf
        for child in children(layout):
            if x_is_to_move(layout):
                best = max(best, self.value(child, alpha, beta))
                alpha = max(alpha, best)
            else:
                best = min(best, self.value(child, alpha, beta))
                beta = min(beta, best)
            if alpha >= beta:
                break  # One of the two will not let the game come here.
        return best


class WithTable(AlphaBeta):
    """Alpha-beta with a transposition table. A value outside the window is stored as a bound."""

    def __init__(self) -> None:
        self.table: dict[str, tuple[float, float]] = {}

    def key(self, layout: str) -> str:
        return layout

    def value(self, layout: str, alpha: float = -inf, beta: float = inf) -> float:
        lower, upper = self.table.get(self.key(layout), (-inf, inf))
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        best = super().value(layout, alpha, beta)
        self.table[self.key(layout)] = (
            best if best > alpha else lower,
            best if best < beta else upper,
        )
        return best


class WithSymmetry(WithTable):
    """Alpha-beta with a table in which all eight rotations and reflections share one entry."""

    def key(self, layout: str) -> str:
        return canonical_form(parse_layout(layout))


SEARCHES = {
    "minimax": Minimax,
    "alphabeta": AlphaBeta,
    "table": WithTable,
    "symmetry": WithSymmetry,
}
