"""Totals, form, results by kind and by first move; and resetting them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.rules.board import STANDARD
from engine.rules.notation import parse_board
from engine.rules.position import Position
from storage.errors import DatabaseError
from storage.grading import grade_waiting_games
from storage.statistics import Statistics, Tally, load_statistics
from tui.fullscreen.screens.dialog import ConfirmScreen
from tui.fullscreen.screens.keys import BACK, cycled, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.board_art import Label, Picture
from tui.fullscreen.widgets.charts import BreakdownTable, Chart, FormChart
from tui.fullscreen.widgets.scoreboard import Scoreboard
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.text import statistics as words

PAUSE_BEFORE_GRADING, SECONDS_TO_GRADE = 0.4, 3.0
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
    HEADING = "Statistics"
    KEYS = [
        key("up,k", "scroll(-1)", "More", "↑↓", "Scroll"),
        key("down,j", "scroll(1)"),
        key("r", "reset", "Reset", explained="Start the totals from zero"),
        key("u", "undo_reset", "Undo reset", explained="Undo the last reset"),
        key("b", "next_board", "Board", explained="First moves on another board"),
        key("e", "erase", "Erase history", explained="Erase every game, for good"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self) -> None:
        super().__init__()
        self._stats = Statistics()
        self._error: DatabaseError | None = None
        self._board_name = ""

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
        self._load()
        if self._stats.ungraded:
            # Not before the first paint, with which it would compete.
            self.set_timer(PAUSE_BEFORE_GRADING, partial(self.begin, self._grade))

    async def _grade(self) -> None:
        with suppress(DatabaseError):  # The games stay ungraded, and the screen says so.
            work = partial(grade_waiting_games, self.session.keeper.database)
            if await self.search(work, SECONDS_TO_GRADE):
                self._load()

    def _load(self) -> None:
        try:
            self._stats, self._error = load_statistics(self.session.keeper.database), None
        except DatabaseError as error:
            self._stats, self._error = Statistics(), error
        self.redraw()

    def draw(self) -> None:
        stats = self._stats
        self.query_one(TitleBar).show(words.period(stats))
        self.set_class(not stats.overall.games, "-empty")
        nothing = str(self._error or "\n\n".join(words.without_games(stats)))
        self.query_one("#nothing", Static).update(Content(nothing))
        self.query_one(Scoreboard).show(stats.totals.against_computer)
        for chart in self.query(Chart):
            chart.show(stats)
        self.query_one("#right").styles.min_height = sum(
            chart.height_needed for chart in self.query(Chart)
        )
        self._draw_openings()

    def _draw_openings(self) -> None:
        by_board = self._stats.by_board
        if self._board_name not in by_board:
            busiest = max(by_board, key=lambda name: by_board[name].games, default=STANDARD.name)
            self._board_name = busiest
        board = parse_board(self._board_name)
        tallies = self._stats.by_opening.get(self._board_name, {})
        labels = {cell: label_for(tally, board == STANDARD) for cell, tally in tallies.items()}
        self.query_one(BoardView).show(Picture(Position(board), labels=labels))
        panel = self.query_one("#openings")
        panel.border_title = f"Your first move, {board.cols}×{board.rows}"
        panel.border_subtitle = "won-cat-lost" if board == STANDARD else "+ ahead, − behind"

    def offers(self, action: str) -> bool:
        return {
            "scroll(-1)": self.query_one(VerticalScroll).max_scroll_y > 0,
            "reset": bool(self._stats.totals),
            "undo_reset": self._stats.last_reset is not None,
            "next_board": len(self._stats.by_board) > 1,
        }.get(action, True)

    def action_scroll(self, by: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=by, animate=False)

    def action_next_board(self) -> None:
        self._board_name = cycled(sorted(self._stats.by_board) or [""], self._board_name)
        self.redraw()

    async def action_reset(self) -> None:
        if self._stats.totals:
            question = ConfirmScreen(*words.RESET_QUESTION, "Reset")
            await self.open(question, partial(self._change, self.session.reset))

    def action_undo_reset(self) -> None:
        self._change(self.session.undo_reset, True)

    async def action_erase(self) -> None:
        question = ConfirmScreen(*words.ERASE_QUESTION, "Erase for good")
        await self.open(question, partial(self._change, self.session.erase_history))

    def _change(self, change: Callable[[], None], confirmed: bool | None) -> None:
        if confirmed:
            self.amend(change)
            self._load()
