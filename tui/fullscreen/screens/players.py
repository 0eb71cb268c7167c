"""Who is playing: the list of the people who share this computer."""

from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from engine.rules.match import HUMAN
from engine.rules.names import LONGEST_NAME, same_name
from tui.fullscreen.screens.dialog import ConfirmScreen, Dialog
from tui.fullscreen.screens.naming import NameScreen
from tui.fullscreen.widgets.controls import ChoiceList
from tui.game.actions import PLAYERS
from tui.game.session import Session
from tui.wording.narration import player_title
from tui.wording.statistics import merge_question, remove_question


class PlayerList(ChoiceList):
    def on_click(self, event: events.Click) -> None:
        """The first click only highlights a player, since there is more than one thing to do."""
        if (clicked := event.style.meta.get("option", self.highlighted)) != self.highlighted:
            self.highlighted = clicked
            event.prevent_default()


class PlayersScreen(Dialog[None], actions=PLAYERS):
    def __init__(self, session: Session) -> None:
        super().__init__("Players")
        self._session, self._list = session, PlayerList()
        self._list_players(session.options.player)

    def content(self) -> ComposeResult:
        yield self._list
        yield self.note

    def _list_players(self, highlighted: str | None) -> None:
        if highlighted is not None:
            self._names = names = self._session.preferences.names()
            self._list.set_options(map(self._row, names))
            self._list.highlighted = names.index(highlighted) if highlighted in names else 0

    def _row(self, name: str) -> Content:
        options = self._session.options
        is_rival = options.opponent == HUMAN and name == options.rival
        role = "playing" if name == options.player else "friend" if is_rival else ""
        title = Content.styled(player_title(name), "" if name else "italic")
        title = title.truncate(LONGEST_NAME + 2, ellipsis=True, pad=True)
        return Content.assemble("  ", title, (role.rjust(9), "$muted"))

    @property
    def _chosen(self) -> str:
        return self._names[self._list.highlighted or 0]

    @on(OptionList.OptionHighlighted)
    def draw(self) -> None:
        note = "Each has their own games and rating. To merge two players, rename one to the other."
        if not self._chosen:
            note = "Press r to give this player a name, or a to add another."
        self.note.update(note)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        allowed = {
            "play_against": self._chosen != self._session.options.player,
            "remove": any(self._names),
        }
        return allowed.get(action, True) or None

    @on(OptionList.OptionSelected)
    def action_play_as(self) -> None:
        self._session.switch_to(self._chosen)
        self.dismiss()

    def action_play_against(self) -> None:
        self._session.start_game(rival=self._chosen, opponent=HUMAN)
        self.dismiss()

    def action_add(self) -> None:
        asking = NameScreen("New player", "", self._session.preferences.add_player)
        self.app.push_screen(asking, self._list_players)

    def action_rename(self) -> None:
        old, session = self._chosen, self._session

        def other_called(name: str) -> str | None:
            return next(
                (each for each in self._names if each != old and same_name(each, name)), None
            )

        def rename_unless_taken(name: str) -> None:
            if not other_called(name):
                session.rename_player(old, name)

        def merge_if_taken(name: str | None) -> None:
            if taken := other_called(name or ""):
                self._confirm(
                    merge_question(old, taken), "Merge", partial(session.rename_player, old, taken)
                )
            else:
                self._list_players(name)

        asking = NameScreen("Rename" if old else "Your name", old, rename_unless_taken)
        self.app.push_screen(asking, merge_if_taken)

    def action_remove(self) -> None:
        self._confirm(
            remove_question(self._chosen),
            "Remove",
            partial(self._session.remove_player, self._chosen),
        )

    def _confirm(self, question: tuple[str, str], yes: str, change: Callable[[], None]) -> None:
        def carry_out(is_confirmed: bool | None) -> None:
            self.amend(change, is_confirmed)
            self._list_players(self._session.options.player if is_confirmed else None)

        self.app.push_screen(ConfirmScreen(*question, yes), carry_out)
