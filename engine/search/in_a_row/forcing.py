"""Wins that are made of threats alone. The defender has few answers, so these searches go deep."""

from engine.rules.game import members
from engine.search.budget import Budget
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.ordering import best_first
from engine.search.in_a_row.threats import forks_of, read_threats, winning_cells

LONGEST_RUN = 6
"""The longest run of threats to win at once that is searched, in the attacker's own moves."""
ATTACKS_TRIED = 6


def winning_run(node: Node, most: int = LONGEST_RUN, lines: int = -1) -> tuple[int, ...]:
    """Return a run of threats that each force a block and that ends in a fork, or () if none.

    Each threat after the first must be on one of the `lines` that the one before it advanced.
    That misses a few wins, and spares trying the same threats in every order.
    """
    geometry, empty = node.geometry, node.empty
    need_two = node.my_lines >> geometry.plane_size & geometry.one_plane
    blocks = winning_cells(node, node.their_lines)
    if not need_two or blocks & blocks - 1:
        return ()
    cells = blocks or empty
    if forks := forks_of(node, node.my_lines)[1] & cells:
        return (forks.bit_length() - 1,)
    need_three = node.my_lines >> 2 * geometry.plane_size & geometry.one_plane
    gaps = {geometry.cells_of_bit[line] & empty for line in members(need_two & lines)}
    for gap in gaps if most > 2 else ():
        first, second = members(gap)
        for cell, block in ((first, second), (second, first)):
            advanced = need_three & geometry.crossing[cell] & ~geometry.crossing[block]
            if advanced and cells >> cell & 1:
                after = node.play(cell).play(block)
                if rest := winning_run(after, most - 1, advanced):
                    return cell, *rest
    return ()


def long_run(node: Node, budget: Budget) -> tuple[int, ...]:
    """Return such a run of any length, or () if there is none. It misses no run."""
    tried = set[int]()

    def search(node: Node) -> tuple[int, ...]:
        blocks = winning_cells(node, node.their_lines)
        if node.key() in tried or blocks & blocks - 1:
            return ()
        tried.add(node.key())
        if short := winning_run(node):
            return short
        for cell in members(forks_of(node, node.my_lines)[0] & (blocks or node.empty)):
            budget.count_node()
            after = node.play(cell)
            block = winning_cells(after, after.their_lines)
            if rest := search(after.play(block.bit_length() - 1)):
                return cell, *rest
        return ()

    return search(node)


def wins_by_threats(node: Node, threats: float, budget: Budget) -> bool:
    """Return whether the side to move can force a win by threats alone.

    It may make up to `threats` threats to fork, such as open threes, and then a `winning_run`.
    """
    geometry, failed = node.geometry, dict[int, float]()

    def wins(node: Node, threats: float) -> bool:
        budget.count_node()
        lower, upper, cells = read_threats(node)
        if lower == upper:
            return lower > 0
        if cells & cells - 1:  # Otherwise I must block, and my own threat may still stand.
            if threats <= 0:
                return bool(winning_run(node))
            cells &= geometry.cells_on(node.nearly_finished(node.my_lines))
        if failed.get(key := node.key(), -1) >= threats:
            return False
        failed[key] = threats
        for cell in best_first(geometry, cells, node.my_lines, 0)[:ATTACKS_TRIED]:
            if cannot_be_answered(node.play(cell), threats):
                del failed[key]
                return True
        return False

    def cannot_be_answered(node: Node, threats: float) -> bool:
        lower, upper, cells = read_threats(node)
        if lower == upper or cells == node.empty:  # It is decided, or the move was no threat.
            return upper < 0
        left = threats - (1 if cells & cells - 1 else 0.5)
        answers = best_first(geometry, cells, node.my_lines, node.their_lines)
        return all(wins(node.play(cell), left) for cell in answers)

    return wins(node, threats)
