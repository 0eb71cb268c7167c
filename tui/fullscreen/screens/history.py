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
from storage.history import Filter, Outcome
from storage.rows import Entry, Game, Unreadable
from tui.fullscreen.screens.dialog import ConfirmScreen
from tui.fullscreen.screens.keys import BACK, ENTER, WHEEL_DOWN, WHEEL_UP, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.screens.review import ReviewScreen
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.game_list import ASSISTED, GameList
from tui.fullscreen.widgets.picture import Picture
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.history_cursor import HistoryCursor
from tui.model.options import cycled
from tui.text import narration


class HistoryScreen(Page):
    KEYS = [
        key(f"up,k,{WHEEL_UP}", "move(-1)", "", "↑↓ jk", "Choose a game"),
        key(f"down,j,{WHEEL_DOWN}", "move(1)"),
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

    def __init__(self, place: HistoryCursor) -> None:
        super().__init__("Games")
        self._place = place
        self._top = 0

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield GameList()
            with Vertical(id="preview"):
                yield BoardView()
                yield Static(id="caption")

    def follow_session(self) -> None:
        self._place.reload()
        self.redraw()

    def draw(self) -> None:
        place, listing = self._place, self.query_one(GameList)
        size = listing.capacity
        self._top = clamp(self._top, place.index - size + 1, place.index)
        self._top = clamp(self._top, 0, max(0, place.count - size))
        games, game = place.entries(self._top, size), place.current
        filters = " against ".join(
            filter(None, (place.filter.outcome or "all", place.filter.opponent))
        )
        empty = "No games yet." if filters == "all" else "No games match. Press f or o."
        listing.show(games, self._top, place.index, str(place.error or empty))
        listing.border_title = Content(filters.capitalize())
        any_assisted = any(isinstance(each, Game) and each.match.assisted for each in games)
        listing.border_subtitle = f"{ASSISTED} assisted" if any_assisted else ""
        self.query_one(TitleBar).show(
            f"{place.index + 1:,} of {counted(place.count, 'game')}" if game else ""
        )
        self._preview(game)

    def _preview(self, game: Entry | None) -> None:
        picture, caption = None, Content("")
        if isinstance(game, Unreadable):
            caption = Content(narration.sentence(game))
        elif game:
            match = game.match
            picture = Picture(match.position, match.last_move)
            caption = Content.assemble(
                (narration.ending(match), OUTCOME_INKS.get(narration.outcome(match), "")),
                (f"\n{match.board.title}", "$muted"),
            )
        self.query_one(BoardView).show(picture)
        self.query_one("#caption", Static).update(caption, layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        current = self._place.current
        allowed = {"review": isinstance(current, Game), "delete": current is not None}
        return super().check_action(action, parameters) and allowed.get(action, True)

    def action_move(self, by: int) -> None:
        self._place.move(by)
        self.redraw()

    def action_page(self, by: int) -> None:
        self.action_move(by * self.query_one(GameList).capacity)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * self._place.count)

    def action_filter_result(self) -> None:
        only = self._place.filter
        self._filter(only._replace(outcome=cycled((None, *get_args(Outcome)), only.outcome)))

    def action_filter_opponent(self) -> None:
        only = self._place.filter
        self._filter(only._replace(opponent=cycled((None, *PLAYERS), only.opponent)))

    def _filter(self, only: Filter) -> None:
        self._place.filter_by(only)
        self.redraw()

    def action_review(self) -> None:
        if isinstance(game := self._place.current, Game):
            self.open(ReviewScreen(self.session.review(game), self._place))

    def action_delete(self) -> None:
        if entry := self._place.current:
            which = "This game"
            if isinstance(entry, Game):
                when = narration.local_time(entry.started_at)
                which = f"The game of {when} ({narration.outcome(entry.match)})"
            consequence = f"{which} leaves the history and the totals. This is final."
            question = ConfirmScreen("Delete this game?", consequence, "Delete")
            self.open(question, lambda _: self.amend(partial(self.session.delete, entry)))

    def action_choose(self, index: int) -> None:
        """A click selects a game, and a second one opens it."""
        if self._place.move(index - self._place.index):
            self.redraw()
        else:
            self.action_review()
