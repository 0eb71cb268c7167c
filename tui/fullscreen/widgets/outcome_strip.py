"""How the outcome under perfect play changed from move to move."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from engine.analysis.study import Study
from tui.fullscreen.themes import RESULT_INKS
from tui.fullscreen.widgets.window import window

LEVELS = ("X wins ", "cat    ", "O wins ")
DOTS = "⠉⠒⠤⣀"
"""Four heights within a row, for estimates. A proof is a solid point."""
LETTERS = {"x": "X", "d": "=", "o": "O", None: "·"}


class OutcomeStrip(Widget):
    """A graph over three rows or, with little room, a row of letters."""

    BORDER_TITLE = "Outcome"
    DEFAULT_CLASSES = "panel"

    studies: reactive[list[Study | None]] = reactive(list)
    """One for the empty board, and one after each move. None is not studied yet."""
    current = reactive(0)

    def watch_studies(self) -> None:
        has_estimates = any(each and not each.is_proven for each in self.studies)
        self.border_subtitle = "● proven  ⠒ estimate" if has_estimates else ""

    def render(self) -> Content:
        width, height = self.size
        if height < len(LEVELS):
            return Content("").join(map(self._letter, self._plies(width)))
        room = width - len(LEVELS[0])
        step = 2 if 2 * len(self.studies) <= room else 1
        return Content("\n").join(
            Content.assemble(
                (name, "$muted"), *(self._point(ply, row, step) for ply in self._plies(room))
            )
            for row, name in enumerate(LEVELS)
        )

    def _plies(self, room: int) -> range:
        return window(len(self.studies), self.current, room)

    def _letter(self, ply: int) -> Content:
        study = self.studies[ply]
        outcome = study.analysis.value.final_state if study else None
        current = " reverse" if ply == self.current else ""
        return Content.styled(LETTERS[outcome], RESULT_INKS[outcome] + current)

    def _point(self, ply: int, row: int, step: int) -> tuple[str, str]:
        study, is_current = self.studies[ply], ply == self.current
        heights = len(LEVELS) * len(DOTS)
        depth = min(int((1 - study.outlook) / 2 * heights), heights - 1) if study else -1
        if study is None or depth // len(DOTS) != row:
            return ("│" if is_current else " ").ljust(step), "$faint"
        if not study.is_proven:
            return DOTS[depth % len(DOTS)] * step, "bold $accent" if is_current else "$muted"
        following = next(iter(self.studies[ply + 1 : ply + 2]), None)
        goes_on = following and following.is_proven and following.outlook == study.outlook
        point = ("◆" if is_current else "●").ljust(step, "─" if goes_on else " ")
        return point, RESULT_INKS[study.analysis.value.final_state]
