"""The one dialog that starts a game, with columns for the game, the opponent and the side."""

from collections.abc import Mapping
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from engine.games import MAIN_GAMES, OTHER_GAMES
from engine.opponents.starts import has_even_starts
from engine.rules.game import Rules
from tui.fullscreen.screens.menu import ChoosingDialog, MenuScreen
from tui.fullscreen.widgets.lists import ChoiceList
from tui.game.actions import IN_NEW_GAME
from tui.game.options import cycled
from tui.game.session import Session
from tui.menus.games import game_item, size_menu
from tui.menus.menu import Item, Menu
from tui.menus.opponents import FIRST_MARKS, SIDES, Opponents

HEADINGS = ("Game", "Opponent", "Who starts")
FRAME_ROWS = 7
"""The rows that the dialog needs besides its lists."""


class Column(ChoiceList):
    """A list in which the first click on an item highlights it, and the second chooses it."""

    async def on_click(self, event: events.Click) -> None:
        clicked = event.style.meta.get("option")
        if clicked is not None and clicked != self.highlighted:
            event.prevent_default()
            self.highlighted = clicked

    def show_values(self, values: Mapping[str, tuple[str, str]], now: str) -> None:
        """List each value's title, and highlight `now` without taking that for a choice."""
        items = [Item(title, "", lambda: None, note=note) for title, note in values.values()]
        with self.prevent(OptionList.OptionHighlighted):
            self.show(items, [*values].index(now))


class NewGameScreen(ChoosingDialog, actions=IN_NEW_GAME):
    def __init__(self, session: Session) -> None:
        super().__init__("New game")
        self._session, self._board = session, session.match.board
        self._boards = list(dict.fromkeys([*MAIN_GAMES, *OTHER_GAMES, self._board]))
        self._opponents = Opponents(session, self._board)
        self._side: str | None = None
        """The side that the player has chosen. Until then, each opponent has the usual one."""
        self._columns = self._games, self._rivals, self._sides = Column(), Column(), Column()
        self._starts = Column()
        """The list beneath the sides, on a board that has even starts."""

    def content(self) -> ComposeResult:
        with HorizontalGroup():
            for heading, column in zip(HEADINGS, self._columns, strict=True):
                title = Static(heading, classes="heading")
                classes = "-current" if column is self._games else ""
                with VerticalGroup(id=heading.split()[0].lower(), classes=classes):
                    yield from (title, column)
                    if column is self._sides:
                        heading_of_starts = Static("First marks", classes="heading")
                        yield VerticalGroup(heading_of_starts, self._starts, id="marks")
        yield self.note

    def on_mount(self) -> None:
        self._list_the_games()
        self._list_the_opponents()

    def draw(self) -> None:
        for column in self._columns:
            column.styles.max_height = max(3, self.app.size.height - FRAME_ROWS)

    def _list_the_games(self) -> None:
        items = [game_item(board, self._take_board) for board in self._boards]
        note = "Choose the columns, the rows, and how many marks in a line win."
        sizes = Item("Any size…", "", partial(size_menu, self._board, self._take_size), note=note)
        self._games.show([*items, sizes], self._boards.index(self._board))

    def _take_board(self, board: Rules) -> None:
        if board != self._board:
            self._board, self._opponents = board, Opponents(self._session, board)
            self._list_the_opponents(self._rivals.item if self._is_with_a_person else None)

    def _take_size(self, board: Rules) -> None:
        self._boards = list(dict.fromkeys([*self._boards, board]))
        self._take_board(board)
        self._list_the_games()
        self._rivals.focus()

    def _list_the_opponents(self, keeping: Item | None = None) -> None:
        items = self._opponents.everyone()
        titles, wanted = [item.title for item in items], self._opponents.title_of_the_usual()
        wanted = keeping.title if keeping else wanted
        start = titles.index(wanted) if wanted in titles else 0
        self._rivals.show(items, start, has_groups=True)

    @property
    def _is_with_a_person(self) -> bool:
        above = self._rivals.items[: (self._rivals.highlighted or 0) + 1]
        return [item.group for item in above if item.group][-1] == "Friends"

    def _list_the_sides(self) -> None:
        side = self._side or self._opponents.side_against(self._is_with_a_person)
        self._sides.show_values(SIDES, side)
        start = self._opponents.start_against(self._rivals.item.title)
        self._starts.show_values(FIRST_MARKS, start)
        self.set_class(has_even_starts(self._board), "-has-starts")

    @on(OptionList.OptionHighlighted)
    def _follow_the_highlight(self, event: OptionList.OptionHighlighted) -> None:
        place = event.option_list.highlighted or 0
        if event.option_list is self._games and place < len(self._boards):
            self._take_board(self._boards[place])
        elif event.option_list is self._rivals:
            self._list_the_sides()
        elif event.option_list is self._sides:
            self._side = [*SIDES][place]
        elif event.option_list is self._starts:
            self._opponents.take_start([*FIRST_MARKS][place])
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        if isinstance(column := self.focused, Column) and column.items:
            item = column.item
            words = f"{item.note} {item.line}" if column is self._rivals else item.note
            self.note.update(Content(words.strip()))
            for group in self.query(VerticalGroup):
                group.set_class(group in column.ancestors, "-current")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_on_games = self.focused is self._games
        return {"next": is_on_games, "start": not is_on_games}.get(action, True)

    def action_column(self, by: int) -> None:
        columns = (*self._columns, self._starts) if has_even_starts(self._board) else self._columns
        column = cycled(columns, self.focused, by)
        assert column
        for parent in column.ancestors[:2]:
            parent.add_class("-current")  # A hidden list takes no focus.
        self.set_focus(column)

    @on(OptionList.OptionSelected)
    def _select(self) -> None:
        if self.focused is self._games:
            self.action_next()
        else:
            self.action_start()

    def action_next(self) -> None:
        if isinstance(step := self._games.item.then(), Menu):
            self.app.push_screen(MenuScreen(step))
        else:
            self.action_column(1)

    def action_start(self) -> None:
        self._opponents.take_side([*SIDES][self._sides.highlighted or 0])
        self.carry_out(self._rivals.item)
