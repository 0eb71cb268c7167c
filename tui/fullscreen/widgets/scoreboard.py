"""A contest: two large figures with the cats between them or, in little room, short lines."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits, Static

from engine.rules.game import Side
from engine.rules.notation import counted
from storage.totals import Score

NAME_WIDTH = 13
LARGEST_IN_FIGURES = 999


class Contestant(NamedTuple):
    name: str
    side: Side | None = None
    is_to_move: bool = False


class Scoreboard(Widget):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._shown: object = None
        self._score: Score | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="names")
        yield Digits()
        yield Static(id="cats")
        yield Digits()
        yield Static(id="lines")
        yield Static(id="overall")

    def show(self, title: str, pair: list[Contestant], score: Score, overall: str = "") -> None:
        if self._shown == (title, pair, score, overall):
            return
        self._shown = title, pair, score, overall
        self.border_title = Content(title)
        inks = [each.side or ink for each, ink in zip(pair, ("win", "loss"), strict=True)]
        first, second = map(_badge, pair, inks)
        gap = " " * (2 * NAME_WIDTH + 1 - first.cell_length - second.cell_length)
        self._put("#names", Content.assemble(first, gap, second))
        self._put("#overall", Content(overall))
        lines = [
            Content.assemble((f"{score.first:,} ", f"bold ${inks[0]}"), _name(pair[0], inks[0])),
            Content.assemble((f"{score.second:,} ", f"bold ${inks[1]}"), _name(pair[1], inks[1])),
            Content.styled(counted(score.cat, "cat"), "$cat"),
        ]
        self._put("#lines", Content("\n").join(lines))
        for digits, ink in zip(self.query(Digits), inks, strict=True):
            digits.set_classes(ink)
        if score != self._score:  # These take a new layout, which a mere move must not.
            self._score = score
            self.set_class(max(score) > LARGEST_IN_FIGURES, "-in-lines")
            draws = "a draw" if score.cat == 1 else "draws"
            self._put("#cats", Content.assemble("\n", lines[2], (f"\n({draws})", "$faint")))
            for digits, total in zip(self.query(Digits), (score.first, score.second), strict=True):
                digits.update(str(total))

    def _put(self, selector: str, content: Content) -> None:
        self.query_one(selector, Static).update(content, layout=False)


def _name(contestant: Contestant, ink: str) -> Content:
    return Content.styled(
        contestant.name, f"bold reverse ${ink}" if contestant.is_to_move else "$muted"
    )


def _badge(contestant: Contestant, ink: str) -> Content:
    """The mark and the name, in reverse for whoever is to move."""
    name, side, is_to_move = contestant
    mark = f" {side.upper()}" if side and name != side.upper() else ""
    badge = Content.assemble((mark, f"bold ${ink}"), f" {name}")
    badge = badge.truncate(NAME_WIDTH - 1, ellipsis=True) + " "
    if is_to_move:
        badge = badge.stylize(f"bold reverse ${ink}")
    spare = max(0, 9 - badge.cell_length)
    return Content.assemble(" " * (spare // 2), badge, " " * (spare - spare // 2))
