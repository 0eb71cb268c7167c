"""The full-screen application: its input, its theme, and the way from the board to each screen.

The other screens are imported when they are first opened, so that the board appears sooner.
"""

from collections.abc import Callable
from functools import partial

from textual import events, on
from textual.app import App
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.timer import Timer

from engine.search.budget import Budget
from storage.rows import Game
from tui.fullscreen.gate import InputGate
from tui.fullscreen.keys import bindings, key_style_of, keys_of, offer_for, offers_of
from tui.fullscreen.screens.help import Command, HelpScreen, Palette
from tui.fullscreen.screens.menu import MenuScreen, ask_first
from tui.fullscreen.screens.page import MINIMUM, Page, View
from tui.fullscreen.screens.play import PlayScreen
from tui.fullscreen.themes import THEMES
from tui.game.actions import ELSEWHERE, EVERYWHERE, HELP, INTERRUPT, OPEN_MENU, QUIT
from tui.game.history_cursor import HistoryCursor
from tui.game.reviewing import Review
from tui.game.session import Session
from tui.game.training import Task, Training, training_in, wants_classic
from tui.menus.lessons_and_puzzles import lesson_menu
from tui.menus.main import MENUS, main_menu
from tui.menus.menu import Item
from tui.wording import questions

SECONDS_BETWEEN_SAVE_ATTEMPTS = 1.0
SECONDS_AFTER_CTRL_C = 0.2
"""How long keys typed before Ctrl+C may still act. Any that are left then are dropped."""


class CatsGame(App[None]):
    TITLE = "Cat's Game"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    BINDINGS = bindings(EVERYWHERE, priority=True)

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
        self._few_colours, self._to_review = few_colours, to_review
        super().__init__(ansi_color=few_colours or None)
        self.session = session
        self.gate = InputGate(self, self._deliver)
        self.suspend_job: Callable[[], None] = lambda: None
        self.clear_terminal: Callable[[], None] = lambda: None
        """Hooks for suspending the job and clearing the terminal, set by a driver that can."""
        self.animation_level = "none"
        self._will_catch_up = False
        self._retry: Timer | None = None
        self._quitting: MenuScreen | None = None
        self._resigning: MenuScreen | None = None
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = session.options.theme

    def validate_theme(self, name: str) -> str:
        return "terminal" if self._few_colours else name

    def refresh_css(self, animate: bool = True) -> None:
        """Refresh the styles, except at launch, where setting the theme would parse them again."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[None]:
        self._board = PlayScreen(self.session)
        return self._board

    def on_ready(self) -> None:
        self.run_worker(self.gate.run(), "gate")
        self.session.wake = lambda: self.post_message(self.FriendHasNews())
        self._hear_from_friend()
        if self._to_review:
            self._open_review(*self._to_review)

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

    @property
    def _is_too_small(self) -> bool:
        return self.size.width < MINIMUM.width or self.size.height < MINIMUM.height

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.MouseEvent) and not self.size.contains(event.x, event.y):
            return  # Textual would take the focus away.
        # Nothing is played or confirmed unseen, behind the notice that asks for more room.
        is_covered = self._is_too_small and isinstance(self.screen, View)
        if is_covered and getattr(event, "key", None) not in keys_of(EVERYWHERE):
            return
        if isinstance(self.screen, Page | Palette) and not isinstance(event, events.MouseMove):
            await self.screen.until_ready_for(event)
        await super().on_event(event)

    @on(Page.SessionUsed)
    def _catch_up_soon(self) -> None:
        """Schedule `_catch_up` for after the screen has shown what the person did."""
        if not self._will_catch_up:
            self._will_catch_up = self.call_after_refresh(self._catch_up)

    def _catch_up(self) -> None:
        """Save what is waiting, and notice what other programs have changed.

        While nothing can be saved, a timer calls this again. No timer runs otherwise.
        """
        self._will_catch_up = False
        if self._retry:
            self._retry.stop()
        session = self.session
        theme, before = session.options.theme, _what_is_shown(session)
        session.catch_up()
        if session.options.theme != theme:  # The options could not be read until now.
            self.theme = session.options.theme
        if _what_is_shown(session) != before:
            self.outside_changes += 1
        if session.trouble:
            self._retry = self.set_timer(SECONDS_BETWEEN_SAVE_ATTEMPTS, self._catch_up)

    @on(Page.BackToBoard)
    def _go_back_to_board(self, message: Page.BackToBoard) -> None:
        while self.screen is not self._board:
            self.pop_screen()
        self.theme = self.session.options.theme
        self._board.follow_session(message.remark)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "lesson":
            return isinstance(self.screen, Page) and self.screen.lesson() is not None
        allowed = {"review": bool(self.session.match.result), "resign": self.session.is_under_way}
        return allowed.get(action, True)

    def action_command_palette(self) -> None:
        """Open the command palette with this screen's commands, and then the board's."""
        if self._is_too_small or not isinstance(screen := self.screen, View):
            return
        commands = [
            Command(o.action, partial(self.run_action, o.target)) for o in offers_of(screen)
        ]
        if screen is not self._board:
            commands += [
                Command(o.action, partial(self._run_on_board, o.target), is_elsewhere=True)
                for o in offers_of(self._board)
                if o.action not in (HELP, OPEN_MENU, QUIT)
            ]
            commands.append(Command(QUIT, self.exit))
        self.push_screen(Palette(commands))

    async def _run_on_board(self, target: str) -> bool:
        self._go_back_to_board(Page.BackToBoard())
        return await self.run_action(target)

    def action_help(self) -> None:
        if isinstance(screen := self.screen, View):
            actions = (*getattr(screen.focused, "ACTIONS", ()), *screen.ACTIONS)
            own = [action for action in actions if action not in ELSEWHERE]
            self.push_screen(HelpScreen(screen.heading, screen.rules, own, key_style_of(screen)))

    def action_suspend(self) -> None:
        self.suspend_job()

    def action_redraw(self) -> None:
        self.clear_terminal()
        self.refresh(layout=True)

    def action_menu(self) -> None:
        async def run(item: Item | None) -> None:
            if item and (offer := offer_for(self._board, item.keys)):
                await self.run_action(offer.target)

        self.push_screen(MenuScreen(main_menu(self.session)), run)

    def action_open(self, name: str) -> None:
        back = Page.BackToBoard()
        self.push_screen(
            MenuScreen(MENUS[name](self.session)), lambda _: self._go_back_to_board(back)
        )

    @on(View.WouldLeaveFriend)
    def _ask_before_leaving(self, message: View.WouldLeaveFriend) -> None:
        def go_on() -> None:
            self._go_back_to_board(Page.BackToBoard())
            self._board.attempt(message.go_on)

        ask_first(self, questions.leave(self.session), go_on)

    async def action_quit(self) -> None:
        """Quit, but ask first in the middle of an online game. A second q confirms."""
        session, is_asking = self.session, self._quitting in self.screen_stack
        if session.is_with_a_friend and session.is_under_way and not is_asking:
            self._quitting = ask_first(self, questions.leave(session), self.exit)
        else:
            self.exit()

    def action_interrupt(self) -> None:
        self.exit()

    def action_resign(self) -> None:
        question = questions.resign(self.session.match, self.session.own_side)
        self._resigning = ask_first(
            self, question, partial(self._board.attempt, self.session.resign)
        )

    @on(PlayScreen.GameEnded)
    def _withdraw_the_question(self) -> None:
        if self._resigning in self.screen_stack:
            self._go_back_to_board(Page.BackToBoard())

    def action_review(self) -> None:
        if game := self.session.game:
            self._open_review(game)

    def _open_review(self, game: Game, note: str = "") -> None:
        from tui.fullscreen.screens.review import ReviewScreen

        turn = HistoryCursor(self.session, game).turn if game.id else None
        self.push_screen(ReviewScreen(self.session, Review(game), turn, note))

    def action_daily(self) -> None:
        training, is_classic = training_in(self.session), wants_classic(self.session)
        self._solve(training, partial(training.todays_task, is_classic=is_classic))

    def action_puzzles(self) -> None:
        game = self.session.finished_game
        training = training_in(self.session, game)
        self._solve(training, partial(training.task_from, game) if game else None, game)

    def action_lessons(self) -> None:
        training = training_in(self.session)
        menu = MenuScreen(lesson_menu(training, self.session.match.board))
        self.push_screen(menu, lambda chosen: self._solve(training) if chosen else None)

    def action_lesson(self) -> None:
        if isinstance(self.screen, Page) and (lesson := self.screen.lesson()):
            training = training_in(self.session)
            training.start_lesson(lesson)
            self._solve(training)

    def _solve(
        self,
        training: Training,
        first: Callable[[Budget], Task] | None = None,
        game: Game | None = None,
    ) -> None:
        from tui.fullscreen.screens.practice import PuzzleScreen

        self.push_screen(PuzzleScreen(self.session, training, first or training.next_task, game))

    def action_history(self) -> None:
        from tui.fullscreen.screens.history import HistoryScreen

        self.push_screen(HistoryScreen(self.session))

    def action_statistics(self) -> None:
        from tui.fullscreen.screens.statistics import StatisticsScreen

        self.push_screen(StatisticsScreen(self.session))

    def action_explore(self) -> None:
        from tui.fullscreen.screens.explore import ExploreScreen

        session = self.session

        def explore() -> None:
            if session.is_under_way:
                session.mark_as_assisted()
            self.push_screen(ExploreScreen(session))

        if not self._board.attempt(session.check_help):
            return
        if session.is_under_way and session.help_costs_the_rating:
            ask_first(self, questions.SEE_THE_BEST_MOVES, explore)
        else:
            explore()


def _what_is_shown(session: Session) -> object:
    return session.match, session.contest, str(session.trouble)
