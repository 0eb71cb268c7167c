"""The full-screen application: its theme, its global keys, and how it ends."""

import asyncio
import signal
from contextlib import suppress

from textual.app import App
from textual.screen import Screen

from tui.fullscreen.screens.keys import QUIT, SUSPEND
from tui.fullscreen.screens.page import Page
from tui.fullscreen.screens.play import PlayScreen
from tui.fullscreen.themes import THEMES
from tui.model.session import Session

SECONDS_BETWEEN_SAVE_ATTEMPTS = 1.0


class CatsGame(App[None]):
    TITLE = "Cat's Game"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [QUIT, SUSPEND]

    def __init__(self, session: Session, few_colours: bool = False, pace: float = 1.0) -> None:
        """`pace` scales the pauses that let a person follow what happens."""
        super().__init__(ansi_color=few_colours or None)
        self.session = session
        self.few_colours = few_colours
        self.pace = pace
        self._will_save_again = False
        for theme in THEMES:
            self.register_theme(theme)
        self.use_theme(session.options.theme)

    def use_theme(self, name: str) -> None:
        self.theme = "terminal" if self.few_colours else name

    def get_default_screen(self) -> Screen[None]:
        return PlayScreen()

    def return_to_play(self, remark: str) -> None:
        play, *others = self.screen_stack
        for _ in others:
            self.pop_screen()
        assert isinstance(play, PlayScreen)
        play.follow_game(remark)

    def on_load(self) -> None:
        # Left to themselves, these signals end the process with the terminal still in raw mode.
        if not self.is_headless:
            for name in ("SIGINT", "SIGTERM", "SIGHUP"):
                with suppress(AttributeError, NotImplementedError):  # Not on Windows.
                    asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    def keep_saving(self) -> None:
        """While games cannot be saved, try again now and then. No timer runs otherwise."""
        if self.session.keeper.trouble and not self._will_save_again:
            self._will_save_again = True
            self.set_timer(SECONDS_BETWEEN_SAVE_ATTEMPTS * self.pace, self._save_again)

    def _save_again(self) -> None:
        self._will_save_again = False
        theme = self.session.options.theme
        self.session.keeper.catch_up()
        if self.session.options.theme != theme:  # The options could not be read until now.
            self.use_theme(self.session.options.theme)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.redraw()
