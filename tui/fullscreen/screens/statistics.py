"""Totals, form, results by kind and by first move; and resetting them."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.rules.board import STANDARD
from engine.rules.notation import parse_board
from storage.statistics import Tally
from tui.fullscreen.screens.dialog import ConfirmScreen
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.charts import BreakdownTable, FormChart
from tui.fullscreen.widgets.lists import Scroller
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.scoreboard import Contestant, Scoreboard
from tui.model.actions import STATISTICS
from tui.model.session import Session
from tui.text import statistics as words
from tui.text.narration import player_title
from tui.text.puzzles import progress_facts

SECONDS_FOR_A_FIRST_LOOK, SECONDS_TO_JUDGE = 0.1, 4.0
LONGEST_RECORD = 7
"""The width of a cell at 80×24. A longer record takes three lines."""


def label_for(tally: Tally, in_figures: bool) -> Label:
    ink = "win" if tally.wins > tally.losses else "loss" if tally.losses > tally.wins else "cat"
    sign = {"win": "+", "loss": "−", "cat": "="}[ink]
    figures = words.record(tally)
    if len(figures) > LONGEST_RECORD:
        figures = f"W {tally.wins}\nC {tally.cats}\nL {tally.losses}"
    return Label(figures if in_figures else sign, sign, ink)


class StatisticsScreen(Page, actions=STATISTICS):
    def __init__(self, session: Session) -> None:
        super().__init__("Statistics", session)
        self._view = session.statistics()
        self._nothing, self._scoreboard, self._board = (
            Static(id="nothing"),
            Scoreboard(),
            BoardView(),
        )
        self._scoreboard.border_title = "Wins on every board"
        self._openings = Vertical(self._board, id="openings", classes="panel")
        self._form, self._table = FormChart(), BreakdownTable()
        self._right = Vertical(self._form, self._table, id="right")

    def content(self) -> ComposeResult:
        with Scroller(id="charts"):
            yield self._nothing
            yield Vertical(self._scoreboard, self._openings, id="left")
            yield self._right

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
        self.set_class(not stats.overall.games, "-empty")
        nothing = "\n\n".join([*words.without_games(stats), *map(": ".join, facts)])
        self._nothing.update(Content(str(view.error or nothing)))
        self._scoreboard.pair = Contestant(whose or "You"), Contestant("Computer")
        self._scoreboard.score = stats.totals.against_computer
        self._form.stats, self._form.more_facts, self._table.stats = stats, facts, stats
        self._right.styles.min_height = self._form.height_needed + self._table.height_needed

        board = parse_board(view.board_name)
        tallies = stats.by_opening.get(board.name, {})
        labels = {cell: label_for(tally, board == STANDARD) for cell, tally in tallies.items()}
        self._board.picture = Picture(board.start, labels=labels)
        panel = self._openings
        panel.border_title = f"First move, {board.title.partition(',')[0]}"
        panel.border_subtitle = "won-cat-lost" if board == STANDARD else "+ ahead, − behind"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stats = self._view.stats
        return {
            "reset": bool(stats.totals),
            "undo_reset": stats.last_reset is not None,
            "next_player": self._view.has_names,
            "next_board": len(stats.by_board) > 1,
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
        self.amend(partial(self.session.undo_reset, self._view.stats.last_reset_was_of))

    def action_erase(self) -> None:
        question = ConfirmScreen(*words.erase_question(), "Erase for good")
        self.app.push_screen(question, partial(self.amend, self.session.erase_history))
