"""Every past game, newest first, with the selected one's final board beside the list."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.rules.in_a_row import STANDARD
from engine.wording import counted, sentence
from storage.rows import Entry, Game, Unreadable
from tui.fullscreen.screens.menu import ask_first
from tui.fullscreen.screens.page import Page
from tui.fullscreen.screens.review import ReviewScreen
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.fullscreen.widgets.game_list import ASSISTED, GameList
from tui.fullscreen.widgets.picture import Picture
from tui.game import records
from tui.game.actions import HISTORY
from tui.game.history_cursor import HistoryCursor
from tui.game.reviewing import would_give_away
from tui.game.session import Session
from tui.wording import narration, questions

FILTERS: dict[str, tuple[str, Callable[[str], str]]] = {
    "status": ("result", str.capitalize),
    "opponent": ("opponent", lambda word: narration.opponent_title(word, STANDARD)),
    "board": ("game", narration.stored_board_title),
    "player": ("player", narration.player_title),
}
"""The label of each field of the filter, and the function that formats its values."""


class HistoryScreen(Page, actions=HISTORY):
    def __init__(self, session: Session) -> None:
        super().__init__("Past games", session)
        self._place = HistoryCursor(session)
        self._chips, self._list = LinkedText(id="filters"), GameList(self._place)
        self._board, self._caption = BoardView(), Static(id="caption")

    def content(self) -> ComposeResult:
        yield self._chips
        with Horizontal(classes="stage"):
            yield self._list
            yield Vertical(self._board, self._caption, id="preview")

    def follow_session(self) -> None:
        self._place.reload()
        self.draw()

    @on(GameList.Moved)
    def draw(self) -> None:
        super().draw()
        place, game = self._place, self._place.current
        any_assisted = any(
            isinstance(each, Game) and each.match.assisted and each.match.result
            for each in self._list.entries_in_view()
        )
        self._list.refresh().border_subtitle = f"{ASSISTED} with help" if any_assisted else ""
        self._chips.update(self._filter_chips(), layout=False)
        count = f"{place.index + 1:,} of {counted(place.count, 'game')}"
        self.title_bar.facts = (count if game else "",)
        self._preview(game)

    def _filter_chips(self) -> Content:
        chips = []
        for field, (noun, title) in list(FILTERS.items())[: None if self._place.has_names else -1]:
            [action] = (each for each in self.ACTIONS if each.name == f"filter({field!r})")
            value = getattr(self._place.filter, field)
            unset = noun.capitalize() if self.has_class("-narrow") else f"Any {noun}"
            words = (unset, "$muted") if value is None else (title(value), "bold reverse")
            chip = Content.assemble((f"{action.key_title} ", "bold $accent"), words)
            chips.append(link(chip, f"screen.{action.name}"))
        return Content(" " if self.has_class("-narrow") else "   ").join(chips)

    def _preview(self, game: Entry | None) -> None:
        picture, caption = None, Content("")
        if isinstance(game, Unreadable):
            caption = Content(sentence(game))
        elif game:
            match = game.match
            picture = Picture(match.position, match.last_move, has_coordinates=False)
            caption = Content.assemble(
                (narration.ending(match), OUTCOME_INKS.get(narration.outcome(match), "")),
                (
                    f"\n{sentence(narration.seating(match))}\n{narration.local_time(game.started_at)}",
                    "$muted",
                ),
            )
        self._board.picture = picture
        self._caption.update(caption, layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        current = self._place.current
        allowed = {
            "review": isinstance(current, Game),
            "resume": isinstance(current, Game) and not current.match.result,
            "delete": current is not None,
        }
        return allowed.get(action, True)

    def action_filter(self, field: str) -> None:
        self._place.next_filter(field)
        self.draw()

    def action_resume(self) -> None:
        def resume(game: Game) -> None:
            self.session.resume(game)
            self.post_message(self.BackToBoard("The game goes on."))

        if isinstance(game := self._place.current, Game):
            self.amend(partial(resume, game))

    @on(GameList.Selected)
    def action_review(self) -> None:
        place = self._place

        def review(game: Game) -> None:
            self.app.push_screen(ReviewScreen(self.session, place.review(game), place.turn))

        def ask_if_it_is_help(game: Game) -> None:
            place.check_review(game)
            if would_give_away(game.match):
                then = partial(self.amend, partial(review, game))
                ask_first(self.app, questions.SEE_THE_BEST_MOVES, then)
            else:
                review(game)

        if isinstance(game := place.current, Game):
            self.amend(partial(ask_if_it_is_help, game))

    def action_delete(self) -> None:
        if entry := self._place.current:
            delete = partial(records.delete_game, self.session, entry)
            ask_first(self.app, questions.delete(entry), partial(self.amend, delete))
