"""The panels beside the board: the score of this contest, and what is waiting today."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from engine.rules.game import Side
from storage.totals import Score
from tui.fullscreen.keys import key_style_of
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.game.actions import PLAY
from tui.wording.progress import Waiting

NAME_WIDTH = 15


class Contestant(NamedTuple):
    name: str
    side: Side
    is_to_move: bool = False


class Scoreboard(Widget):
    BORDER_TITLE = "Score"
    DEFAULT_CLASSES = "panel"

    pair = reactive((Contestant("", "x"), Contestant("", "o")))
    score = reactive(Score(0, 0, 0))
    overall = reactive("")

    def render(self) -> Content:
        score, (first, second) = self.score, self.pair
        is_narrow, digits = self.size.width < 2 * NAME_WIDTH - 5, len(f"{max(score):,}") + 1
        name_width = self.size.width - digits if is_narrow else NAME_WIDTH
        room = max(0, self.size.width - name_width - digits - 1)

        def row(name: Content, count: int, ink: str) -> Content:
            bar = "■" * (count if max(score) <= room else round(room * count / max(score)))
            name = name.truncate(name_width, ellipsis=True, pad=True)
            return Content.assemble(
                name, (f"{count:>{digits},}", f"bold {ink}"), (f" {bar}" if room else "", ink)
            )

        rows = [
            row(_badge(first, is_narrow), score.won, f"${first.side}"),
            row(_badge(second, is_narrow), score.lost, f"${second.side}"),
            row(
                Content.styled("Draws" if is_narrow else "   Draws", "$muted"), score.drawn, "$cat"
            ),
        ]
        return Content("\n").join(
            [*rows, Content.styled("" if is_narrow else self.overall, "$muted")]
        )


def _badge(contestant: Contestant, is_narrow: bool) -> Content:
    """Return a contestant's mark and name, in reverse video if they are to move."""
    name, side, is_to_move = contestant
    mark = "" if is_narrow else f" {side.upper()} "
    words = "" if name == side.upper() and mark else name + ("" if is_narrow else " ")
    badge = Content.assemble((mark, f"bold ${side}"), (words, f"${side}" if is_narrow else ""))
    return badge.stylize(f"bold reverse ${side}") if is_to_move else badge


ROWS = 5
NARROW = 20


class Today(LinkedText):
    BORDER_TITLE = "Today"
    DEFAULT_CLASSES = "panel"

    rows: reactive[Sequence[Waiting]] = reactive(())
    """The panel's rows. They start empty, since they are not worth delaying the board for."""
    tip = reactive("")

    def render(self) -> Content:
        rows = [*map(self._row, self.rows), *[Content("")] * (ROWS - len(self.rows))]
        if self.size.width >= NARROW and self.size.height > ROWS + 3:
            rows.append(Content.styled(f"\n{self.tip}", "$muted"))
        return Content("\n").join(rows)

    def _row(self, row: Waiting) -> Content:
        [action] = (each for each in PLAY if each.name == row.action)
        width, key = self.size.width, key_style_of(self.screen).key(action.key_title)
        words = Content.assemble(
            (f"{key} ", "bold $accent"), row.words if width >= NARROW else row.briefly
        )
        if words.cell_length + len(row.aside) < width and width >= NARROW:
            words += Content.styled(row.aside.rjust(width - words.cell_length), "$win")
        target = row.action if "." in row.action else f"screen.{row.action}"
        return link(words.truncate(width, ellipsis=True, pad=True), target)
