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
from tui import narration
from tui.screens.dialog import ConfirmScreen
from tui.screens.keys import BACK, ENTER, cycled, key
from tui.screens.page import Page
from tui.screens.review import ReviewScreen
from tui.shelf import Shelf
from tui.themes import OUTCOME_INKS
from tui.widgets.board import BoardView
from tui.widgets.board_art import Picture
from tui.widgets.game_list import ASSISTED, GameList
from tui.widgets.title_bar import TitleBar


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
        self._shelf = Shelf(self.session.keeper.database)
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
        shelf, listing = self._shelf, self.query_one(GameList)
        size = listing.capacity
        self._top = clamp(self._top, shelf.index - size + 1, shelf.index)
        self._top = clamp(self._top, 0, max(0, shelf.count - size))
        games, game = shelf.games(self._top, size), shelf.current
        filters = " against ".join(
            filter(None, (shelf.filter.outcome or "all", shelf.filter.opponent))
        )
        empty = "No games yet." if filters == "all" else "No games match. Press f or o."
        listing.show(games, shelf.index - self._top, str(shelf.error or empty))
        listing.border_title = Content(filters.capitalize())
        listing.border_subtitle = f"{ASSISTED} assisted" * any(
            each.match.assisted for each in games
        )
        self.query_one(TitleBar).show(
            f"{shelf.index + 1:,} of {counted(shelf.count, 'game')}" if game else ""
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
        return action.startswith("filter") or self._shelf.count > 0

    def action_move(self, by: int) -> None:
        self._shelf.move(by)
        self.redraw()

    def action_page(self, by: int) -> None:
        self.action_move(by * self.query_one(GameList).capacity)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * self._shelf.count)

    def action_filter_result(self) -> None:
        only = self._shelf.filter
        self._filter(
            only._replace(outcome=cycled((None, *get_args(history.Outcome)), only.outcome))
        )

    def action_filter_opponent(self) -> None:
        only = self._shelf.filter
        self._filter(only._replace(opponent=cycled((None, *PLAYERS), only.opponent)))

    def _filter(self, only: history.Filter) -> None:
        self._shelf.filter_by(only)
        self.redraw()

    async def action_review(self) -> None:
        if game := self._shelf.current:
            await self.open(ReviewScreen(game, self._shelf))

    async def action_delete(self) -> None:
        if game := self._shelf.current:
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
            self._shelf.reload()
            self.redraw()

    async def on_game_list_clicked(self, message: GameList.Clicked) -> None:
        if self._shelf.move(self._top + message.row - self._shelf.index):
            self.redraw()
        elif self.is_active:
            await self.action_review()

    def on_game_list_scrolled(self, message: GameList.Scrolled) -> None:
        self.action_move(message.by)

    def on_game_list_resized(self) -> None:
        self.redraw()
