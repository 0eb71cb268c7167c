"""The statistics, drawn."""

from textual.content import Content
from textual.widget import Widget

from storage.statistics import CAT, LOSS, WIN, Statistics, Tally
from tui.text.statistics import breakdown, highlights

FORM_LEVELS = (
    (WIN, "won  ", "▲", "$win"),
    (CAT, "cat  ", "●", "$cat"),
    (LOSS, "lost ", "▼", "$loss"),
)


def bar(tally: Tally, width: int) -> Content:
    """Wins, cats and losses in proportion, each at a height of its own."""
    won = round(width * tally.wins / tally.games)
    unbeaten = round(width * (tally.wins + tally.cats) / tally.games)
    return Content.assemble(
        ("▅" * won, "$win"), ("▃" * (unbeaten - won), "$cat"), ("▂" * (width - unbeaten), "$loss")
    )


class Chart(Widget):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.stats = Statistics()

    def show(self, stats: Statistics) -> None:
        self.stats = stats
        self.refresh(layout=True)

    @property
    def height_needed(self) -> int:
        return str(self.render()).count("\n") + 1 + self.styles.gutter.height


class FormChart(Chart):
    """A column for each recent game, the latest on the right, over the streaks."""

    BORDER_TITLE = "Recent form"

    def render(self) -> Content:
        room = max(2, self.size.width - len("lost "))
        recent = self.stats.form[-(room // 2) :].rjust(room // 2)
        levels = [
            Content.assemble(
                (name, "$muted"),
                *((f"{sign} ", ink) if game == level else ("· ", "$grid") for game in recent),
            ).rstrip()
            for level, name, sign, ink in FORM_LEVELS
        ]
        facts = [
            Content.assemble((f"{name:<13}", "$muted"), fact)
            for name, fact in highlights(self.stats)
        ]
        return Content("\n").join(levels + facts)


class BreakdownTable(Chart):
    BORDER_TITLE = "Results"
    BORDER_SUBTITLE = "Asst: assisted wins"

    def render(self) -> Content:
        rows = breakdown(self.stats)
        width = max(5, len(str(self.stats.overall.games)) + 1)
        heading = Content.assemble(
            " " * 9,
            ("Won".rjust(width), "$win"),
            ("Cat".rjust(width), "$cat"),
            ("Lost".rjust(width), "$loss"),
            ("Asst".rjust(width), "$muted"),
        )
        room = self.size.width - len(heading) - 2
        lines = [heading]
        for name, tally in rows:
            counts = "".join(
                f"{count:>{width}}" for count in (tally.wins, tally.cats, tally.losses)
            )
            line = Content.assemble(
                f"{name:<9}{counts}", (f"{tally.assisted_wins or '':>{width}}", "$muted")
            )
            line = line + "  " + bar(tally, room) if room > 3 and tally.games else line
            lines.append(line.stylize("bold") if tally is self.stats.overall else line)
        return Content("\n").join(lines)
