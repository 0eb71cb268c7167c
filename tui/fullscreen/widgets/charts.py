"""The statistics, drawn."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from engine.opponents.ladder import Rung, next_rung
from engine.opponents.rating import Rating
from engine.rules.game import Rules
from storage.statistics import CAT, LOSS, WIN, Statistics, Tally
from tui.fullscreen.widgets.graph import graph
from tui.wording.narration import game_title, opponent_title
from tui.wording.progress import RESULT_HEADINGS
from tui.wording.statistics import breakdown, highlights

LONGEST_NAME = 18
FORM_LEVELS = (
    (WIN, "Won   ", "▲", "$win"),
    (CAT, "Drawn ", "●", "$cat"),
    (LOSS, "Lost  ", "▼", "$loss"),
)


def bar(tally: Tally, width: int) -> Content:
    """Wins, draws and losses in proportion, each in a weight of its own."""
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

    BORDER_TITLE = "Latest games"

    more_facts: reactive[Sequence[tuple[str, str]]] = reactive((), layout=True)

    def render(self) -> Content:
        room = max(2, self.size.width - len("Drawn "))
        recent = self.stats.form[-(room // 2) :].rjust(room // 2)
        levels = [
            Content.assemble(
                (name, "$muted"),
                *((f"{sign} ", ink) if game == level else ("· ", "$grid") for game in recent),
            ).rstrip()
            for level, name, sign, ink in FORM_LEVELS
        ]
        facts = [
            Content.assemble((f"{name:<{13 if self.size.width < 44 else 15}}", "$muted"), fact)
            for name, fact in (*highlights(self.stats), *self.more_facts)
        ]
        return Content("\n").join(levels + facts)


class RatingChart(Widget):
    DEFAULT_CLASSES = "panel"

    ratings: reactive[Sequence[Rating]] = reactive(())

    def render(self) -> Content:
        points = [rating.points for rating in self.ratings[1:]]
        if len(points) < 2:
            return Content.styled(
                "Your rating is drawn here once two games count for it.", "$muted"
            )
        width, height = self.size.width - len("1000 "), self.size.height
        rows, lowest, highest = graph(
            [points[x * len(points) // width] for x in range(width - 1)] + points[-1:], height
        )
        axis = {0: highest, height - 1: lowest}
        return Content("\n").join(
            Content.assemble((f"{axis.get(y, ''):>4} ", "$muted"), (row, "$o 55%"))
            for y, row in enumerate(rows)
        )


class LadderTable(Chart):
    """For each board: its rungs, and the player's rating."""

    BORDER_TITLE = "Ladders and ratings"

    ladders: reactive[Mapping[Rules, Sequence[Rung]]] = reactive({}, layout=True)
    ratings: reactive[Mapping[Rules, Sequence[Rating]]] = reactive({})

    def render(self) -> Content:
        return Content("\n").join(map(self._row, self.ladders))

    def _row(self, board: Rules) -> Content:
        ladder, rating = self.ladders[board], self.ratings.get(board, [None])[-1]
        upcoming = next_rung(ladder)
        state = f"Next: {opponent_title(upcoming.opponent)}" if upcoming else "Finished"
        return Content.assemble(
            game_title(board).ljust(16),
            *(("✓", "$win") if rung.is_climbed else ("·", "$faint") for rung in ladder),
            " " * (8 - len(ladder)),
            (
                f"{rating.points:>5}{'?' if rating.is_provisional else ' '}" if rating else " " * 6,
                "bold",
            ),
            (f" {state}" if self.size.width > 44 else "", "$muted"),
        )


class BreakdownTable(Chart):
    """The results by opponent, by side and by board."""

    BORDER_TITLE = "Results"

    def render(self) -> Content:
        tables = breakdown(self.stats)
        rows = [row for table in tables.values() for row in table]
        width = max([len("Drawn"), *(len(str(tally.games)) for _, tally in rows)]) + 1
        longest = max([len("Computer"), *(cell_len(name) for name, _ in rows)])
        name_width = max(1, min(LONGEST_NAME, longest, self.size.width - 3 * width))
        room = self.size.width - name_width - 3 * width - 2

        def line(name: str, tally: Tally) -> Content:
            counts = f"{tally.wins:>{width}}{tally.cats:>{width}}{tally.losses:>{width}}"
            figures = Content(set_cell_size(name, name_width) + counts)
            return figures + "  " + bar(tally, room) if room > 3 else figures

        def heading(name: str) -> Content:
            inks = zip(RESULT_HEADINGS, ("$win", "$cat", "$loss"), strict=True)
            return Content.assemble(
                (name.ljust(name_width), "bold"), *((word.rjust(width), ink) for word, ink in inks)
            )

        return Content("\n\n").join(
            Content("\n").join([heading(name), *(line(*row) for row in table)])
            for name, table in tables.items()
        )
