"""A contest: two large figures with the cats between them or, in little room, short lines."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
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
    DEFAULT_CLASSES = "panel"

    pair = var((Contestant(""), Contestant("")), init=False)
    score = var(Score(0, 0, 0), init=False)
    overall = var("", init=False)

    def __init__(self) -> None:
        super().__init__()
        self._names, self._cats, self._lines, self._overall = (
            Static(id=name) for name in ("names", "cats", "lines", "overall")
        )
        self._figures = Digits(), Digits()
        self.watch_score()

    def compose(self) -> ComposeResult:
        first, second = self._figures
        yield from (self._names, first, self._cats, second, self._lines, self._overall)

    def watch_overall(self) -> None:
        self._overall.update(Content(self.overall), layout=False)

    def watch_score(self) -> None:
        score = self.score
        self.set_class(max(score) > LARGEST_IN_FIGURES, "-in-lines")
        cats, draws = counted(score.cat, "cat"), "a draw" if score.cat == 1 else "draws"
        self._cats.update(Content.assemble((f"\n{cats}", "$cat"), (f"\n({draws})", "$faint")))
        for digits, total in zip(self._figures, (score.first, score.second), strict=True):
            digits.update(str(total))
        self.watch_pair()

    def watch_pair(self) -> None:
        """This runs after every move, so it must not ask for a new layout."""
        pair, score = self.pair, self.score
        inks = [each.side or ink for each, ink in zip(pair, ("win", "loss"), strict=True)]
        first, second = map(_badge, pair, inks)
        gap = " " * (2 * NAME_WIDTH + 1 - first.cell_length - second.cell_length)
        self._names.update(Content.assemble(first, gap, second), layout=False)
        lines = [
            Content.assemble(
                (f"{score.first:,} ", f"bold ${inks[0]}"), _plain_name(pair[0], inks[0])
            ),
            Content.assemble(
                (f"{score.second:,} ", f"bold ${inks[1]}"), _plain_name(pair[1], inks[1])
            ),
            Content.styled(counted(score.cat, "cat"), "$cat"),
        ]
        self._lines.update(Content("\n").join(lines), layout=False)
        for digits, ink in zip(self._figures, inks, strict=True):
            digits.set_classes(ink)


def _plain_name(contestant: Contestant, ink: str) -> Content:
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
