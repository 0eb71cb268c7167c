"""The course of a game: its moves with their verdicts, and a graph of who was winning."""

from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content
from textual.geometry import clamp
from textual.reactive import reactive
from textual.widget import Widget

from engine.review.study import Study
from engine.review.verdicts import Comment, Verdict
from engine.rules.match import Match
from tui.fullscreen.themes import RESULT_INKS
from tui.fullscreen.widgets.controls import LinkedText, link, window

LEVELS = ("X wins ", "draw   ", "O wins ")
DOTS = "⠉⠒⠤⣀"
"""The signs that plot an estimate at four heights within a row. A proof is a solid point."""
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
    """Text that is shown under the moves until they need the room."""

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
            (f"{index + 1:>{max(2, len(str(len(match.moves))))}} ", "$faint"),
            (side.upper(), f"bold ${side}"),
            (
                f" {place:<{len(match.board.place(match.board.size - 2))}} ",
                "bold" if is_current else "",
            ),
        )
        if comment is None:
            return row
        if label := comment.verdict.label:
            doubt = "?" if comment.verdict == Verdict.LIKELY_MISTAKE else ""
            row += Content.styled(label + doubt, LABEL_INKS[label])
        return link(row, f"screen.go_to({index + 1})")


class OutcomeStrip(Widget):
    BORDER_TITLE = "Who is winning"
    DEFAULT_CLASSES = "panel"

    studies: reactive[list[Study | None]] = reactive(list)
    """The study of the empty board, and of the position after each move. None if not yet made."""
    current = reactive(0)

    def watch_studies(self) -> None:
        has_estimates = any(each and not each.is_proven for each in self.studies)
        self.border_subtitle = "● sure  ⠒ probable" if has_estimates else ""

    def render(self) -> Content:
        width, height = self.size
        rows, room = height - 1 | 1, width - len(LEVELS[0])  # An odd number has a middle.
        step = clamp(room // max(1, len(self.studies)), 1, 4)
        names = dict(zip((0, rows // 2, rows - 1), LEVELS, strict=True))
        return Content("\n").join(
            Content.assemble(
                (names.get(row, "").ljust(len(LEVELS[0])), "$muted"),
                *(self._point(ply, row, rows, step) for ply in self._plies(room)),
            )
            for row in range(rows)
        )

    def _plies(self, room: int) -> range:
        return window(len(self.studies), self.current, room)

    def _point(self, ply: int, row: int, rows: int, step: int) -> tuple[str, str]:
        study, is_current = self.studies[ply], ply == self.current
        heights = rows * len(DOTS)
        depth = min(int((1 - study.outlook) / 2 * heights), heights - 1) if study else -1
        if study is None or depth // len(DOTS) != row:
            return ("│" if is_current else " ").ljust(step), "$faint"
        if not study.is_proven:
            return DOTS[depth % len(DOTS)] * step, "bold $accent" if is_current else "$muted"
        following = next(iter(self.studies[ply + 1 : ply + 2]), None)
        goes_on = following and following.is_proven and following.outlook == study.outlook
        point = ("◆" if is_current else "●").ljust(step, "─" if goes_on else " ")
        return point, RESULT_INKS[study.analysis.value.final_state]
