"""The dialogs for a menu's steps: a list to choose from, and a line to type."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual import events, on
from textual.app import App, ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from engine.errors import GameError, RuleError
from engine.rules.names import CONTROL, JOINERS, LONGEST_NAME, meant_name, parse_name
from engine.wording import sentence
from storage.errors import DatabaseError
from tui.fullscreen.screens.page import Dialog
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.controls import ChoiceList, badge
from tui.fullscreen.widgets.picture import Picture
from tui.game.actions import MENU, NAME
from tui.game.session import LeavesFriendError
from tui.menus.menu import Ask, Item, Menu, Step, confirm
from tui.wording.questions import Question

LONGEST_LINE = 300


class NameInput(Input):
    def on_key(self, event: events.Key) -> None:
        """Insert Unicode joiners, which Input rejects because they are not printable."""
        if event.character and event.character in JOINERS:
            self.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        """Cut the pasted text down to as much of its first line as there is room for."""
        line = CONTROL.split(event.text.strip())[0]
        event.text = line[: (self.max_length or 0) - len(self.value)]


class NameScreen(Dialog[tuple[Step]], actions=NAME):
    """A dialog that asks for a line of text, and returns the next step.

    It stays open, and keeps what was typed, until the text is accepted.
    """

    def __init__(self, ask: Ask) -> None:
        heading, self._use, is_name, text = ask
        super().__init__(heading)
        self._input = NameInput(text, compact=True)
        self._is_name, self._input.cursor_blink = is_name, False
        self._input.max_length = LONGEST_NAME if is_name else LONGEST_LINE

    def content(self) -> ComposeResult:
        yield self._input
        yield self.note

    @on(Input.Changed)
    def _state_the_limit(self) -> None:
        is_full = len(self._input.value) == LONGEST_NAME
        limit = f"A name has at most {LONGEST_NAME} characters."
        self.note.update(
            Content.styled(limit if self._is_name else "", "$accent" if is_full else "")
        )

    @on(Input.Submitted)
    def action_save(self) -> None:
        try:
            name = meant_name(parse_name(self._input.value)) if self._is_name else self._input.value
            if self._is_name and not name:
                raise RuleError("type a name, or press Esc")
            step = self._use(name)
        except LeavesFriendError as error:
            self.post_message(self.WouldLeaveFriend(error.go_on))
        except GameError as refusal:
            self.note.update(Content.styled(sentence(refusal), "$loss"))
        except DatabaseError as error:
            self.note.update(Content.styled(f"The database {error.cause}.", "$loss"))
        else:
            self.dismiss((step,))


FRAME_ROWS = 3
"""The least number of rows that a menu's dialog needs besides its list."""


class MenuScreen(Dialog[Item], actions=MENU):
    """A dialog that shows a chain of menus, and returns the item that ended the chain.

    Esc goes back by one menu.
    """

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.heading)
        self._menus = [menu]
        self._begun = ""
        """The first digit of a two-digit number that is being typed."""
        self._rule, self._list, self._picture = Static(id="rule"), ChoiceList(), BoardView()

    def content(self) -> ComposeResult:
        yield self._rule
        yield HorizontalGroup(self._list, self._picture)
        yield self.note

    def draw(self) -> None:
        heading, items, start, rule, is_question = self._menus[-1]
        self.box.border_title = Content(heading)
        self.set_class(any(item.picture for item in items), "-pictures")
        self._rule.update(rule)
        self._rule.display = is_question or (bool(rule) and self.has_class("-tall"))
        self.note.display = any(
            item.note or (item.line and self.has_class("-narrow")) for item in items
        )
        self.set_class(is_question, "-question")
        others = FRAME_ROWS + 2 * self.note.display + 4 * self._rule.display
        self._list.styles.max_height = max(
            1, self.app.size.height - others - 2 * self.has_class("-tall")
        )
        self._list.set_options(map(self._row, items))
        self._list.highlighted = start

    def _row(self, item: Item) -> Content:
        items, is_wide = self._menus[-1].items, self.has_class("-wide")

        def column(text: Callable[[Item], Content]) -> Content:
            """Pad this item's text to the column's width, plus a gap. An empty column has none."""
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
        items, sign = self._menus[-1].items, (event.character or "").lower()
        typed = self._begun + sign
        self._begun = sign if sign and any(each.number[:-1] == typed for each in items) else ""
        for place, item in enumerate(items):
            if sign and (sign in item.keys or typed == item.number):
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
            case None:
                self.dismiss(item)

    def action_back(self) -> None:
        if len(self._menus) == 1:
            self.dismiss()
        else:
            self._menus.pop()
            self.draw()


def ask_first(app: App[Any], question: Question, then: Callable[[], object]) -> MenuScreen:
    """Ask a question, and on a yes call `then` once the dialog has left the screen."""

    def answer(item: Item | None) -> None:
        if item and item.title == question.yes:
            then()

    app.push_screen(screen := MenuScreen(confirm(question, lambda: None)), answer)
    return screen
