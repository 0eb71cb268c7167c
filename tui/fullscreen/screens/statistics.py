"""The statistics screen: one game's rating, ladder and advice on practice, and the resets."""

from collections.abc import Callable
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.puzzles.lessons import Lesson, lesson_on
from tui.fullscreen.screens.menu import ask_first
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.charts import FactList, RatingChart, ResultsTable
from tui.fullscreen.widgets.controls import LinkedText, Scroller, link
from tui.game import records
from tui.game.actions import STATISTICS
from tui.game.reports import StatisticsView
from tui.game.session import Session
from tui.wording import progress as words
from tui.wording import questions
from tui.wording.narration import player_title
from tui.wording.progress import rating_words
from tui.wording.puzzles import most_often, progress_facts

SECONDS_TO_JUDGE, LONG_GAMES_TO_JUDGE = 2.0, 10
LEAST_GRAPH_HEIGHT = 7


class StatisticsScreen(Page, actions=STATISTICS):
    def __init__(self, session: Session) -> None:
        super().__init__("Statistics", session)
        self._view = StatisticsView(session)
        self._game, self._nothing = LinkedText(id="game"), Static(id="nothing")
        self._graph, self._facts, self._table = RatingChart(), FactList(), ResultsTable()
        self._left = Vertical(self._graph, self._facts, id="left")

    def content(self) -> ComposeResult:
        yield self._game
        yield Scroller(self._nothing, self._left, self._table, id="charts")

    def on_mount(self) -> None:
        self._view.reload()
        self.call_after_refresh(self._catch_up)  # It would compete with the first paint.

    @work(exclusive=True)
    async def _catch_up(self) -> None:
        """Judge waiting games and count the puzzles, briefly at first and then for longer."""
        view = self._view
        training = await self.search(lambda _: view.training())
        for search in (lambda _: 1, *training.judging(SECONDS_TO_JUDGE, LONG_GAMES_TO_JUDGE)):
            if await self.search(search):
                view.puzzles = await self.search(lambda _: training.progress(view.report.board))
                view.reload()
                self.draw()

    def follow_session(self) -> None:
        self._view.reload()
        self.draw()
        self._catch_up()

    def draw(self) -> None:
        super().draw()
        view, (board, _, totals, accuracy, career) = self._view, self._view.report
        self.title_bar.facts = (
            player_title(view.player) * view.has_names,
            words.period(view.last_reset),
        )
        back, on = (
            link(Content.styled(sign, "$accent"), f"screen.next_board({by})")
            for sign, by in ((" ◂ ", -1), (" ▸ ", 1))
        )
        self._game.update(back + Content.styled(board.title, "bold") + on, layout=False)

        facts = words.accuracy_facts(accuracy) + (
            progress_facts(view.puzzles) + most_often(view.puzzles, board) if view.puzzles else []
        )
        if lesson := self.lesson():
            facts.append(("Press y for", f"the lesson “{lesson.title}”"))
        self.set_class(not totals, "-empty")
        nothing = words.nothing_yet(
            view.last_reset, f"games of {board.title}" if view.totals else "games"
        )
        self._nothing.update(
            Content(str(view.error or "\n\n".join([nothing, *map(": ".join, facts)])))
        )
        self._facts.facts, self._table.tables = facts, words.results(view.report)

        graph = self._graph
        graph.display, graph.ratings = career is not None, career.ratings if career else []
        graph.border_title = rating_words(career.rating) if career else ""
        self._left.styles.min_height = (
            LEAST_GRAPH_HEIGHT * graph.display + self._facts.height_needed
        )
        self._table.styles.min_height = self._table.height_needed

    def lesson(self) -> Lesson | None:
        puzzles, board = self._view.puzzles, self._view.report.board
        cause = puzzles and puzzles.commonest
        return cause and lesson_on(board, cause.to_learn(board))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view, player = self._view, self._view.player
        return {
            "reset": bool(view.totals),
            "undo_reset": view.last_reset is not None and view.last_reset.player == player,
            "next_player": view.has_names,
            "erase": player is None,
        }.get(action, True)

    def action_next_player(self) -> None:
        self._view.next_player()
        self.follow_session()

    def action_next_board(self, by: int) -> None:
        self._view.next_board(by)
        self._view.puzzles = None
        self.follow_session()

    def action_reset(self) -> None:
        player = self._view.player
        question = questions.reset(player, self._view.has_names)
        self._amend_if(question, partial(records.reset, self.session, player))

    def action_undo_reset(self) -> None:
        self.amend(partial(records.undo_reset, self.session, self._view.player))

    def action_erase(self) -> None:
        self._amend_if(questions.erase(), partial(records.erase_history, self.session))

    def _amend_if(self, question: questions.Question, change: Callable[[], None]) -> None:
        ask_first(self.app, question, partial(self.amend, change))
