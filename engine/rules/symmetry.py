"""Which positions are the same but for a turn or a flip of the board."""

from collections.abc import Iterable
from functools import lru_cache

from engine.rules.game import State, Symmetry, members


@lru_cache(maxsize=8192)
def shape_of(position: State, symmetries: Iterable[Symmetry] | None = None) -> str:
    """The canonical form: a name that a position shares only with its images.

    Those are its images under all the board's symmetries, unless `symmetries` names fewer.
    Mistakes and attempts at puzzles are stored under this name, so it must never change.
    """
    parts = members(position.marks("x")), members(position.marks("o")), position.legal_moves
    least = min(
        [sum(1 << symmetry[cell] for cell in cells) for cells in parts]
        for symmetry in symmetries or position.board.symmetries
    )
    return " ".join([position.board.name, *(f"{part:x}" for part in least)])
