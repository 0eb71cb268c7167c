"""Who is playing: choosing, adding and renaming the people who share this computer."""

from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, OptionList

from engine.errors import GameError, RuleError
from engine.rules.seat import CONTROL, HUMAN, JOINERS, LONGEST_NAME, meant_name, parse_name
from storage.errors import DatabaseError
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.widgets.lists import ChoiceList
from tui.model.actions import NAME, PLAYERS
from tui.model.options import Options
from tui.model.session import Session
from tui.text.narration import player_title, sentence


class PlayerList(ChoiceList):
    def on_click(self, event: events.Click) -> None:
        """The first click only highlights a player, since there is more than one thing to do."""
        if (clicked := event.style.meta.get("option", self.highlighted)) != self.highlighted:
            self.highlighted = clicked
            event.prevent_default()


class PlayersScreen(Dialog[Options], actions=PLAYERS):
    def __init__(self, session: Session) -> None:
        super().__init__("Players")
        self._session, self._list = session, PlayerList()
        self._list_players(session.options.player)

    def content(self) -> ComposeResult:
        yield self._list
        yield self.note

    def _list_players(self, highlighted: str | None) -> None:
        if highlighted is not None:
            self._names = names = self._session.names
            self._list.set_options(map(self._row, names))
            self._list.highlighted = names.index(highlighted) if highlighted in names else 0

    def _row(self, name: str) -> Content:
        options = self._session.options
        is_rival = options.opponent == HUMAN and name == options.rival
        role = "playing" if name == options.player else "rival" if is_rival else ""
        title = Content.styled(player_title(name), "" if name else "italic")
        title = title.truncate(LONGEST_NAME + 2, ellipsis=True, pad=True)
        return Content.assemble("  ", title, (role.rjust(9), "$muted"))

    @property
    def _chosen(self) -> str:
        return self._names[self._list.highlighted or 0]

    @on(OptionList.OptionHighlighted)
    def draw(self) -> None:
        note = "Each has their own totals."
        if not self._chosen:
            note = "r names this player, games and all."
        elif self._chosen != self._session.options.player:
            note = "Enter: play as. v: play against."
        self.note.update(note)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_oneself = self._chosen == self._session.options.player
        return None if action == "play_against" and is_oneself else True

    @on(OptionList.OptionSelected)
    def action_play_as(self) -> None:
        self.dismiss(self._session.options.updated({"player": self._chosen}))

    def action_play_against(self) -> None:
        self.dismiss(self._session.options.updated({"rival": self._chosen, "opponent": HUMAN}))

    def action_add(self) -> None:
        asking = NameScreen("New player", "", self._session.preferences.add_player)
        self.app.push_screen(asking, self._list_players)

    def action_rename(self) -> None:
        rename = partial(self._session.rename_player, self._chosen)
        asking = NameScreen("Rename" if self._chosen else "Take a name", self._chosen, rename)
        self.app.push_screen(asking, self._list_players)


class NameInput(Input):
    def on_key(self, event: events.Key) -> None:
        """Input takes only what is printable, which joiners are not."""
        if event.character and event.character in JOINERS:
            self.insert_text_at_cursor(event.character)

    def on_paste(self, event: events.Paste) -> None:
        """As much of the first line as there is room for."""
        line = CONTROL.split(event.text.strip())[0]
        event.text = line[: LONGEST_NAME - len(self.value)]


class NameScreen(Dialog[str], actions=NAME):
    """Stays open, with what was typed, until `use` takes the name."""

    def __init__(self, heading: str, name: str, use: Callable[[str], None]) -> None:
        super().__init__(heading)
        self._use, self._input = use, NameInput(name, select_on_focus=False, compact=True)
        self._input.max_length, self._input.cursor_blink = LONGEST_NAME, False

    def content(self) -> ComposeResult:
        yield self._input
        yield self.note

    @on(Input.Changed)
    def _state_the_limit(self) -> None:
        is_full = len(self._input.value) == LONGEST_NAME
        limit = f"A name has at most {LONGEST_NAME} characters."
        self.note.update(Content.styled(limit, "$accent" if is_full else ""))

    @on(Input.Submitted)
    def action_save(self) -> None:
        try:
            if not (name := meant_name(parse_name(self._input.value))):
                raise RuleError("type a name, or press Esc")
            self._use(name)
        except GameError as refusal:
            self.note.update(Content.styled(sentence(refusal), "$loss"))
        except DatabaseError as error:
            self.note.update(Content.styled(f"The database {error.cause}.", "$loss"))
        else:
            self.dismiss(name)
