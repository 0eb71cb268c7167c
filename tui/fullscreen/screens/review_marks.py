"""Which cells the review marks, and the legend that explains just those."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.review.explanation import Explanation
from engine.review.study import Study
from engine.review.verdicts import Comment
from engine.rules.game import Side, other
from engine.search.analysis import Value
from engine.wording import own_moves, prospect
from tui.fullscreen.widgets.picture import Label, Picture, numbered

MOST_MARKED = 4
STAR = Label("★", "★", "cursor")


class Marks(NamedTuple):
    labels: dict[int, Label]
    legend: str


def label_for(value: Value, side: Side) -> Label:
    """It counts the winner's own moves. Its short form has no letter, so it names no cell."""
    if value.final_state in (None, "d"):
        return Label("draw", "=", "cat") if value.final_state else Label("not sure", "", "faint")
    value = value._replace(moves_to_end=value.moves_to_end and own_moves(value.moves_to_end))
    sign, ink = ("+", "win") if value.final_state == side else ("−", "loss")
    return Label(prospect(value, side), f"{sign}{value.moves_to_end or ''}", ink)


def label_for_played(value: Value, side: Side) -> Label:
    faint_mark = Label(side.upper(), side.upper(), "faint")
    return (label_for(value, side) if value.final_state else faint_mark)._replace(caption="played")


def every_ending(study: Study, digits: str) -> Marks:
    side = study.analysis.position.turn
    labels = {
        cell: label_for(value, side)._replace(caption=digits[cell])
        for cell, value in study.analysis.moves.items()
    }
    return Marks(labels, f"Each cell shows how that move ends for {side.upper()}, with best play.")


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
        return Marks(labelled(best[:1]), f"With best play, {who} loses whatever {who} does.")
    if analysis.bounds.lower > 0:
        winning = best or [cell for cell in values if values[cell].final_state == side]
        return Marks(labelled(winning[:MOST_MARKED]), f"{who} has a sure win.")
    rest = (
        " The other moves lose."
        if len(values) - len(losing) <= len(best or study.likely_moves[:1])
        else ""
    )
    if study.likely_moves:
        cell = study.likely_moves[0]
        return Marks({cell: STAR}, f"Probably best: {analysis.position.board.place(cell)}.{rest}")
    if len(best) == len(values):
        is_a_draw = f"With best play, this is a draw whatever {who} does."
        return Marks({}, is_a_draw if study.is_proven else f"{who} has no choice.")
    if len(best) > MOST_MARKED >= len(losing) > 0 and len(best) + len(losing) == len(values):
        return Marks(labelled(losing), f"Any other move by {who} keeps the draw.")
    labels = dict.fromkeys(best[:MOST_MARKED], STAR) | labelled(best[:MOST_MARKED])
    if len(best) > MOST_MARKED:
        return Marks(labels, f"{who} has {len(best)} safe moves.")
    return Marks(
        labels, f"{who}'s best {'moves are' if len(best) > 1 else 'move is'} marked.{rest}"
    )


def key_to_signs(labels: Iterable[Label]) -> str:
    """What the short labels mean, for cells that are too small for words."""
    signs = {each.short[:1]: f"{each.short} {each.text}" for each in labels}
    return ", ".join(words for sign, words in signs.items() if sign in ("+", "=", "−"))


def with_reasons(picture: Picture, comment: Comment, said: Explanation, mover: Side) -> Picture:
    """What a move let happen is red, and what a good move does is gold."""
    if said.better is None and not comment.verdict.is_mistake:
        return picture._replace(lit=said.played.cells)
    rival, labels = other(mover), dict(picture.labels)
    signs = numbered(said.played.line, rival)
    if said.played.idea and signs:
        signs = {said.played.line[0]: Label(f"then {rival.upper()}", f"{rival.upper()}!", rival)}
    if picture.position.turn != mover:  # The move is on the board, and so is too late to mend.
        endings = {cell: label for cell, label in labels.items() if label != STAR}
        return picture._replace(labels=labels | signs | endings, shaded=said.played.cells)
    if comment.better is not None:
        labels.setdefault(comment.better, STAR)
    good = sum(1 << cell for cell in labels)  # A good move is never shown as a danger.
    lit = said.better.cells if said.better else 0
    return picture._replace(labels=signs | labels, shaded=said.played.cells & ~good, lit=lit)
