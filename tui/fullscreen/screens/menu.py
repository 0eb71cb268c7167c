"""A dialog for any menu, and for those that it leads to."""

from rich.cells import cell_len, set_cell_size
from textual import events, on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import OptionList

from engine.errors import GameError
from engine.wording import sentence
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.screens.naming import NameScreen
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.controls import ChoiceList
from tui.fullscreen.widgets.picture import Picture
from tui.game.actions import MENU
from tui.menus.menu import Ask, Item, Menu

FRAME_ROWS = 4
"""Those of the dialog that are not its list, at the least."""


class MenuScreen(Dialog[Item], actions=MENU):
    """Answers with the item that led to nothing more. Esc goes back by one menu."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.heading)
        self._menus = [menu]
        self._list, self._picture = ChoiceList(), BoardView()

    def content(self) -> ComposeResult:
        yield HorizontalGroup(self._list, self._picture)
        yield self.note

    def draw(self) -> None:
        heading, items, start = self._menus[-1]
        self.box.border_title = Content(heading)
        self.set_class(any(item.picture for item in items), "-pictures")
        has_note = self.has_class("-narrow") or any(item.note for item in items)
        self.note.display = has_note
        self._list.styles.max_height = max(1, self.app.size.height - FRAME_ROWS - 2 * has_note)
        width = max(cell_len(item.title) for item in items) + 2
        has_keys = any(item.key for item in items)
        self._list.set_options(
            Content.assemble(
                (f"  {item.key:<3}" if has_keys else "  ", "bold $accent"),
                set_cell_size(item.title, width),
                ("" if self.has_class("-narrow") else item.line, "$muted"),
            )
            for item in items
        )
        self._list.highlighted = start

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        menu = self._menus[-1] = self._menus[-1]._replace(start=self._list.highlighted or 0)
        item = menu.items[menu.start]
        self.note.update(Content(item.line if self.has_class("-narrow") else item.note))
        self._picture.picture = Picture(item.picture) if item.picture else None

    def on_key(self, event: events.Key) -> None:
        for place, item in enumerate(self._menus[-1].items):
            if event.character and event.character.lower() == item.key:
                event.stop()
                self._menus[-1] = self._menus[-1]._replace(start=place)
                self._choose(item)

    @on(OptionList.OptionSelected)
    def _select(self, selected: OptionList.OptionSelected) -> None:
        self._choose(self._menus[-1].items[selected.option_index])

    def _choose(self, item: Item) -> None:
        def finish(name: str | None) -> None:
            if name:
                self.dismiss(item)

        try:
            following = item.then()
        except GameError as refusal:
            self.notify(sentence(refusal), severity="error", markup=False)
            return
        match following:
            case Menu() as menu:
                # One that is open already takes its old place, so that Esc still leads outwards.
                headings = [each.heading for each in self._menus]
                self._menus[[*headings, menu.heading].index(menu.heading) :] = [menu]
                self.draw()
            case Ask(heading, use, is_name):
                self.app.push_screen(NameScreen(heading, "", use, is_name), finish)
            case None:
                self.dismiss(item)

    def action_back(self) -> None:
        if len(self._menus) == 1:
            self.dismiss()
        else:
            self._menus.pop()
            self.draw()
