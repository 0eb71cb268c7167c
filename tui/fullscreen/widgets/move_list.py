"""The moves of a game, with a verdict beside each where there is one."""

from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content
from textual.reactive import reactive

from engine.review.verdicts import Comment, Verdict
from engine.rules.match import Match
from tui.fullscreen.widgets.controls import LinkedText, link, window

LABEL_INKS = {
    "winning": "$win",
    "best": "$muted",
    "missed win": "$accent",
    "mistake": "$loss",
    "losing move": "bold $loss",
}


class MoveList(LinkedText):
    BORDER_TITLE = "Moves"
    DEFAULT_CLASSES = "panel"

    match: reactive[Match | None] = reactive(None)
    current = reactive(0)
    """The move, counted from 1, to point at and keep in view."""
    comments: reactive[Sequence[Comment | None]] = reactive(())
    lesson = reactive("")
    """Stays under the moves until they need the room."""

    def render(self) -> Content:
        if not self.match:
            return Content("")
        in_view = window(len(self.match.moves), self.current - 1, self.size.height)
        rows = [self._row(self.match, index) for index in in_view]
        lesson = wrap(self.lesson, max(10, self.size.width - 2))
        spare = self.size.height - len(rows) - len(lesson)
        if spare >= 0:
            rows += [
                Content.styled(f" {line}", "$muted") for line in ([""] if spare else []) + lesson
            ]
        return Content("\n").join(rows)

    def _row(self, match: Match, index: int) -> Content:
        side, is_current = match.positions[index].turn, index + 1 == self.current
        place = match.board.place(match.moves[index])
        comment = self.comments[index] if self.comments else None
        row = Content.assemble(
            ("▸" if is_current else " ", "$accent"),
            (f"{index + 1:>2} ", "$faint"),
            (side.upper(), f"bold ${side}"),
            (
                f" {place:<{13 if match.board.has_named_cells else 3}} ",
                "bold" if is_current else "",
            ),
        )
        if comment is None:
            return row
        if label := comment.verdict.label:
            doubt = "?" if comment.verdict == Verdict.LIKELY_MISTAKE else ""
            row += Content.styled(label + doubt, LABEL_INKS[label])
        return link(row, f"screen.go_to({index + 1})")
