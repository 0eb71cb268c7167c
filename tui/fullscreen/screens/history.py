"""Every past game, newest first, with the selected one's final board beside the list."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Static

from engine.errors import GameError
from engine.rules.notation import counted
from storage.history import Filter
from storage.rows import Entry, Game, Unreadable
from tui.fullscreen.screens.dialog import ConfirmScreen
from tui.fullscreen.screens.keys import BACK, ENTER, WHEEL_DOWN, WHEEL_UP, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.screens.review import ReviewScreen
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.clicks import clickable
from tui.fullscreen.widgets.game_list import ASSISTED, GameList
from tui.fullscreen.widgets.picture import Picture
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.history_cursor import HistoryCursor
from tui.text import narration

FILTERS = (
    ("f", "status", "result"),
    ("o", "opponent", "opponent"),
    ("b", "board", "board"),
    ("w", "player", "player"),
)
TITLES: dict[str, Callable[[str], str]] = {
    "status": str.capitalize,
    "opponent": narration.opponent_title,
    "board": narration.stored_board_title,
    "player": narration.player_title,
}


class HistoryScreen(Page):
    KEYS = [
        key(f"up,k,{WHEEL_UP}", "move(-1)", "", "↑↓ jk", "Choose a game"),
        key(f"down,j,{WHEEL_DOWN}", "move(1)"),
        key("pageup", "page(-1)", "", "PgUp PgDn", "A page at a time"),
        key("pagedown", "page(1)"),
        key("home", "jump(-1)", "", "Home End", "The newest, or the oldest"),
        key("end", "jump(1)"),
        key(ENTER, "review", "Review", "Enter", "Review it"),
        key("c", "resume", "Continue", explained="Go on with an unfinished game"),
        *(
            key(letter, f"filter('{field}')", explained=f"Filter by {noun}")
            for letter, field, noun in FILTERS
        ),
        key("d,delete", "delete", "Delete", "d", "Delete it"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self, place: HistoryCursor) -> None:
        super().__init__("Games")
        self._place = place
        self._top = 0

    def content(self) -> ComposeResult:
        yield Static(id="filters")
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
        empty = "No games yet." if place.filter == Filter() else "No games match the filters."
        listing.show(games, self._top, place.index, str(place.error or empty), place.has_names)
        self.query_one("#filters", Static).update(self._filters(), layout=False)
        any_assisted = any(
            isinstance(each, Game) and each.match.assisted and each.match.result for each in games
        )
        listing.border_subtitle = f"{ASSISTED} assisted" if any_assisted else ""
        self.query_one(TitleBar).show(
            f"{place.index + 1:,} of {counted(place.count, 'game')}" if game else ""
        )
        self._preview(game)

    def _filters(self) -> Content:
        chips = []
        for letter, field, noun in FILTERS if self._place.has_names else FILTERS[:-1]:
            value = getattr(self._place.filter, field)
            unset = noun.capitalize() if self.has_class("-narrow") else f"Any {noun}"
            words = (unset, "$muted") if value is None else (TITLES[field](value), "bold reverse")
            chip = Content.assemble((f"{letter} ", "bold $accent"), words)
            chips.append(clickable(chip, f"filter('{field}')"))
        return Content(" " if self.has_class("-narrow") else "   ").join(chips)

    def _preview(self, game: Entry | None) -> None:
        picture, caption = None, Content("")
        if isinstance(game, Unreadable):
            caption = Content(narration.sentence(game))
        elif game:
            match = game.match
            picture = Picture(match.position, match.last_move)
            caption = Content.assemble(
                (narration.ending(match), OUTCOME_INKS.get(narration.outcome(match), "")),
                (
                    f"\n{narration.sentence(narration.seating(match))}\n{match.board.title}",
                    "$muted",
                ),
            )
        self.query_one(BoardView).show(picture)
        self.query_one("#caption", Static).update(caption, layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        current = self._place.current
        allowed = {
            "review": isinstance(current, Game),
            "resume": isinstance(current, Game) and not current.match.result,
            "delete": current is not None,
        }
        return super().check_action(action, parameters) and (allowed.get(action, True) or None)

    def action_move(self, by: int) -> None:
        self._place.move(by)
        self.redraw()

    def action_page(self, by: int) -> None:
        self.action_move(by * self.query_one(GameList).capacity)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * self._place.count)

    def action_filter(self, field: str) -> None:
        self._place.next_filter(field)
        self.redraw()

    def action_resume(self) -> None:
        if isinstance(game := self._place.current, Game):
            try:
                self.session.resume(game)
            except GameError as refusal:
                self.notify(narration.sentence(refusal), severity="error", markup=False)
            else:
                self.app.return_to_play("The game goes on.")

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
