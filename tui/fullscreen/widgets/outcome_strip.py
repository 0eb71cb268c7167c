"""How the outcome under perfect play changed from move to move."""

from textual.content import Content
from textual.geometry import clamp
from textual.reactive import reactive
from textual.widget import Widget

from engine.review.study import Study
from tui.fullscreen.themes import RESULT_INKS
from tui.fullscreen.widgets.controls import window

LEVELS = ("X wins ", "draw   ", "O wins ")
DOTS = "⠉⠒⠤⣀"
"""Four heights within a row, for estimates. A proof is a solid point."""
LETTERS = {"x": "X", "d": "=", "o": "O", None: "·"}


class OutcomeStrip(Widget):
    """A graph or, with little room, a row of letters."""

    BORDER_TITLE = "Who is winning"
    DEFAULT_CLASSES = "panel"

    studies: reactive[list[Study | None]] = reactive(list)
    """One for the empty board, and one after each move. None is not studied yet."""
    current = reactive(0)

    def watch_studies(self) -> None:
        has_estimates = any(each and not each.is_proven for each in self.studies)
        self.border_subtitle = "● sure  ⠒ probable" if has_estimates else ""

    def render(self) -> Content:
        width, height = self.size
        if height < len(LEVELS):
            return Content("").join(map(self._letter, self._plies(width)))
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

    def _letter(self, ply: int) -> Content:
        study = self.studies[ply]
        outcome = study.analysis.value.final_state if study else None
        current = " reverse" if ply == self.current else ""
        return Content.styled(LETTERS[outcome], RESULT_INKS[outcome] + current)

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
