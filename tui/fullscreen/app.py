"""The full-screen application: its input, its theme, and its four places.

Each place is one of Textual's modes, so it keeps its own stack of screens. It is imported when it
is first opened, so that the board appears sooner.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events, on
from textual.app import App
from textual.message import Message
from textual.reactive import var
from textual.timer import Timer

from storage.rows import Game
from tui.fullscreen.gate import InputGate
from tui.fullscreen.keys import bindings, keys_of
from tui.fullscreen.screens.page import MINIMUM, Dialog, Page, View
from tui.fullscreen.screens.play import PlayScreen
from tui.fullscreen.themes import THEMES
from tui.game.actions import EVERYWHERE, INTERRUPT, PLACES
from tui.game.options import cycled
from tui.game.session import Session
from tui.wording import questions

if TYPE_CHECKING:
    from tui.menus.menu import Item

PLAY = PLACES[0]
SECONDS_BETWEEN_SAVE_ATTEMPTS = 1.0
SECONDS_AFTER_CTRL_C = 0.2
"""How long keys typed before Ctrl+C may still act. Any that are left then are dropped."""


class CatsGame(App[None]):
    TITLE = "Cat's Game"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = ENABLE_COMMAND_PALETTE = False
    BINDINGS = bindings(EVERYWHERE, priority=True)
    DEFAULT_MODE = PLAY

    outside_changes = var(0)
    """A count of the changes that late saves or other programs made to the session.

    Pages watch it.
    """

    class FriendHasNews(Message):
        """The thread of an online link has events waiting to be handled."""

    def __init__(
        self, session: Session, few_colours: bool = False, to_review: tuple[Game, str] | None = None
    ) -> None:
        """`to_review` is a game whose review opens first, with a note to show on it."""
        self._few_colours, self._to_review, self._has_started = few_colours, to_review, False
        super().__init__(ansi_color=few_colours or None)
        self.session, session.guards_the_game = session, True
        self.gate = InputGate(self, self._deliver)
        self.suspend_job: Callable[[], None] = lambda: None
        self.clear_terminal: Callable[[], None] = lambda: None
        """Hooks for suspending the job and clearing the terminal, set by a driver that can."""
        self.animation_level = "none"
        self._will_catch_up = False
        self._retry: Timer | None = None
        self._opened_by: dict[str, str] = {}
        """The player who was current when each place was opened. A change of player closes it."""
        self.add_mode(PLAY, partial(self._open, PLAY))
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = session.options.theme

    def validate_theme(self, name: str) -> str:
        return "terminal" if self._few_colours else name

    def refresh_css(self, animate: bool = True) -> None:
        """Refresh the styles, except at launch, where setting the theme would parse them again."""
        if self._has_started:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def delay_update(self, delay: float = 0.001) -> None:
        """Delay the repaint only briefly on a change of place, where Textual would wait 50 ms."""
        super().delay_update(delay)

    def _open(self, place: str) -> Page:
        module = import_module(f"tui.fullscreen.screens.{place.lower()}")
        page: Page = getattr(module, f"{place}Screen")(self.session)
        if isinstance(page, PlayScreen):
            self._board = page
        return page

    def on_ready(self) -> None:
        self._has_started = True
        self.stylesheet.read(Path(__file__).with_name("later.tcss"))
        self.run_worker(self.gate.run(), "gate")
        self.session.wake = lambda: self.post_message(self.FriendHasNews())
        self._hear_from_friend()
        if self._to_review:
            self._board.open_review(*self._to_review)

    @on(FriendHasNews)
    def _hear_from_friend(self) -> None:
        if friend := self.session.friend:
            if friend.hear() and self.session.options.bell == "on":
                self.bell()
            self._board.follow_session()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.gate.put(event)
            if isinstance(event, events.Key) and event.key in keys_of([INTERRUPT]):
                self.set_timer(SECONDS_AFTER_CTRL_C, self.exit)
        elif not isinstance(event, events.AppBlur):  # It would take the focus from the board.
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.MouseEvent) and not self.size.contains(event.x, event.y):
            return  # Textual would take the focus away.
        # Nothing is played or confirmed unseen, behind the notice that asks for more room.
        is_covered = self.size.width < MINIMUM.width or self.size.height < MINIMUM.height
        if is_covered and getattr(event, "key", None) not in keys_of(EVERYWHERE):
            return
        if isinstance(self.screen, Page) and not isinstance(event, events.MouseMove):
            await self.screen.until_ready_for(event)
        await super().on_event(event)

    @on(Page.SessionUsed)
    def _catch_up_soon(self) -> None:
        """Schedule `_catch_up` for after the screen has shown what the person did."""
        if not self._will_catch_up:
            self._will_catch_up = self.call_later(self._catch_up_after_the_paint)

    def _catch_up_after_the_paint(self) -> None:
        self._will_catch_up = False
        self.call_after_refresh(self._catch_up)

    def _catch_up(self) -> None:
        """Save what is waiting, and notice what other programs have changed.

        While nothing can be saved, a timer calls this again. No timer runs otherwise.
        """
        if self._retry:
            self._retry.stop()
        session, before = self.session, _what_is_shown(self.session)
        session.catch_up()
        self.theme = session.options.theme
        if _what_is_shown(session) != before:
            self.outside_changes += 1
        if session.trouble:
            self._retry = self.set_timer(SECONDS_BETWEEN_SAVE_ATTEMPTS, self._catch_up)

    def action_next_place(self, by: int) -> None:
        self.action_go(cycled(PLACES, self.current_mode, by))

    def action_go(self, place: str) -> None:
        """Go to a place as it was left or, from within it, to its first page.

        A dialog is closed unanswered. A place starts afresh if the player has changed.
        """
        self._close_screens(View if place == self.current_mode else Dialog)
        player = self.session.options.player
        if place not in (PLAY, self.current_mode) and self._opened_by.get(place) != player:
            if place in self._opened_by:
                self.remove_mode(place)
            self.add_mode(place, partial(self._open, place))
            self._opened_by[place] = player
        self.switch_mode(place)

    def _close_screens(self, kind: type[View[Any]]) -> None:
        while len(self.screen_stack) > 1 and isinstance(self.screen, kind):
            self.pop_screen()

    @on(View.BackToBoard)
    def _go_back_to_board(self, message: View.BackToBoard) -> None:
        self.action_go(PLAY)
        self._close_screens(View)
        self._board.follow_session(message.remark)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "lesson" or (isinstance(self.screen, Page) and bool(self.screen.lesson()))

    def action_lesson(self) -> None:
        from tui.fullscreen.screens.practice import lesson_screen

        if isinstance(self.screen, Page) and (lesson := self.screen.lesson()):
            self.push_screen(lesson_screen(self.session, lesson))

    def action_help(self) -> None:
        from tui.fullscreen.screens.help import HelpScreen

        async def run(target: str | None) -> None:
            if target:
                await self.run_action(target)

        if isinstance(self.screen, View):
            self.push_screen(HelpScreen(self.screen), run)

    def action_suspend(self) -> None:
        self.suspend_job()

    def action_redraw(self) -> None:
        self.clear_terminal()
        self.refresh(layout=True)

    @on(View.Asks)
    def _ask(self, message: View.Asks) -> None:
        from tui.fullscreen.screens.menu import QuestionScreen

        def answer(item: "Item | None") -> None:
            if item and item.title == message.question.yes:
                message.then()

        self.push_screen(QuestionScreen(message.question), answer)

    @on(View.WouldLeaveTheGame)
    def _ask_before_leaving(self, message: View.WouldLeaveTheGame) -> None:
        def go_on() -> None:
            self._go_back_to_board(View.BackToBoard())
            self._board.attempt(message.go_on)

        self._ask(View.Asks(questions.leave(self.session), go_on))

    async def action_quit(self) -> None:
        """Quit, but ask first in the middle of an online game. A second q confirms."""
        session = self.session
        question = questions.leave(session) if session.is_under_way else None
        is_asking = getattr(self.screen, "question", None) == question
        if question and session.is_with_a_friend and not is_asking:
            self._ask(View.Asks(question, self.exit))
        else:
            self.exit()

    def action_interrupt(self) -> None:
        self.exit()


def _what_is_shown(session: Session) -> object:
    return session.match, session.contest, str(session.trouble)
