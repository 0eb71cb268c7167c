"""A box over the current screen, and the question that guards what cannot be taken back."""

from collections.abc import Callable
from typing import Any

from textual import on
from textual.app import App, ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from tui.fullscreen.screens.page import Answer, View, too_small_notice
from tui.fullscreen.widgets.key_bar import KeyBar
from tui.game.actions import CONFIRM
from tui.wording.questions import Question


class Dialog(View[Answer], ModalScreen[Answer]):
    """It is dismissed with its answer, or with None."""

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self.box, self.note = Vertical(classes="dialog"), Static(id="note")
        self.box.border_title = Content(heading)

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.content()
            yield KeyBar()
        yield too_small_notice()


class ConfirmScreen(Dialog[bool], actions=CONFIRM):
    """Only a deliberate yes counts. Enter alone means no."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.heading)
        self._question = question

    def content(self) -> ComposeResult:
        yield Static(Content(self._question.consequence))
        with HorizontalGroup(id="answers"):
            yield Button("No", compact=True)
            yield Button(self._question.yes, id="yes", compact=True)

    @on(Button.Pressed)
    def _answer(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")


def confirm(app: App[Any], question: Question, then: Callable[[], object]) -> None:
    def answer(is_yes: bool | None) -> None:
        if is_yes:
            then()

    app.push_screen(ConfirmScreen(question), answer)
