"""Blocks, threats and forks."""

from engine.rules.game import Side, other
from engine.rules.in_a_row import Position

FORK = "two threats at once"


def fork_cells(position: Position, side: Side) -> list[int]:
    """Where a mark of `side` would newly threaten to win at two different cells."""
    empty = position.empty
    gaps = {line & empty for line in position.open_lines(side) if (line & empty).bit_count() == 2}
    return [cell for cell in position.legal_moves if sum(gap >> cell & 1 for gap in gaps) > 1]


def makes_a_fork(before: Position, cell: int) -> bool:
    after, me = before.play(cell), before.turn
    return len(after.threats(me)) > 1 and not after.threats(other(me))


def tactic(before: Position, cell: int) -> str | None:
    forks = makes_a_fork(before, cell)
    if blocked := before.threats(other(before.turn)).get(cell):
        return f"blocks {before.board.line_name(blocked)}" + (f" and makes {FORK}" if forks else "")
    return f"makes {FORK}" if forks else None


def idea(before: Position, cell: int) -> str | None:
    after, board, me, rival = before.play(cell), before.board, before.turn, other(before.turn)
    if threats := after.threats(me):
        return f"threatens to finish {board.line_name(next(iter(threats.values())))}"
    if fork_cells(before, rival) and not fork_cells(after, rival):
        return f"stops {rival.upper()} from making {FORK}"
    if fork_cells(after, me) and not fork_cells(before, me):
        return f"gets ready to make {FORK}"
    return None


def what_it_allows(before: Position, cell: int) -> str | None:
    after, board, rival = before.play(cell), before.board, other(before.turn)
    if threats := after.threats(rival):
        return f"does not block {board.line_name(next(iter(threats.values())))}"
    for fork in fork_cells(after, rival):
        if set(after.threats(before.turn)) <= {fork}:
            return f"lets {rival.upper()} make {FORK}, by playing {board.the_cell(fork)}"
    return None
