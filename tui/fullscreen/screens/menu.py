"""A dialog for any menu, and for the steps that it leads to."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from tui.fullscreen.screens.dialog import Dialog, confirm
from tui.fullscreen.screens.naming import NameScreen
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.controls import ChoiceList, badge
from tui.fullscreen.widgets.picture import Picture
from tui.game.actions import MENU
from tui.menus.menu import Ask, Confirm, Item, Menu, Step

FRAME_ROWS = 3
"""Those of the dialog that are not its list, at the least."""


class MenuScreen(Dialog[Item], actions=MENU):
    """Answers with the item that led to nothing more. Esc goes back by one menu."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.heading)
        self._menus = [menu]
        self._rule, self._list, self._picture = Static(id="rule"), ChoiceList(), BoardView()

    def content(self) -> ComposeResult:
        yield self._rule
        yield HorizontalGroup(self._list, self._picture)
        yield self.note

    def draw(self) -> None:
        heading, items, start, rule = self._menus[-1]
        self.box.border_title = Content(heading)
        self.set_class(any(item.picture for item in items), "-pictures")
        self._rule.update(rule)
        self._rule.display = bool(rule) and self.has_class("-tall")
        self.note.display = self.has_class("-narrow") or any(item.note for item in items)
        others = FRAME_ROWS + 2 * self.note.display + 4 * self._rule.display
        self._list.styles.max_height = max(
            1, self.app.size.height - others - 2 * self.has_class("-tall")
        )
        self._list.set_options(map(self._row, items))
        self._list.highlighted = start

    def _row(self, item: Item) -> Content:
        items, is_wide = self._menus[-1].items, self.has_class("-wide")

        def column(text: Callable[[Item], Content]) -> Content:
            """As wide as its widest text, with a gap after it. An empty one takes no room."""
            width = max(cell_len(text(each).plain) for each in items)
            return text(item).truncate(width and width + 2, pad=True)

        return Content.assemble(
            "  ",
            column(lambda each: Content.styled(each.group if is_wide else "", "bold $cat")),
            column(lambda each: Content.styled(each.keys[:1], "bold $accent")),
            column(lambda each: Content(each.title)),
            column(lambda each: badge(each.badge)),
            (item.line if is_wide else "", "$muted"),
        )

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        menu = self._menus[-1] = self._menus[-1]._replace(start=self._list.highlighted or 0)
        item = menu.items[menu.start]
        is_line_hidden = self.has_class("-narrow")
        self.note.update(Content(item.line or item.note if is_line_hidden else item.note))
        self._picture.picture = (
            Picture(item.picture, has_coordinates=False) if item.picture else None
        )

    def on_key(self, event: events.Key) -> None:
        for place, item in enumerate(self._menus[-1].items):
            if event.character and event.character.lower() in item.keys:
                event.stop()
                self._menus[-1] = self._menus[-1]._replace(start=place)
                self._carry_out(item, item.then)

    @on(OptionList.OptionSelected)
    def _select(self, selected: OptionList.OptionSelected) -> None:
        item = self._menus[-1].items[selected.option_index]
        self._carry_out(item, item.then)

    def _carry_out(self, item: Item, choice: Callable[[], Step]) -> None:
        self.amend(lambda: self._go_on(item, choice()))

    def _take_answer(self, item: Item, answer: tuple[Step] | None) -> None:
        if answer:
            self._carry_out(item, lambda: answer[0])

    def _go_on(self, item: Item, step: Step) -> None:
        match step:
            case Menu():
                # One that is open already takes its old place, so that Esc still leads outwards.
                headings = [each.heading for each in self._menus]
                self._menus[[*headings, step.heading].index(step.heading) :] = [step]
            case Ask():
                self.app.push_screen(NameScreen(step), partial(self._take_answer, item))
            case Confirm(question, then):
                confirm(self.app, question, lambda: self._carry_out(item, then))
            case None:
                self.dismiss(item)

    def action_back(self) -> None:
        if len(self._menus) == 1:
            self.dismiss()
        else:
            self._menus.pop()
            self.draw()
