"""How the outcome under perfect play changed from move to move."""

from textual.content import Content
from textual.widget import Widget

from engine.rules.game import Result
from tui.fullscreen.themes import RESULT_INKS
from tui.fullscreen.widgets.window import window

LEVELS: dict[Result, str] = {"x": "X wins ", "d": "cat    ", "o": "O wins "}
LETTERS = {"x": "X", "d": "=", "o": "O", None: "?"}


class OutcomeStrip(Widget):
    """A line that steps between three levels or, with little room, a row of letters."""

    BORDER_TITLE = "Outcome"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._outcomes: list[Result | None] = []
        self._current = 0

    def show(self, outcomes: list[Result | None], current: int) -> None:
        """One outcome for the empty board, and one after each move. None is unproven."""
        self._outcomes, self._current = outcomes, current
        self.refresh()

    def _plies(self, room: int) -> range:
        return window(len(self._outcomes), self._current, room)

    def render(self) -> Content:
        width, height = self.size
        if height < len(LEVELS):
            return Content("").join(map(self._letter, self._plies(width)))
        room = width - len(LEVELS["x"])
        step = 2 if 2 * len(self._outcomes) <= room else 1
        return Content("\n").join(
            Content.assemble(
                (name, "$muted"), *(self._point(ply, level, step) for ply in self._plies(room))
            )
            for level, name in LEVELS.items()
        )

    def _letter(self, ply: int) -> Content:
        outcome = self._outcomes[ply]
        return Content.styled(
            LETTERS[outcome], RESULT_INKS[outcome] + " reverse" * (ply == self._current)
        )

    def _point(self, ply: int, level: Result, step: int) -> tuple[str, str]:
        outcome, is_current = self._outcomes[ply], ply == self._current
        if outcome is None:  # It could be at any level.
            return "?".ljust(step), "$accent" if is_current else "$faint"
        if level != outcome:
            return ("│" if is_current else " ").ljust(step), "$faint"
        goes_on = self._outcomes[ply + 1 : ply + 2] == [outcome]
        return ("◆" if is_current else "●").ljust(step, "─" if goes_on else " "), RESULT_INKS[level]
