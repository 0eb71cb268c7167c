"""Wins that are made of threats alone. The defender has few answers, so these searches go deep.

A *VCF* is a victory by continuous fours, and a *VCT* one by continuous threats, which may also be
open threes. The coach calls a VCF a run of fours.
"""

from math import inf

from engine.rules.game import members
from engine.search.budget import Budget
from engine.search.in_a_row.node import Node
from engine.search.in_a_row.ordering import BUILDING, best_first
from engine.search.in_a_row.threats import forks_of, read_threats, winning_cells

LONGEST_SHORT_VCF = 6
"""The longest run of threats to win at once that is searched, in the attacker's own moves."""
ATTACKS_TRIED = 6
WON = inf


def short_vcf(node: Node, most: int = LONGEST_SHORT_VCF, lines: int = -1) -> tuple[int, ...]:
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
    if most <= 2:
        return ()
    need_three = node.my_lines >> 2 * geometry.plane_size & geometry.one_plane
    gaps = {geometry.cells_of_bit[line] & empty for line in members(need_two & lines)}
    for gap in gaps:
        first, second = members(gap)
        for cell, block in ((first, second), (second, first)):
            advanced = need_three & geometry.crossing[cell] & ~geometry.crossing[block]
            if advanced and cells >> cell & 1:
                after = node.play(cell).play(block)
                if rest := short_vcf(after, most - 1, advanced):
                    return cell, *rest
    return ()


def any_vcf(node: Node, budget: Budget) -> tuple[int, ...]:
    """Return such a run of any length, or () if there is none. It misses no run."""
    tried = set[int]()

    def search(node: Node) -> tuple[int, ...]:
        blocks = winning_cells(node, node.their_lines)
        if node.key() in tried or blocks & blocks - 1:
            return ()
        tried.add(node.key())
        if short := short_vcf(node):
            return short
        for cell in members(forks_of(node, node.my_lines)[0] & (blocks or node.empty)):
            budget.count_node()
            after = node.play(cell)
            block = winning_cells(after, after.their_lines)
            if rest := search(after.play(block.bit_length() - 1)):
                return cell, *rest
        return ()

    return search(node)


def has_a_vct(node: Node, threats: float, budget: Budget, memo: dict[int, float]) -> bool:
    """Return whether the side to move wins by up to this many open threes, and then a VCF.

    `memo` holds for each position the most threats that were not enough, or WON.
    """

    def wins(node: Node, threats: float) -> bool:
        budget.count_node()
        lower, upper, cells = read_threats(node)
        if lower == upper:
            return lower > 0
        is_forced = not cells & cells - 1  # Then I must block, and my own threat may still stand.
        if threats <= 0 and not is_forced:
            return bool(short_vcf(node))
        known = memo.get(key := node.key(), -1)
        if known >= threats:
            return known == WON
        attacks = members(cells) if is_forced else _attacks(node, cells)
        is_won = any(cannot_be_answered(node.play(cell), threats) for cell in attacks)
        memo[key] = WON if is_won else threats
        return is_won

    def cannot_be_answered(node: Node, threats: float) -> bool:
        lower, upper, cells = read_threats(node)
        if lower == upper or cells == node.empty:  # It is decided, or the move was no threat.
            return upper < 0
        left = threats - (1 if cells & cells - 1 else 0.5)
        answers = best_first(node.geometry, cells, node.my_lines, node.their_lines)
        return all(wins(node.play(cell), left) for cell in answers)

    return wins(node, threats)


def _attacks(node: Node, cells: int) -> list[int]:
    """Return the likeliest of these cells that make a four, or lie on two lines that lack three."""
    geometry = node.geometry
    need_two, need_three, need_four = geometry.planes_of(node.my_lines)
    for_two, for_three, for_four, _ = BUILDING
    weighed = []
    for cell in members(cells & geometry.cells_on(need_two | need_three)):
        lines = geometry.crossing[cell]
        fours, threes = (need_two & lines).bit_count(), (need_three & lines).bit_count()
        if fours or threes > 1:
            twos = (need_four & lines).bit_count()
            weighed.append((for_two * fours + for_three * threes + for_four * twos, cell))
    return [cell for _, cell in sorted(weighed, reverse=True)[:ATTACKS_TRIED]]
