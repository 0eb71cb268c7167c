"""The rating over time, the ladders, form and results; and resetting them."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tui.fullscreen.screens.dialog import ConfirmScreen
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.charts import BreakdownTable, FormChart, LadderTable, RatingChart
from tui.fullscreen.widgets.controls import Scroller
from tui.game.actions import STATISTICS
from tui.game.session import Session
from tui.wording import statistics as words
from tui.wording.narration import game_title, player_title
from tui.wording.progress import rating_words
from tui.wording.puzzles import progress_facts

SECONDS_FOR_A_FIRST_LOOK, SECONDS_TO_JUDGE = 0.1, 4.0
LEAST_GRAPH_HEIGHT = 7


class StatisticsScreen(Page, actions=STATISTICS):
    def __init__(self, session: Session) -> None:
        super().__init__("Statistics", session)
        self._view, self._nothing = session.statistics(), Static(id="nothing")
        self._graph, self._form = RatingChart(), FormChart()
        self._ladders, self._table = LadderTable(), BreakdownTable()
        self._left = Vertical(self._graph, self._form, id="left")
        self._right = Vertical(self._ladders, self._table, id="right")

    def content(self) -> ComposeResult:
        yield Scroller(self._nothing, self._left, self._right, id="charts")

    def on_mount(self) -> None:
        self.call_after_refresh(self._catch_up)  # It would compete with the first paint.

    @work(exclusive=True)
    async def _catch_up(self) -> None:
        """A first look at the puzzles, and then a longer one at the games that wait."""
        for seconds in (SECONDS_FOR_A_FIRST_LOOK, SECONDS_TO_JUDGE):
            has_judged, self._view.puzzles = await self.search(self._view.catch_up, seconds)
            if has_judged:
                self._view.reload()
            self.draw()

    def follow_session(self) -> None:
        self._view.reload()
        self.draw()
        self._catch_up()

    def draw(self) -> None:
        super().draw()
        view, stats = self._view, self._view.stats
        whose = player_title(view.player) if view.has_names else ""
        facts = progress_facts(view.puzzles) if view.puzzles else []
        self.title_bar.facts = whose, words.period(stats)
        self.set_class(not stats.totals, "-empty")
        nothing = "\n\n".join([words.nothing_yet(stats), *map(": ".join, facts)])
        self._nothing.update(Content(str(view.error or nothing)))
        self._form.stats, self._form.more_facts, self._table.stats = stats, facts, stats

        graph, ladders = self._graph, self._ladders
        graph.display = ladders.display = view.one_player is not None
        graph.ratings = view.ratings[view.board] if view.board else []
        graph.border_title = f"Rating: {game_title(view.board)}" if view.board else "Rating"
        graph.border_subtitle = f"Now {rating_words(graph.ratings[-1])}" if view.board else ""
        ladders.ladders, ladders.ratings = view.ladders(), view.ratings
        any_provisional = any(each[-1].is_provisional for each in view.ratings.values())
        ladders.border_subtitle = "✓ beaten" + ("  ? provisional" if any_provisional else "")
        self._left.styles.min_height = LEAST_GRAPH_HEIGHT * graph.display + self._form.height_needed
        self._right.styles.min_height = (
            ladders.height_needed * ladders.display + self._table.height_needed
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view = self._view
        return {
            "reset": bool(view.stats.totals),
            "undo_reset": view.stats.last_reset is not None
            and view.stats.last_reset_was_of == view.player,
            "next_player": view.has_names,
            "next_board": len(view.ratings) > 1,
            "erase": view.player is None,
        }.get(action, True)

    def action_next_player(self) -> None:
        self._view.next_player()
        self.follow_session()

    def action_next_board(self) -> None:
        self._view.next_board()
        self.draw()

    def action_reset(self) -> None:
        view = self._view
        question = ConfirmScreen(*words.reset_question(view.player, view.has_names), "Reset")
        reset = partial(self.session.reset, view.player)
        self.app.push_screen(question, partial(self.amend, reset))

    def action_undo_reset(self) -> None:
        self.amend(partial(self.session.undo_reset, self._view.player))

    def action_erase(self) -> None:
        question = ConfirmScreen(*words.erase_question(), "Erase for good")
        self.app.push_screen(question, partial(self.amend, self.session.erase_history))
