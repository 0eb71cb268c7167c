"""Who is playing: choosing, adding and renaming the people who share this computer."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from engine.errors import GameError, RuleError
from engine.rules.seat import HUMAN, JOINERS, LONGEST_NAME, parse_name
from storage.errors import DatabaseError
from tui.fullscreen.screens.dialog import Dialog
from tui.fullscreen.screens.keys import BACK, ENTER, WHEEL_DOWN, WHEEL_UP, key
from tui.fullscreen.widgets.clicks import clickable
from tui.fullscreen.widgets.window import window
from tui.model.options import cycled
from tui.model.session import Session
from tui.text.narration import player_title, sentence

ROWS_IN_VIEW = 6


class PlayersScreen(Dialog[dict[str, str]]):
    """Answers with the options to change."""

    KEYS = [
        key(f"up,k,{WHEEL_UP}", "choose(-1)", "", "↑↓", "Choose a player"),
        key(f"down,j,{WHEEL_DOWN}", "choose(1)"),
        key("a", "add", "Add", explained="Add a player"),
        key("r", "rename", "Rename", explained="Rename them, or take a name"),
        key(f"{ENTER},space", "play_as", "Play as", "Enter", "Play as them"),
        key("v", "play_against", "Versus", explained="Play against them"),
        BACK,
    ]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session) -> None:
        super().__init__("Players")
        self._chosen = session.options.player

    def content(self) -> ComposeResult:
        yield Static(id="people")
        yield Static(id="note")

    def draw(self) -> None:
        names = self.session.names
        rows = [
            self._row(names[at])
            for at in window(len(names), names.index(self._chosen), ROWS_IN_VIEW)
        ]
        self.query_one("#people", Static).update(Content("\n").join(rows))
        note = "Each has their own totals."
        if not self._chosen:
            note = "r names this player, games and all."
        elif self._chosen != self.session.options.player:
            note = "Enter: play as. v: play against."
        self.query_one("#note", Static).update(note)

    def _row(self, name: str) -> Content:
        options, is_chosen = self.session.options, name == self._chosen
        is_rival = options.opponent == HUMAN and name == options.rival
        role = "playing" if name == options.player else "rival" if is_rival else ""
        title = Content.styled(player_title(name), "" if name else "italic")
        row = Content.assemble(
            ("▸ " if is_chosen else "  ", "$accent"),
            title.truncate(LONGEST_NAME + 2, ellipsis=True, pad=True),
            (role.rjust(9), "$muted"),
        )
        place = self.session.names.index(name)
        return clickable(row.stylize("bold on $tint") if is_chosen else row, f"click({place})")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_oneself = action == "play_against" and self._chosen == self.session.options.player
        return super().check_action(action, parameters) and (None if is_oneself else True)

    def follow_session(self) -> None:
        if self._chosen not in self.session.names:  # Another copy has renamed them.
            self._chosen = ""
        self.redraw()

    def action_choose(self, by: int) -> None:
        self._chosen = cycled(self.session.names, self._chosen, by)
        self.redraw()

    def action_click(self, place: int) -> None:
        if self._chosen == self.session.names[place]:
            self.action_play_as()
        else:
            self._chosen = self.session.names[place]
            self.redraw()

    def action_play_as(self) -> None:
        self.close({"player": self._chosen})

    def action_play_against(self) -> None:
        self.close({"rival": self._chosen, "opponent": HUMAN})

    def action_add(self) -> None:
        self.open(NameScreen("New player", "", self.session.add_player), self._choose)

    def action_rename(self) -> None:
        rename = partial(self.session.rename_player, self._chosen)
        heading = "Rename" if self._chosen else "Take a name"
        self.open(NameScreen(heading, self._chosen, rename), self._choose)

    def _choose(self, name: str) -> None:
        self._chosen = name


class NameScreen(Dialog[str]):
    """Stays open, with what was typed, until `use` takes the name."""

    KEYS = [
        key(ENTER, "save", "Save", "Enter"),
        key("backspace", "erase(1)"),
        key("ctrl+u,ctrl+w", f"erase({LONGEST_NAME})"),
        key("escape", "back", "Cancel", "Esc"),
    ]
    BINDINGS = [*KEYS]

    def __init__(self, heading: str, name: str, use: Callable[[str], None]) -> None:
        super().__init__(heading)
        self._text, self._use, self._complaint = name, use, ""

    def content(self) -> ComposeResult:
        yield Static(id="typed")
        yield Static(id="note")

    def draw(self) -> None:
        self.query_one("#typed", Static).update(
            Content.assemble(self._text, (" ", "reverse $accent"))
        )
        note = Content.styled(self._complaint, "$loss") or Content(
            f"Up to {LONGEST_NAME} characters."
        )
        self.query_one("#note", Static).update(note)

    @property
    def takes_text(self) -> bool:
        return bool(self.check_action("type", ()))

    async def type(self, text: str) -> None:
        text = self._text + "".join(sign for sign in text if sign.isprintable() or sign in JOINERS)
        self._text = text[:LONGEST_NAME]
        self._complaint = (
            f"A name has at most {LONGEST_NAME} characters." if text != self._text else ""
        )
        self.redraw()

    def action_erase(self, count: int) -> None:
        self._text, self._complaint = self._text[:-count], ""
        self.redraw()

    def action_save(self) -> None:
        try:
            if not (name := parse_name(self._text)):
                raise RuleError("type a name, or press Esc")
            self._use(name)
        except GameError as refusal:
            self._complaint = sentence(refusal)
        except DatabaseError as error:
            self._complaint = f"The database {error.cause}."
        else:
            self.close(name)
        self.redraw()
