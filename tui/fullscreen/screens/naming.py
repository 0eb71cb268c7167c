"""Asking for a line of text, such as a player's name."""

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input

from engine.errors import GameError, RuleError
from engine.rules.names import CONTROL, JOINERS, LONGEST_NAME, meant_name, parse_name
from engine.wording import sentence
from storage.errors import DatabaseError
from tui.fullscreen.screens.dialog import Dialog
from tui.game.actions import NAME
from tui.menus.menu import Ask, Step

LONGEST_LINE = 300


class NameInput(Input):
    def on_key(self, event: events.Key) -> None:
        """Input takes only what is printable, which joiners are not."""
        if event.character and event.character in JOINERS:
            self.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        """As much of the first line as there is room for."""
        line = CONTROL.split(event.text.strip())[0]
        event.text = line[: (self.max_length or 0) - len(self.value)]


class NameScreen(Dialog[tuple[Step]], actions=NAME):
    """Stays open, with what was typed, until that is taken. It answers with the next step."""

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
        except GameError as refusal:
            self.note.update(Content.styled(sentence(refusal), "$loss"))
        except DatabaseError as error:
            self.note.update(Content.styled(f"The database {error.cause}.", "$loss"))
        else:
            self.dismiss((step,))
