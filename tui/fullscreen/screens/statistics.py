"""Totals, form, results by kind and by first move; and resetting them."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.rules.board import STANDARD
from engine.rules.notation import parse_board
from storage.statistics import Tally
from tui.fullscreen.screens.dialog import ConfirmScreen
from tui.fullscreen.screens.keys import BACK, key, scroll_keys
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.charts import BreakdownTable, Chart, FormChart
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.scoreboard import Contestant, Scoreboard
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.statistics import StatisticsView
from tui.text import statistics as words
from tui.text.narration import player_title
from tui.text.puzzles import progress_facts

SECONDS_FOR_A_FIRST_LOOK, SECONDS_TO_GRADE = 0.1, 4.0
LONGEST_RECORD = 7
"""The width of a cell at 80×24. A longer record takes three lines."""


def label_for(tally: Tally, in_figures: bool) -> Label:
    ink = "win" if tally.wins > tally.losses else "loss" if tally.losses > tally.wins else "cat"
    sign = {"win": "+", "loss": "−", "cat": "="}[ink]
    figures = words.record(tally)
    if len(figures) > LONGEST_RECORD:
        figures = f"W {tally.wins}\nC {tally.cats}\nL {tally.losses}"
    return Label(figures if in_figures else sign, sign, ink)


class StatisticsScreen(Page):
    KEYS = [
        *scroll_keys("Scroll"),
        key("r", "reset", "Reset", explained="Start the totals from zero"),
        key("u", "undo_reset", "Undo reset", explained="Undo the last reset"),
        key("b", "next_board", "Board", explained="First moves on another board"),
        key("w", "next_player", "Player", explained="Another player's, or everyone's"),
        key("e", "erase", "Erase all", explained="Erase every game, for good"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self, view: StatisticsView) -> None:
        super().__init__("Statistics")
        self._view = view

    def content(self) -> ComposeResult:
        yield Static(id="nothing")
        with VerticalScroll(id="charts", can_focus=False):
            with Vertical(id="left"):
                yield Scoreboard()
                with Vertical(id="openings", classes="panel"):
                    yield BoardView()
            with Vertical(id="right"):
                yield FormChart()
                yield BreakdownTable()

    def start(self) -> None:
        self.redraw()
        # Not before the first paint, with which it would compete.
        self.call_after_refresh(self.begin, self._catch_up)

    async def _catch_up(self) -> None:
        """A first look at the puzzles, and then a longer one at the games that wait."""
        for seconds in (SECONDS_FOR_A_FIRST_LOOK, SECONDS_TO_GRADE):
            has_graded, self._view.puzzles = await self.search(self._view.catch_up, seconds)
            if has_graded:
                self._view.reload()
            self.redraw()

    def follow_session(self) -> None:
        self._view.reload()
        self.redraw()
        self.begin(self._catch_up)

    def draw(self) -> None:
        stats = self._view.stats
        whose = player_title(self._view.player) if self._view.has_names else ""
        self.query_one(TitleBar).show(whose, words.period(stats))
        facts = progress_facts(self._view.puzzles) if self._view.puzzles else []
        self.query_one(FormChart).more_facts = facts
        self.set_class(not stats.overall.games, "-empty")
        nothing = str(
            self._view.error or "\n\n".join([*words.without_games(stats), *map(": ".join, facts)])
        )
        self.query_one("#nothing", Static).update(Content(nothing))
        pair = [Contestant(whose or "You"), Contestant("Computer")]
        self.query_one(Scoreboard).show("Wins on every board", pair, stats.totals.against_computer)
        for chart in self.query(Chart):
            chart.show(stats)
        self.query_one("#right").styles.min_height = sum(
            chart.height_needed for chart in self.query(Chart)
        )
        self._draw_openings()

    def _draw_openings(self) -> None:
        board = parse_board(self._view.board_name)
        tallies = self._view.stats.by_opening.get(board.name, {})
        labels = {cell: label_for(tally, board == STANDARD) for cell, tally in tallies.items()}
        self.query_one(BoardView).show(Picture(board.start, labels=labels))
        panel = self.query_one("#openings")
        panel.border_title = f"First move, {board.title.partition(',')[0]}"
        panel.border_subtitle = "won-cat-lost" if board == STANDARD else "+ ahead, − behind"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        stats = self._view.stats
        return super().check_action(action, parameters) and {
            "scroll": bool(stats.overall.games) and self.query_one(VerticalScroll).max_scroll_y > 0,
            "reset": bool(stats.totals),
            "undo_reset": stats.last_reset is not None,
            "next_player": self._view.has_names,
            "next_board": len(stats.by_board) > 1,
        }.get(action, True)

    def action_next_player(self) -> None:
        self._view.next_player()
        self.redraw()
        self.begin(self._catch_up)

    def action_next_board(self) -> None:
        self._view.next_board()
        self.redraw()

    def action_reset(self) -> None:
        view = self._view
        question = ConfirmScreen(*words.reset_question(view.player, view.has_names), "Reset")
        self.open(question, lambda _: self.amend(partial(self.session.reset, view.player)))

    def action_undo_reset(self) -> None:
        self.amend(partial(self.session.undo_reset, self._view.stats.last_reset_was_of))
        self.follow_session()

    def action_erase(self) -> None:
        question = ConfirmScreen(*words.erase_question(), "Erase for good")
        self.open(question, lambda _: self.amend(self.session.erase_history))
