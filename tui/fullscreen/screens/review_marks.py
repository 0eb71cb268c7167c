"""Which cells the review marks, and the legend that explains just those."""

from typing import NamedTuple

from engine.analysis.evidence import Threat
from engine.analysis.study import Study
from engine.analysis.wording import prospect, short_prospect
from engine.rules.game import Side, members
from engine.search.score import Value
from tui.fullscreen.widgets.picture import Label

MOST_MARKED = 4
LONGEST_SHADED_LINE = 9
"""Cells. A line of small boards would shade a third of the screen."""


class Marks(NamedTuple):
    labels: dict[int, Label]
    legend: str


def label_for(value: Value, side: Side) -> Label:
    short = short_prospect(value, side)
    ink = {"W": "win", "=": "cat", "L": "loss", "?": "faint"}[short[0]]
    return Label(prospect(value, side), short if value.final_state else "", ink)


def cells_that_matter(study: Study) -> Marks:
    """The few best moves or, where most are good, the few that lose."""
    analysis = study.analysis
    side, values = analysis.position.turn, analysis.moves
    losing = [cell for cell, bounds in analysis.move_bounds.items() if bounds.upper < 0]
    best, who = analysis.best_moves, side.upper()

    def labelled(cells: list[int]) -> dict[int, Label]:
        return {cell: label_for(values[cell], side) for cell in cells if values[cell].final_state}

    if not values:
        return Marks({}, "")
    if analysis.bounds.upper < 0:
        return Marks(labelled(best[:1]), f"Every move of {who} loses.")
    if analysis.bounds.lower > 0:
        winning = best or [cell for cell in values if values[cell].final_state == side]
        return Marks(labelled(winning[:MOST_MARKED]), f"{who} can force a win.")
    rest = " The rest lose." if len(values) - len(losing) <= len(best or study.likely_moves) else ""
    if study.likely_moves:
        ranks = {
            cell: Label(f"~{n}", f"~{n}", "cursor") for n, cell in enumerate(study.likely_moves, 1)
        }
        return Marks(ranks, f"~1 is {who}'s likeliest, unproven.{rest}")
    if len(best) == len(values):
        return Marks(
            {}, f"Every move of {who} is a cat." if study.is_proven else f"{who} has no choice."
        )
    if len(best) > MOST_MARKED >= len(losing) > 0 and len(best) + len(losing) == len(values):
        return Marks(labelled(losing), f"Every other move of {who} is a cat.")
    labels = dict.fromkeys(best[:MOST_MARKED], Label("best", "★", "cursor")) | labelled(
        best[:MOST_MARKED]
    )
    if len(best) > MOST_MARKED:
        return Marks(labels, f"{len(best)} of {who}'s {len(values)} moves hold.")
    return Marks(labels, f"Marked: {who}'s best.{rest}")


def threat_marks(threat: Threat) -> tuple[dict[int, Label], int]:
    """The labels, and the cells to shade."""
    labels = dict.fromkeys(threat.gaps, Label("then wins", "!", threat.side))
    labels[threat.cell] = Label(str(threat), f"{threat.side.upper()}!", threat.side)
    lines = [line for line in threat.lines if line.bit_count() <= LONGEST_SHADED_LINE]
    cells = {*labels, *(cell for line in lines for cell in members(line))}
    return labels, sum(1 << cell for cell in cells)
