"""A contest: each side's wins and the draws, with a bar for each where there is room."""

from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from engine.opponents.rating import Rating
from engine.rules.game import Side
from storage.totals import Score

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
    new_rating: reactive[tuple[Rating | None, int]] = reactive((None, 0))
    """After a rated game, with its change. It takes the place of `overall`."""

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
        rating, gain = self.new_rating
        if rating is None:
            return Content("\n").join(
                [*rows, Content.styled("" if is_narrow else self.overall, "$muted")]
            )
        change = f"{'▲' if gain > 0 else '▼'}{abs(gain)}" if gain and rating.games > 1 else ""
        name = "★" if is_narrow else "Rating"
        note = " provisional" if rating.is_provisional and not is_narrow else ""
        news = Content.assemble(
            (f"{name} {rating.points} ", "bold"),
            (change, "$win" if gain > 0 else "$loss"),
            (note, "$muted"),
        )
        return Content("\n").join([*rows, news])


def _badge(contestant: Contestant, is_narrow: bool) -> Content:
    """The mark and the name, in reverse for whoever is to move."""
    name, side, is_to_move = contestant
    mark = "" if is_narrow else f" {side.upper()} "
    words = "" if name == side.upper() and mark else name + ("" if is_narrow else " ")
    badge = Content.assemble((mark, f"bold ${side}"), (words, f"${side}" if is_narrow else ""))
    return badge.stylize(f"bold reverse ${side}") if is_to_move else badge
