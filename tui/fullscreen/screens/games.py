"""Every past game, newest first, with the selected one's final board beside the list."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.wording import counted, sentence
from storage.rows import Entry, Game, Unreadable
from storage.search import LONGEST_SEARCH
from tui.fullscreen.screens.menu import MenuScreen
from tui.fullscreen.screens.page import Page
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.game_list import GameList
from tui.fullscreen.widgets.lists import TypedLine
from tui.fullscreen.widgets.picture import Picture
from tui.game import records
from tui.game.actions import ON_GAMES, QUIT
from tui.game.history_cursor import HistoryCursor
from tui.game.session import Session
from tui.game.standing import may_be_rated
from tui.game.switching import resume
from tui.menus.menu import Item, Menu
from tui.wording import narration, questions

HOW_TO_SEARCH = "Type to find games, like: lost yesterday"


class SearchLine(TypedLine):
    def __init__(self, place: HistoryCursor) -> None:
        super().__init__("", LONGEST_SEARCH, HOW_TO_SEARCH)
        self._place, self.select_on_focus = place, False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leave `?` to the help, and `q` to Quit unless it may be a part of the search."""
        quits = key.lower() == QUIT.keys and not self.value and not self._place.knows(QUIT.keys)
        return key != "question_mark" and not quits and super().check_consume_key(key, character)


class GamesScreen(Page, actions=ON_GAMES, priority=True):
    def __init__(self, session: Session) -> None:
        super().__init__("Games", session)
        self._place = HistoryCursor(session)
        self._line = SearchLine(self._place)
        self._list, self._board = GameList(self._place), BoardView()
        self._caption = Static(id="caption")

    def content(self) -> ComposeResult:
        yield self._line
        with Horizontal(classes="stage"):
            yield self._list
            yield Vertical(self._board, self._caption, id="preview")

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._place.prepare_to_search, thread=True)

    @on(Input.Changed)
    def _search(self) -> None:
        self._place.search(self._line.value)
        self.draw()

    def follow_session(self) -> None:
        self._place.catch_up()
        self.draw()

    @on(GameList.Moved)
    def draw(self) -> None:
        super().draw()
        place, game = self._place, self._place.current
        count = f"{place.index + 1:,} of {counted(place.count, 'game')}"
        found = " found" if place.filter.conditions else ""
        self._list.refresh().border_subtitle = count + found if game else ""
        self._preview(game)

    def _preview(self, game: Entry | None) -> None:
        picture, caption = None, Content("")
        if isinstance(game, Unreadable):
            caption = Content(sentence(game))
        elif game:
            match = game.match
            picture = Picture(match.position, match.last_move, has_coordinates=False)
            when = narration.local_time(game.started_at)
            length = counted(len(match.moves), "move")
            if game.slips is not None:
                length += f", and {counted(game.slips, 'mistake')}"
            facts = f"\n{length}.\n{when}"
            caption = Content.assemble(
                (narration.ending(match), OUTCOME_INKS.get(narration.outcome(match), "")),
                (facts, "$muted"),
            )
        self._board.picture = picture
        self._caption.update(caption, layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        current = self._place.current
        allowed = {
            "open": isinstance(current, Game),
            "delete": current is not None,
        }
        return allowed.get(action, True)

    def action_back(self) -> None:
        if self._line.value:
            self._line.clear()
        else:
            super().action_back()

    def action_move(self, by: int) -> None:
        self._place.move(by)
        self.draw()

    def action_page(self, by: int) -> None:
        self.action_move(by * self._list.capacity)

    def action_jump(self, direction: int) -> None:
        self.action_move(direction * self._place.count)

    @on(GameList.Selected)
    def action_open(self) -> None:
        if not isinstance(game := self._place.current, Game):
            return
        if game.match.result:
            self.amend(partial(self._review, game))
            return

        def answer(item: Item | None) -> None:
            if item:
                self.amend(partial(self._resume if item is go_on else self._review, game))

        is_help = may_be_rated(game.match)
        go_on = Item("Continue it", "", lambda: None)
        review = Item("Review it", "", lambda: None)
        rule = (
            "You can continue it, or review it. A review is help, so a win would then not be rated."
            if is_help
            else ""
        )
        menu = Menu("This game is not finished", [go_on, review], rule=rule)
        self.app.push_screen(MenuScreen(menu), answer)

    def _resume(self, game: Game) -> None:
        resume(self.session, game)
        self.post_message(self.BackToBoard("The game goes on."))

    def _review(self, game: Game) -> None:
        from tui.fullscreen.screens.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.session, self._place.review(game), self._place.turn))

    def action_delete(self) -> None:
        if entry := self._place.current:
            delete = partial(records.delete_game, self.session, entry)
            self.ask_first(questions.delete(entry), partial(self.amend, delete))
