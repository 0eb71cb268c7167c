"""The score between the two players of the game in play."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget

from engine.rules.game import Side
from storage.totals import Score

NARROW = 20


class Contestant(NamedTuple):
    name: str
    side: Side
    is_to_move: bool = False


class Scoreboard(Widget):
    DEFAULT_CLASSES = "panel"

    pair = reactive((Contestant("", "x"), Contestant("", "o")))
    sitting, score = reactive(Score()), reactive(Score())
    overall = reactive(("", ""))
    """The score over every board, in full and in a shorter form."""
    game = var("")

    def watch_game(self) -> None:
        self.border_title = Content(self.game)

    def render(self) -> Content:
        (first, second), is_narrow = self.pair, self.size.width < NARROW
        columns = {"Total": self.score} if is_narrow else {"Now": self.sitting, "Total": self.score}
        widths = [
            max(len(f"{max(score):,}"), 0 if is_narrow else len(heading)) + 1
            for heading, score in columns.items()
        ]

        def row(name: Content, cells: Iterable[str], ink: str) -> Content:
            name = name.truncate(self.size.width - sum(widths), ellipsis=True, pad=True)
            return name + Content.styled("".join(map(str.rjust, cells, widths)), ink)

        def counts(outcome: str) -> list[str]:
            return [f"{getattr(score, outcome):,}" for score in columns.values()]

        draws = Content.styled("Draws" if is_narrow else "   Draws", "$muted")
        rows = [
            row(_badge(first, is_narrow), counts("won"), f"bold ${first.side}"),
            row(_badge(second, is_narrow), counts("lost"), f"bold ${second.side}"),
            row(draws, counts("drawn"), "bold $cat"),
        ]
        if is_narrow:
            now = f"Now {self.sitting.won}–{self.sitting.lost}" if any(self.sitting) else ""
            return Content("\n").join([*rows, Content.styled(now, "$muted")])
        heading = row(Content(""), columns, "$muted")
        in_full, in_short = self.overall
        overall = in_full if len(in_full) <= self.size.width else in_short
        return Content("\n").join([heading, *rows, Content.styled(overall, "$muted")])


def _badge(contestant: Contestant, is_narrow: bool) -> Content:
    """Return a contestant's mark and name, in reverse video if they are to move."""
    name, side, is_to_move = contestant
    mark = "" if is_narrow else f" {side.upper()} "
    words = "" if name == side.upper() and mark else name + ("" if is_narrow else " ")
    badge = Content.assemble((mark, f"bold ${side}"), (words, f"${side}" if is_narrow else ""))
    return badge.stylize(f"bold reverse ${side}") if is_to_move else badge
