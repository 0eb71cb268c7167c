"""The statistics, drawn."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from storage.statistics import CAT, LOSS, WIN, Statistics, Tally
from tui.text.statistics import breakdown, highlights

LONGEST_NAME = 18
FORM_LEVELS = (
    (WIN, "won  ", "▲", "$win"),
    (CAT, "cat  ", "●", "$cat"),
    (LOSS, "lost ", "▼", "$loss"),
)


def bar(tally: Tally, width: int) -> Content:
    """Wins, cats and losses in proportion, each in a weight of its own."""
    won = round(width * tally.wins / tally.games)
    unbeaten = round(width * (tally.wins + tally.cats) / tally.games)
    return Content.assemble(
        ("■" * won, "$win"), ("▪" * (unbeaten - won), "$cat"), ("·" * (width - unbeaten), "$loss")
    )


class Chart(Widget):
    DEFAULT_CLASSES = "panel"

    stats = reactive(Statistics(), layout=True)

    @property
    def height_needed(self) -> int:
        return str(self.render()).count("\n") + 1 + self.styles.gutter.height


class FormChart(Chart):
    """A column for each recent game, the latest on the right, over the streaks."""

    BORDER_TITLE = "Recent form"

    more_facts: reactive[Sequence[tuple[str, str]]] = reactive((), layout=True)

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
            Content.assemble((f"{name:<15}", "$muted"), fact)
            for name, fact in (*highlights(self.stats), *self.more_facts)
        ]
        return Content("\n").join(levels + facts)


class BreakdownTable(Chart):
    """The results by opponent, by board and by side."""

    BORDER_TITLE = "Results"

    def render(self) -> Content:
        tables = breakdown(self.stats)
        any_help = self.stats.overall.assisted_wins > 0
        self.border_subtitle = "in brackets: wins with help" if any_help else ""
        rows = [row for table in tables.values() for row in table]
        name_width = min(
            LONGEST_NAME, max([len("Opponent"), *(cell_len(name) for name, _ in rows)])
        )
        won_width = max([len("Won"), *(len(_wins(tally)) for _, tally in rows)]) + 1
        width = max(5, len(str(self.stats.overall.games)) + 1)
        room = self.size.width - name_width - won_width - 2 * width - 2

        def line(name: str, tally: Tally) -> Content:
            counts = f"{_wins(tally):>{won_width}}{tally.cats:>{width}}{tally.losses:>{width}}"
            figures = Content(set_cell_size(name, name_width) + counts)
            return figures + "  " + bar(tally, room) if room > 3 else figures

        def heading(name: str) -> Content:
            return Content.assemble(
                (name.ljust(name_width), "bold"),
                ("Won".rjust(won_width), "$win"),
                ("Cat".rjust(width), "$cat"),
                ("Lost".rjust(width), "$loss"),
            )

        # Where there is room, the rows spread out to fill it.
        between = "\n\n" if self.size.height >= 2 * (len(rows) + 2 * len(tables)) else "\n"
        return Content(between + "\n").join(
            Content(between).join([heading(name), *(line(*row) for row in table)])
            for name, table in tables.items()
        )

    @property
    def height_needed(self) -> int:
        lines = sum(len(table) + 2 for table in breakdown(self.stats).values()) - 1
        return lines + self.styles.gutter.height


def _wins(tally: Tally) -> str:
    return f"{tally.wins} ({tally.assisted_wins})" if tally.assisted_wins else str(tally.wins)
