"""Textual's command palette, filled from the table of actions."""

from collections.abc import Callable, Mapping
from typing import Any

from textual import events
from textual.command import CommandPalette, SimpleCommand, SimpleProvider
from textual.screen import Screen

from tui.model.actions import Action


class Palette(CommandPalette):
    BINDINGS = [("wheel_up", "command_list('cursor_up')"), ("wheel_down", "cursor_down")]

    def __init__(self, over: Screen[Any], commands: Mapping[Action, Callable[[], object]]) -> None:
        provider = SimpleProvider(
            over,
            [
                SimpleCommand(f"{action.key_title:<7}{action.help}", run)
                for action, run in commands.items()
                if action.is_command
            ],
        )
        super().__init__([provider], placeholder="Type what you want to do")  # type: ignore[list-item]

    async def until_ready_for(self, event: events.Event) -> None:
        """Enter must pick from the matches for all that was typed before it."""
        searches = [each for each in self.workers if each.node is self and not each.is_cancelled]
        if searches and not getattr(event, "is_printable", False):
            await self.workers.wait_for_complete(searches)
