"""The dialogs for a menu's steps: a list to choose from, and a line to type."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from engine.errors import GameError, RuleError
from engine.rules.names import LONGEST_NAME, meant_name, parse_name
from engine.wording import sentence
from storage.errors import DatabaseError
from tui.fullscreen.screens.page import Dialog, Page
from tui.fullscreen.widgets.lists import ChoiceList, TypedLine
from tui.game.actions import IN_A_LINE, IN_A_MENU, NO, YES
from tui.game.switching import LeavesGameError
from tui.menus.menu import Ask, Item, Menu, Step, confirm
from tui.wording.questions import Question

LONGEST_LINE = 300
FRAME_ROWS = 3
"""The least number of rows that a menu's dialog needs besides its list."""


class LineScreen(Dialog[tuple[Step]], actions=IN_A_LINE):
    """A dialog that asks for a line of text, and returns the next step.

    It stays open, and keeps what was typed, until the text is accepted.
    """

    def __init__(self, ask: Ask) -> None:
        heading, self._use, self._is_name, text = ask
        super().__init__(heading)
        self._input = TypedLine(text, LONGEST_NAME if self._is_name else LONGEST_LINE)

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
        except LeavesGameError as error:
            self.post_message(self.WouldLeaveTheGame(error.go_on))
        except GameError as refusal:
            self.note.update(Content.styled(sentence(refusal), "$loss"))
        except DatabaseError as error:
            self.note.update(Content.styled(f"The database {error.cause}.", "$loss"))
        else:
            self.dismiss((step,))


class ChoosingDialog(Dialog[Item]):
    """A dialog that carries out an item and its next steps, and returns the last item."""

    def carry_out(self, item: Item, choice: Callable[[], Step] | None = None) -> None:
        self.amend(lambda: self._go_on(item, (choice or item.then)()))
        self.post_message(Page.SessionUsed())

    def open_menu(self, menu: Menu) -> None:
        raise NotImplementedError

    def _go_on(self, item: Item, step: Step) -> None:
        match step:
            case Menu():
                self.open_menu(step)
            case Ask():
                self.app.push_screen(LineScreen(step), partial(self._take_answer, item))
            case None:
                self.dismiss(item)

    def _take_answer(self, item: Item, answer: tuple[Step] | None) -> None:
        if answer:
            self.carry_out(item, lambda: answer[0])


class MenuScreen(ChoosingDialog, actions=IN_A_MENU):
    """A dialog that shows a chain of menus. Esc goes back by one."""

    def __init__(self, menu: Menu) -> None:
        super().__init__(menu.heading)
        self._menus = [menu]
        self._rule, self._list = Static(id="rule"), ChoiceList()

    def content(self) -> ComposeResult:
        yield self._rule
        yield self._list
        yield self.note

    def draw(self) -> None:
        heading, items, start, rule, is_question = self._menus[-1]
        is_wide = self.has_class("-wide")
        self.box.border_title = Content(heading)
        self._rule.update(Content(rule))
        self._rule.display = bool(rule)
        self.note.display = any(item.note or (item.line and not is_wide) for item in items)
        others = FRAME_ROWS + 2 * self.note.display + 4 * bool(rule) + 2 * self.has_class("-tall")
        self._list.styles.max_height = max(2, self.app.size.height - others)
        self._list.show(items, start, has_groups=True, has_keys=is_question, has_lines=is_wide)

    @on(OptionList.OptionHighlighted)
    def _describe(self) -> None:
        self._menus[-1] = self._menus[-1]._replace(start=self._list.highlighted or 0)
        item = self._list.item
        self.note.update(Content(item.note if self.has_class("-wide") else item.line or item.note))

    @on(OptionList.OptionSelected)
    def _select(self) -> None:
        self.carry_out(self._list.item)

    def action_yes(self) -> None:
        self._answer(YES.keys)

    def action_no(self) -> None:
        self._answer(NO.keys)

    def _answer(self, key: str) -> None:
        menu = self._menus[-1]
        for item in menu.items:
            if menu.is_question and item.keys == key:
                self.carry_out(item)

    def open_menu(self, menu: Menu) -> None:
        """Show a menu. If it is already in the chain, go back to it, so that Esc never loops."""
        headings = [each.heading for each in self._menus]
        self._menus[[*headings, menu.heading].index(menu.heading) :] = [menu]

    def action_back(self) -> None:
        if len(self._menus) == 1:
            self.dismiss()
        else:
            self._menus.pop()
            self.draw()


class QuestionScreen(MenuScreen):
    def __init__(self, question: Question) -> None:
        super().__init__(confirm(question, lambda: None))
        self.question = question
