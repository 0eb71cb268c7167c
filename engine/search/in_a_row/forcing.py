"""Wins that are made of threats alone. The defender has few answers, so these searches go deep."""

from engine.rules.game import members
from engine.search.budget import Budget
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.ordering import best_first
from engine.search.in_a_row.threats import forks_of, read_threats, winning_cells

LONGEST_RUN = 6
"""Of threats to win at once, in the attacker's own moves."""
ATTACKS_TRIED = 6


def moves_to_force_a_win(node: Node, most: int = LONGEST_RUN) -> int:
    """By threats to win at once, each of which leaves them one answer. 0 if none is found."""
    geometry = node.geometry
    blocks = winning_cells(node, node.their_lines)
    threats, forks, _ = forks_of(node, node.my_lines)
    cells = blocks or node.empty
    if not threats & cells or blocks & blocks - 1:
        return 0
    if forks & cells:
        return 2
    need_three = node.my_lines >> 2 * geometry.plane_size & geometry.one_plane
    for cell in members(threats & cells) if most > 2 else ():
        if need_three & geometry.crossing[cell]:  # Or no further threat would follow from it.
            after = node.play(cell)
            block = winning_cells(after, after.their_lines).bit_length() - 1
            if moves := moves_to_force_a_win(after.play(block), most - 1):
                return moves + 1
    return 0


def wins_by_threats(node: Node, threats: float, budget: Budget) -> bool:
    """With up to so many threats to fork, such as open threes, and then a run as above."""
    geometry, failed = node.geometry, dict[int, float]()

    def wins(node: Node, threats: float) -> bool:
        budget.count_node()
        lower, upper, cells = read_threats(node)
        if lower == upper:
            return lower > 0
        if cells & cells - 1:  # Otherwise I must block, and my own threat may still stand.
            if threats <= 0:
                return moves_to_force_a_win(node) > 0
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
