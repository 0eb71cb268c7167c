"""The `classic` opponent, which keeps a 2004 class project's rules and their flaw.

See `docs/classic.md`.
"""

from collections.abc import Iterable, Iterator

from engine.opponents.player import Choice
from engine.rules.game import State, other
from engine.rules.in_a_row import CENTER, CORNERS, SIDES
from engine.search.budget import Budget


def choose(position: State, budget: Budget) -> Choice:
    """Choose among the empty cells of the first rule that allows any."""
    free = position.legal_moves
    choices = (
        Choice.among((cell for cell in cells if cell in free), rule)
        for rule, cells in _rules(position)
    )
    return next(choice for choice in choices if choice.weights)


def _rules(position: State) -> Iterator[tuple[str, Iterable[int]]]:
    if position.ply == 0:
        yield "open in a corner", CORNERS
    elif position.ply == 1 and any(position.mark_at(corner) for corner in CORNERS):
        yield "answer a corner with the center", [CENTER]
    elif position.ply == 1:
        yield "answer a side or the center with a corner", CORNERS
    yield "win", position.threats(position.turn)
    yield "block", position.threats(other(position.turn))
    facing_a_free_side = [side for side in SIDES if not position.mark_at(2 * CENTER - side)]
    yield "take a side whose opposite side is free", facing_a_free_side
    yield "take the center", [CENTER]
    yield "take a corner", CORNERS
    yield "take a side", SIDES
