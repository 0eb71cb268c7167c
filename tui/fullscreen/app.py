"""The full-screen application: its theme, the order of its input, its retries, and how it ends.

Input acts in the order typed because all of it acts here, in the app's one queue: every binding
has priority, a click is an action too, and a screen is opened or closed before the next key.
"""

import asyncio
from contextlib import suppress
from typing import cast

from textual import events
from textual.app import App
from textual.screen import Screen
from textual.timer import Timer

from tui.fullscreen.screens.keys import ENTER, QUIT, REDRAW, SUSPEND, WHEEL_DOWN, WHEEL_UP
from tui.fullscreen.screens.play import PlayScreen
from tui.fullscreen.screens.view import View
from tui.fullscreen.themes import THEMES
from tui.fullscreen.widgets.clicks import action_at
from tui.model.session import Session

SECONDS_BETWEEN_SAVE_ATTEMPTS = 1.0
LEFT_BUTTON = 1
WHEEL_KEYS: dict[type, str] = {events.MouseScrollUp: WHEEL_UP, events.MouseScrollDown: WHEEL_DOWN}


class CatsGame(App[None]):
    TITLE = "Cat's Game"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [QUIT, SUSPEND, REDRAW]

    def __init__(self, session: Session, few_colours: bool = False, pace: float = 1.0) -> None:
        """`pace` scales the pauses that let a person follow what happens."""
        super().__init__(ansi_color=few_colours or None)
        self.session = session
        self.few_colours = few_colours
        self.pace = pace
        self._pressed_on: str | None = None
        self._text_has_just_ended = self._will_catch_up = False
        self._retry: Timer | None = None
        for theme in THEMES:
            self.register_theme(theme)
        self.use_theme(session.options.theme)

    @property
    def view(self) -> View[object]:
        return cast("View[object]", self.screen)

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

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self.return_code is None:  # What was typed after Quit is not for us.
            for each in _as_meant(event):
                await self.view.until_ready()
                if not await self._take_as_text(each):
                    await super().on_event(each)
                    await self._follow_mouse(each)
            await asyncio.sleep(0)  # Or a long burst would keep the screen from being drawn.

    async def _take_as_text(self, event: events.Event) -> bool:
        """A cell's name ends by itself, so the Enter that people put after it must do nothing."""
        if self.view.takes_text and (text := _text_of(event)):
            await self.view.type(text)
            self._text_has_just_ended = not self.view.takes_text
            return True
        if not isinstance(event, events.Key) or event.key == REDRAW.key:
            return False
        has_ended, self._text_has_just_ended = self._text_has_just_ended, False
        return has_ended and event.key in ENTER.split(",")

    async def _follow_mouse(self, event: events.Event) -> None:
        """A click counts if the button goes down and up on the same target. Cells feel a hover."""
        if isinstance(event, events.MouseMove):
            action = action_at(self.screen, event.screen_x, event.screen_y)
            if action and action.startswith("cell("):
                await self.run_action(action.replace("cell", "point_at"), self.screen)
        elif isinstance(event, events.MouseDown | events.MouseUp) and event.button == LEFT_BUTTON:
            action = action_at(self.screen, event.screen_x, event.screen_y)
            pressed_on = self._pressed_on
            self._pressed_on = action if isinstance(event, events.MouseDown) else None
            if isinstance(event, events.MouseUp) and action and action == pressed_on:
                await self.run_action(action, self.screen)

    def catch_up_soon(self) -> None:
        """Count the totals again, once what the person did has been drawn."""
        if not self._will_catch_up:
            self._will_catch_up = self.call_after_refresh(self._catch_up)

    def _catch_up(self) -> None:
        """While games cannot be saved, this tries again now and then. No timer runs otherwise."""
        self._will_catch_up = False
        if self._retry:
            self._retry.stop()
        session = self.session
        theme, before = session.options.theme, _what_is_shown(session)
        session.catch_up()
        if session.options.theme != theme:  # The options could not be read until now.
            self.use_theme(session.options.theme)
        if _what_is_shown(session) != before:
            for screen in self.screen_stack:
                if isinstance(screen, View):
                    screen.follow_session()
        if session.trouble:
            self._retry = self.set_timer(SECONDS_BETWEEN_SAVE_ATTEMPTS, self._catch_up)

    def exit_from_signal(self) -> None:
        with suppress(RuntimeError):  # The loop has closed, so the end is near anyway.
            if self._loop is None:
                raise KeyboardInterrupt
            self._loop.call_soon_threadsafe(self.exit)

    def action_suspend(self) -> None:
        if suspend_job := getattr(self._driver, "suspend_job", None):
            suspend_job()

    def action_redraw(self) -> None:
        if self._driver:
            self._driver.write("\x1b[2J")
        self.refresh(layout=True)


def _what_is_shown(session: Session) -> object:
    return session.match, session.contest, str(session.trouble)


def _as_meant(event: events.Event) -> list[events.Event]:
    """The wheel becomes a key. Alt and a key is Esc and that key, typed quickly."""
    if wheel := WHEEL_KEYS.get(type(event)):
        return [events.Key(wheel, None)]
    if isinstance(event, events.Key) and event.key.startswith("alt+") and event.is_printable:
        return [events.Key("escape", None), events.Key(event.key[len("alt+") :], event.character)]
    return [event]


def _text_of(event: events.Event) -> str | None:
    if isinstance(event, events.Key):
        return event.character if event.is_printable else None
    return event.text if isinstance(event, events.Paste) else None
