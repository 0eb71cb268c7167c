"""The rules of a game, the keys of the screen that asked, and those that work everywhere."""

from collections.abc import Sequence

from rich.table import Column, Table
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from engine.rules.game import Rules
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.widgets.controls import Scroller
from tui.game.actions import BACK, EVERYWHERE, HELP, KEY_LIST, RULES, Action

COMMON = (HELP, BACK, *EVERYWHERE)
KEY_WIDTH = 11


class HelpScreen(Dialog[None], actions=KEY_LIST):
    def __init__(self, subject: str, rules: str, actions: Sequence[Action]) -> None:
        super().__init__("Help")
        own = [each for each in actions if each.name not in (common.name for common in COMMON)]
        self._rules, self._sections = rules, {subject: own, "Everywhere": [*COMMON]}

    def content(self) -> ComposeResult:
        with Scroller():
            if self._rules:
                yield Static(Content.assemble(("Rules\n", "bold $cat"), self._rules, "\n"))
            for name, actions in self._sections.items():
                yield Static(Content.styled(name, "bold $cat"))
                yield Static(_table(actions))


class RulesScreen(Dialog[None], actions=RULES):
    def __init__(self, board: Rules) -> None:
        super().__init__(board.title)
        self._lesson = board.lesson

    def content(self) -> ComposeResult:
        yield Static(self._lesson)


def _table(actions: Sequence[Action]) -> Table:
    table = Table.grid(Column(width=KEY_WIDTH, style="bold"), Column())
    for action in actions:
        if action.help:
            table.add_row(action.key_title, action.summary)
    table.add_row()
    return table
