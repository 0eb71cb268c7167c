"""The help screen, with the rules and the keys, and the command palette."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.table import Column, Table
from textual import events
from textual.app import ComposeResult
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.widgets import Static

from tui.fullscreen.screens.page import Dialog
from tui.fullscreen.widgets.controls import Scroller
from tui.game.actions import BACK, EVERYWHERE, HELP, IN_THE_MENU, KEY_LIST, Action, KeyStyle

COMMON = (HELP, BACK, *EVERYWHERE)
KEY_WIDTH = 11


class HelpScreen(Dialog[None], actions=KEY_LIST):
    def __init__(
        self, subject: str, rules: str, actions: Sequence[Action], style: KeyStyle
    ) -> None:
        super().__init__("Help")
        self._key_style = style
        own = [each for each in actions if each.name not in (common.name for common in COMMON)]
        self._rules, self._sections = rules, {subject: own, "Everywhere": [*COMMON]}

    def content(self) -> ComposeResult:
        with Scroller():
            if self._rules:
                yield Static(Content.assemble(("Rules\n", "bold $cat"), self._rules, "\n"))
            for name, actions in self._sections.items():
                yield Static(Content.styled(name, "bold $cat"))
                yield Static(_table(actions, self._key_style))


def _table(actions: Sequence[Action], style: KeyStyle) -> Table:
    table = Table.grid(Column(width=KEY_WIDTH, style="bold"), Column())
    for action in actions:
        if action.help and action.key_title:
            table.add_row(style.key(action.key_title), action.summary)
    table.add_row()
    return table


class Command(NamedTuple):
    action: Action
    run: Callable[[], object]
    is_elsewhere: bool = False
    """Whether the command goes back to the board first, so that its key does not work here."""

    @property
    def title(self) -> str:
        return f"{'Board:' if self.is_elsewhere else self.action.key_title:<7}{self.action.summary}"

    def fit(self, typed: str) -> int:
        """Score how well the command matches what was typed, from 0 for no match to 3.

        Its own key matches best. Otherwise each typed word must start one of its words.
        """
        action = self.action
        if typed == action.key_title.lower() and not self.is_elsewhere:
            return 3
        words = re.findall(
            r"[^\W_]+", f"{action.label} {action.summary} {action.words} {action.name}"
        )
        if all(any(word.lower().startswith(each) for word in words) for each in typed.split()):
            return 2 if action.title.lower().startswith(typed) else 1
        return 0


class Palette(CommandPalette):
    BINDINGS = [("wheel_up", "command_list('cursor_up')"), ("wheel_down", "cursor_down")]

    def __init__(self, commands: Sequence[Command]) -> None:
        class Commands(Provider):
            async def search(self, query: str) -> Hits:
                for command in commands:
                    if command.action.is_command and (fit := command.fit(query.lower())):
                        yield Hit(fit, command.title, command.run)

            async def discover(self) -> Hits:
                """List the commands to show before anything is typed: those not in the menu."""
                for command in commands:
                    if command.action.is_command and command.action not in IN_THE_MENU:
                        yield DiscoveryHit(command.title, command.run)

        super().__init__([Commands], placeholder="Type what you want to do")

    async def until_ready_for(self, event: events.Event) -> None:
        """Wait for the search, so that Enter picks from the matches for all that was typed."""
        searches = [each for each in self.workers if each.node is self and not each.is_cancelled]
        if searches and not getattr(event, "is_printable", False):
            await self.workers.wait_for_complete(searches)
