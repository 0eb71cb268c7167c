"""Blocks, threats and forks."""

from engine.rules.game import Side, other
from engine.rules.position import Position


def fork_cells(position: Position, side: Side) -> list[int]:
    """Where a mark of `side` would newly threaten to win at two different cells."""
    empty = position.empty
    gaps = {line & empty for line in position.open_lines(side) if (line & empty).bit_count() == 2}
    return [cell for cell in position.legal_moves if sum(gap >> cell & 1 for gap in gaps) > 1]


def tactic(before: Position, cell: int) -> str | None:
    after, me, rival = before.play(cell), before.turn, other(before.turn)
    forks = len(after.threats(me)) > 1 and not after.threats(rival)
    if blocked := before.threats(rival).get(cell):
        return f"blocks {before.board.line_name(blocked)}" + (" and makes a fork" if forks else "")
    return "makes a fork: two threats at once" if forks else None


def idea(before: Position, cell: int) -> str | None:
    after, board, rival = before.play(cell), before.board, other(before.turn)
    if threats := after.threats(before.turn):
        return f"threatens {board.line_name(next(iter(threats.values())))}"
    if (averted := fork_cells(before, rival)) and not fork_cells(after, rival):
        if cell in averted:
            return f"takes the cell where {rival.upper()} would fork"
        return f"stops a fork at {board.cell_name(averted[0])}"
    return None


def what_it_allows(before: Position, cell: int) -> str | None:
    after, board, rival = before.play(cell), before.board, other(before.turn)
    if threats := after.threats(rival):
        return f"does not block {board.line_name(next(iter(threats.values())))}"
    must_block = after.threats(before.turn)
    for fork in fork_cells(after, rival):
        if set(must_block) <= {fork}:
            verb = "forces a block that makes" if must_block else "allows"
            return f"{verb} a fork at {board.cell_name(fork)}"
    return None
