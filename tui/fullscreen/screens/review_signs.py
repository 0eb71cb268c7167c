"""The signs that a review puts on the board, each with one meaning, and the legend for them."""

from typing import NamedTuple

from engine.games import kind_of
from engine.rules.game import State
from engine.rules.notation import cells_named_in
from engine.solving.solver import solved
from engine.wording import own_moves, prospect
from tui.fullscreen.widgets.picture import PLAYED, STAR, Label, numbered
from tui.game.reviewing import Review

MOST_NUMBERED = 9
"""The most moves of a line that get a number. Two digits would not fit the smallest cells."""
BEST_FEW = STAR, Label("2", "2", "cursor"), Label("3", "3", "cursor")
NAMED = Label("!", "!", "cursor")


class Signs(NamedTuple):
    labels: dict[int, Label]
    legend: list[str]
    lit: int = 0


def signs_of(review: Review, words: str) -> Signs:
    """Return the board's signs. Each cell named in `words` is marked, or lit if it is taken."""
    labels, legend, lit = _usual_signs(review)
    position = review.shown.position
    named = [cell for cell in cells_named_in(position.board, words) if cell not in labels]
    empty = dict.fromkeys((cell for cell in named if not position.mark_at(cell)), NAMED)
    legend += ["! the cell that is named"] if empty else []
    return Signs(labels | empty, legend, lit | sum(1 << cell for cell in named))


def _usual_signs(review: Review) -> Signs:
    position, slip = review.shown.position, review.slip
    is_solved = kind_of(position.board).is_solved
    if review.to_come:
        line = numbered(review.to_come[:MOST_NUMBERED], position.turn)
        is_about = slip and review.line_shown == "better" and position.ply == review.ply
        lit = review.explanation(review.ply).cells if is_about else 0
        return Signs(line, ["1 2 3 the moves, in order"], lit)
    if review.is_trying:
        if review.shown.result or review.is_withheld:
            return Signs({}, [])
        if is_solved:
            return _endings(position, {})
        best = review.opinion.advice.cells if review.opinion.advice else []
        labels = dict(zip(best, BEST_FEW, strict=False))
        signs = " ".join(label.text for label in labels.values())
        return Signs(labels, [f"{signs} the best move{'s' * (len(labels) > 1)}"] if best else [])
    if review.has_a_side_line or not (slip or review.remark):
        return Signs({}, [])
    played = review.match.moves[review.ply]
    labels, legend = {played: PLAYED}, ["? the move that was played"]
    if slip is None or slip.better is None or review.is_a_question:
        return Signs(labels, legend)
    if is_solved:
        return _endings(position, {played: "played", slip.better: "better"})
    return Signs(labels | {slip.better: STAR}, [*legend, "★ the better move"])


def _endings(position: State, captions: dict[int, str]) -> Signs:
    """Label each empty cell with how that move ends, counting the winner's own moves."""
    labels, side = {}, position.turn
    for cell, value in solved(position).moves.items():
        label = Label("draw", "=", "cat")
        if value.final_state != "d":
            value = value._replace(moves_to_end=own_moves(value.moves_to_end or 0))
            sign, ink = ("+", "win") if value.final_state == side else ("−", "loss")
            label = Label(prospect(value, side), f"{sign}{value.moves_to_end}", ink)
        labels[cell] = label._replace(caption=captions.get(cell, ""))
    return Signs(labels, [f"Each cell shows how that move ends for {side.upper()}."])
