"""What is waiting for the player. Each row has its key, and can be clicked."""

from collections.abc import Sequence

from textual.content import Content
from textual.reactive import reactive

from engine.opponents.rating import Rating
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.fullscreen.widgets.graph import graph
from tui.game.actions import PLAY
from tui.wording.progress import Waiting

ROWS = 4
NARROW = 20


class Today(LinkedText):
    BORDER_TITLE = "Today"
    DEFAULT_CLASSES = "panel"

    rows: reactive[Sequence[Waiting]] = reactive(())
    """Empty at first, since they are not worth delaying the board for."""
    ratings: reactive[Sequence[Rating]] = reactive(())
    tip = reactive("")

    def render(self) -> Content:
        rows = [*map(self._row, self.rows), *[Content("")] * (ROWS - len(self.rows))]
        if self.size.width >= NARROW and self.size.height > 2 * ROWS:
            rows.append(Content.styled(f"\n{self.tip}", "$muted"))
        return Content("\n").join(rows)

    def _row(self, row: Waiting) -> Content:
        [action] = (each for each in PLAY if each.name == row.action)
        width = self.size.width
        words = Content.assemble(
            (f"{action.key_title} ", "bold $accent"), row.words if width >= NARROW else row.briefly
        )
        aside = self._graph() if row.action == "app.statistics" else row.aside
        if words.cell_length + len(aside) < width and width >= NARROW:
            words += Content.styled(aside.rjust(width - words.cell_length), "$win")
        target = row.action if "." in row.action else f"screen.{row.action}"
        return link(words.truncate(width, ellipsis=True, pad=True), target)

    def _graph(self) -> str:
        points = [rating.points for rating in self.ratings[1:][-10:]]
        return graph(points, 1)[0][0] if len(points) > 1 else ""
