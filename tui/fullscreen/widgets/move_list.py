"""The moves of a game, with a verdict beside each where there is one."""

from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content
from textual.widget import Widget

from engine.analysis.review import Comment, Verdict
from engine.rules.match import Match
from tui.fullscreen.widgets.clicks import clickable
from tui.fullscreen.widgets.window import window

VERDICT_INKS = {
    **dict.fromkeys(Verdict, "$faint"),
    Verdict.BEST: "$muted",
    Verdict.SLOWER_WIN: "$accent",
    Verdict.PASSES_UP_A_WIN: "$accent",
    Verdict.LIKELY_MISTAKE: "italic $accent",
    Verdict.MISSED_WIN: "bold $accent",
    Verdict.LOSES: "$loss",
    Verdict.LOSING_MOVE: "$loss",
    Verdict.THE_LOSING_MOVE: "bold $loss",
}


class MoveList(Widget):
    BORDER_TITLE = "Moves"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._match: Match | None = None
        self._comments: Sequence[Comment | None] = ()
        self._current = 0
        self.lesson = ""

    def show(self, match: Match, current: int, comments: Sequence[Comment | None] = ()) -> None:
        """`current` is the move, counted from 1, to point at and keep in view."""
        if (match, current, comments) != (self._match, self._current, self._comments):
            self._match, self._current, self._comments = match, current, comments
            self.refresh()

    def _visible(self) -> range:
        count = len(self._match.moves) if self._match else 0
        return window(count, self._current - 1, self.size.height)

    def render(self) -> Content:
        if not self._match:
            return Content("")
        rows = [self._row(self._match, index) for index in self._visible()]
        rows = rows or [Content.styled(" No moves yet", "$faint")]
        # It stays until the moves need the room.
        lesson = wrap(self.lesson, max(10, self.size.width - 2))
        spare = self.size.height - len(rows) - len(lesson)
        if spare >= 0:
            rows += [
                Content.styled(f" {line}", "$muted") for line in ([""] if spare else []) + lesson
            ]
        return Content("\n").join(rows)

    def _row(self, match: Match, index: int) -> Content:
        side, is_current = match.positions[index].turn, index + 1 == self._current
        place = match.board.cell_name(match.moves[index])
        comment = self._comments[index] if self._comments else None
        row = Content.assemble(
            ("▸" if is_current else " ", "$accent"),
            (f"{index + 1:>2} ", "$faint"),
            (side.upper(), f"bold ${side}"),
            (
                f" {place:<{12 if match.board.has_named_cells else 3}} ",
                "bold" if is_current else "",
            ),
        )
        if comment is None:
            return row
        verdict = "" if comment.verdict == Verdict.UNPROVEN else comment.verdict.value
        row += Content.styled(verdict, VERDICT_INKS[comment.verdict])
        return clickable(row, f"go_to({index + 1})")
