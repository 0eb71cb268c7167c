"""The widgets of the statistics: a list of facts, the rating's graph and the results table."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from rich.cells import cell_len
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from engine.opponents.rating import PROVISIONAL_GAMES, Rating
from storage.totals import Score
from tui.fullscreen.widgets.controls import badge
from tui.wording.progress import RESULT_HEADINGS, Row

BLOCKS = " ▁▂▃▄▅▆▇█"
LEAST_SPAN = 50
"""The least range of the graph in rating points, so that a rating that hardly moves looks flat."""


def graph(values: Sequence[int], height: int) -> tuple[list[str], int, int]:
    """Draw a bar graph. Return its rows from the top, and the values at its bottom and its top."""
    lowest = min(values)
    highest, eighths = max(*values, lowest + LEAST_SPAN), len(BLOCKS) - 1
    tops = [1 + (each - lowest) * (eighths * height - 1) // (highest - lowest) for each in values]
    rows = [
        "".join(BLOCKS[max(0, min(top - eighths * row, eighths))] for top in tops)
        for row in reversed(range(height))
    ]
    return rows, lowest, highest


LONGEST_NAME = 14
FACT_WIDTH = 25
"""The room beside a fact's name in the narrowest window."""


class Chart(Widget):
    DEFAULT_CLASSES = "panel"

    @property
    def height_needed(self) -> int:
        return str(self.render()).count("\n") + 1 + self.styles.gutter.height


class FactList(Chart):
    BORDER_TITLE = "Practice"

    facts: reactive[Sequence[tuple[str, str]]] = reactive((), layout=True)

    def watch_facts(self) -> None:
        self.display = bool(self.facts)

    def render(self) -> Content:
        rows = (
            Content.assemble((f"{'' if number else name:<13}", "$muted"), line)
            for name, fact in self.facts
            for number, line in enumerate(wrap(fact, FACT_WIDTH))
        )
        return Content("\n").join(rows)


class RatingChart(Widget):
    DEFAULT_CLASSES = "panel"

    ratings: reactive[Sequence[Rating]] = reactive(())

    def render(self) -> Content:
        points = [rating.points for rating in self.ratings if not rating.is_provisional]
        if not points:
            words = f"It takes {PROVISIONAL_GAMES} games against the computer to find your rating."
            return Content.styled(words, "$muted")
        width, height = self.size.width - len("1000 "), self.size.height
        rows, lowest, highest = graph(
            [points[x * len(points) // width] for x in range(width - 1)] + points[-1:], height
        )
        axis = {0: highest, height - 1: lowest}
        return Content("\n").join(
            Content.assemble((f"{axis.get(y, ''):>4} ", "$muted"), (row, "$o 55%"))
            for y, row in enumerate(rows)
        )


class ResultsTable(Chart):
    """A table of the results on each rung of the ladder, and against everyone else."""

    BORDER_TITLE = "Results"

    tables: reactive[Mapping[str, Sequence[Row]]] = reactive({}, layout=True)

    def render(self) -> Content:
        rows = [row for table in self.tables.values() for row in table]
        width = max([len("Drawn"), *(len(str(max(row.score))) for row in rows)]) + 1
        longest = max([len("Computer"), *(cell_len(row.name) for row in rows)])
        name_width = max(1, min(LONGEST_NAME, longest, self.size.width - 3 * width - 5))

        def line(name: str, score: Score, standing: str) -> Content:
            return Content.assemble(
                Content(name).truncate(name_width, ellipsis=True, pad=True) + " ",
                badge(standing).truncate(4, pad=True),
                "".join(f"{count:>{width}}" for count in score) if any(score) else "",
            )

        def heading(name: str) -> Content:
            inks = zip(RESULT_HEADINGS, ("$win", "$cat", "$loss"), strict=True)
            words = ((word.rjust(width), ink) for word, ink in inks)
            return Content.assemble((name.ljust(name_width + 5), "bold"), *words)

        return Content("\n\n").join(
            Content("\n").join([heading(name), *(line(*row) for row in table)])
            for name, table in self.tables.items()
        )
