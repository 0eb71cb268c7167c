"""The help: the rules, and every key of a screen. A click on a key runs it."""

from collections.abc import Iterable, Mapping
from textwrap import wrap
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from tui.fullscreen.keys import offers_of
from tui.fullscreen.screens.page import Dialog, View
from tui.fullscreen.widgets.controls import LinkedText, link
from tui.fullscreen.widgets.lists import Scroller
from tui.game.actions import EVERYWHERE, HELP, IN_THE_HELP, Action

KEY_WIDTH, WIDEST, FRAME = 10, 76, 7


class HelpScreen(Dialog[str], actions=IN_THE_HELP):
    """The help dialog. It is dismissed with the action that was clicked, if any."""

    def __init__(self, subject: View[Any]) -> None:
        super().__init__("Help")
        actions = (*getattr(subject.focused, "ACTIONS", ()), *subject.ACTIONS)
        own = [each for each in actions if each not in (*EVERYWHERE, HELP)]
        self._sections = {subject.heading: own, "Everywhere": [*EVERYWHERE]}
        self._targets = dict(offers_of(subject)) | {each: each.name for each in EVERYWHERE}
        self._rules, self._text = subject.rules, LinkedText()

    def content(self) -> ComposeResult:
        yield Scroller(self._text)

    def draw(self) -> None:
        width = min(WIDEST, self.app.size.width) - FRAME - KEY_WIDTH
        parts = [Content.assemble(("Rules\n", "bold $cat"), self._rules)] if self._rules else []
        parts += [
            Content.assemble((f"{name}\n", "bold $cat"), _rows(actions, self._targets, width))
            for name, actions in self._sections.items()
        ]
        self._text.update(Content("\n\n").join(parts))

    def action_run(self, target: str) -> None:
        self.dismiss(target)


def _rows(actions: Iterable[Action], targets: Mapping[Action, str], width: int) -> Content:
    rows = []
    for action in (each for each in actions if each.help):
        words = f"\n{'':{KEY_WIDTH}}".join(wrap(action.help, max(width, 10)))
        row = Content.assemble((action.key_title.ljust(KEY_WIDTH), "bold $accent"), words)
        rows.append(link(row, f"screen.run({targets[action]!r})") if action in targets else row)
    return Content("\n").join(rows)
