"""Every past game, newest first, with the selected one's final board beside the list."""

from functools import partial
from typing import get_args

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Static

from engine.opponents.roster import PLAYERS
from engine.rules.notation import counted
from storage import history
from storage.rows import Game
from tui.fullscreen.screens.dialog import ConfirmScreen
from tui.fullscreen.screens.keys import BACK, ENTER, cycled, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.screens.review import ReviewScreen
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.board_art import Picture
from tui.fullscreen.widgets.game_list import ASSISTED, GameList
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.history_cursor import HistoryCursor
from tui.text import narration


class HistoryScreen(Page):
    HEADING = "Games"
    KEYS = [
        key("up,k", "move(-1)", "", "↑↓ jk", "Choose a game"),
        key("down,j", "move(1)"),
        key("pageup", "page(-1)", "", "PgUp PgDn", "A page at a time"),
        key("pagedown", "page(1)"),
        key("home", "jump(-1)", "", "Home End", "The newest, or the oldest"),
        key("end", "jump(1)"),
        key(ENTER, "review", "Review", "Enter", "Review it"),
        key("f", "filter_result", "Filter result", explained="Filter by result"),
        key("o", "filter_opponent", "Filter opponent", explained="Filter by opponent"),
        key("d,delete", "delete", "Delete", "d", "Delete it"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self) -> None:
        super().__init__()
        self._place = HistoryCursor(self.session.keeper.database)
        self._top = 0

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield GameList()
            with Vertical(id="preview"):
                yield BoardView()
                yield Static(id="caption")

    def on_screen_resume(self) -> None:
        self.redraw()

    def draw(self) -> None:
        place, listing = self._place, self.query_one(GameList)
        size = listing.capacity
        self._top = clamp(self._top, place.index - size + 1, place.index)
        self._top = clamp(self._top, 0, max(0, place.count - size))
        games, game = place.games(self._top, size), place.current
        filters = " against ".join(
            filter(None, (place.filter.outcome or "all", place.filter.opponent))
        )
        empty = "No games yet." if filters == "all" else "No games match. Press f or o."
        listing.show(games, place.index - self._top, str(place.error or empty))
        listing.border_title = Content(filters.capitalize())
        listing.border_subtitle = f"{ASSISTED} assisted" * any(
            each.match.assisted for each in games
        )
        self.query_one(TitleBar).show(
            f"{place.index + 1:,} of {counted(place.count, 'game')}" if game else ""
        )
        self._preview(game)

    def _preview(self, game: Game | None) -> None:
        picture, caption = None, Content("")
        if game:
            match = game.match
            picture = Picture(match.position, match.last_move)
            caption = Content.assemble(
                (narration.ending(match), OUTCOME_INKS.get(narration.outcome(match), "")),
                (f"\n{narration.board_title(match.board)}", "$muted"),
            )
        self.query_one(BoardView).show(picture)
        self.query_one("#caption", Static).update(caption, layout=False)

    def offers(self, action: str) -> bool:
        return action.startswith("filter") or self._place.count > 0

    def action_move(self, by: int) -> None:
        self._place.move(by)
        self.redraw()

    def action_page(self, by: int) -> None:
        self.action_move(by * self.query_one(GameList).capacity)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * self._place.count)

    def action_filter_result(self) -> None:
        only = self._place.filter
        self._filter(
            only._replace(outcome=cycled((None, *get_args(history.Outcome)), only.outcome))
        )

    def action_filter_opponent(self) -> None:
        only = self._place.filter
        self._filter(only._replace(opponent=cycled((None, *PLAYERS), only.opponent)))

    def _filter(self, only: history.Filter) -> None:
        self._place.filter_by(only)
        self.redraw()

    async def action_review(self) -> None:
        if game := self._place.current:
            await self.open(ReviewScreen(game, self._place))

    async def action_delete(self) -> None:
        if game := self._place.current:
            consequence = (
                f"The game of {narration.local_time(game.started_at)} "
                f"({narration.outcome(game.match)}) leaves the history and the totals. "
                "This is final."
            )
            question = ConfirmScreen("Delete this game?", consequence, "Delete")
            await self.open(question, partial(self._delete, game))

    def _delete(self, game: Game, confirmed: bool | None) -> None:
        if confirmed:
            self.amend(partial(self.session.delete, game))
            self._place.reload()
            self.redraw()

    async def on_game_list_clicked(self, message: GameList.Clicked) -> None:
        if self._place.move(self._top + message.row - self._place.index):
            self.redraw()
        elif self.is_active:
            await self.action_review()

    def on_game_list_scrolled(self, message: GameList.Scrolled) -> None:
        self.action_move(message.by)

    def on_game_list_resized(self) -> None:
        self.redraw()
