"""A page on whose board moves are made."""

from collections.abc import Callable

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from engine.errors import GameError, quoted
from engine.wording import sentence
from tui.fullscreen.keys import offer_for
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.game.actions import AT_ONCE, WITH_ENTER, KeyStyle
from tui.game.aim import Move
from tui.game.options import DIGITS
from tui.game.session import LeavesFriendError, Session


class AimingPage(Page):
    remark = var("", init=False, always_update=True)
    """A message that replaces the usual news on the status line. Setting it draws the page."""

    def __init__(self, heading: str, session: Session, board: AimingBoard, *beside: Widget) -> None:
        super().__init__(heading, session)
        self.board, self._beside = board, beside
        board.aim.digits = DIGITS[session.options.digits]

    @property
    def key_style(self) -> KeyStyle:
        return WITH_ENTER if self.board.aim.letters_wait else AT_ONCE

    def content(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(*self._beside, classes="sidebar"), classes="stage")
        yield self.status

    def watch_remark(self) -> None:
        self.draw()

    @on(AimingBoard.Refused)
    def _explain_refusal(self, message: AimingBoard.Refused) -> None:
        self.action_remark(sentence(message.reason))

    def on_paste(self, event: events.Paste) -> None:
        try:
            self.board.aim.paste(event.text)
        except GameError as refusal:
            self.refuse_paste(event.text, refusal)
        else:
            self.board.post_message(AimingBoard.Aimed())

    def refuse_paste(self, text: str, refusal: GameError) -> None:
        self.action_remark(sentence(refusal))

    def action_remark(self, words: str = "") -> None:
        self.remark = words

    def attempt(self, action: Callable[[], object], remark: str = "") -> bool:
        """Do something that the rules may refuse, and say what came of it."""
        try:
            action()
        except LeavesFriendError as error:
            self.post_message(self.WouldLeaveFriend(error.go_on))
            return False
        except GameError as refusal:
            self.action_remark(sentence(refusal))
            return False
        self.action_remark(remark)
        return True

    @on(AimingBoard.Commanded)
    async def _run_command(self, message: AimingBoard.Commanded) -> None:
        offer = offer_for(self, message.words)
        self.action_remark("" if offer else f"{quoted(message.words)} is no cell and no command.")
        if offer:
            await self.app.run_action(offer.target)

    @property
    def news(self) -> Content:
        """The text being typed and what Enter would do with it, or else the remark."""
        if (typed := self.board.aim.typed) is None:
            return Content(self.remark)
        return Content.assemble((f"{typed}_  ", "bold $accent"), (self._how_to_go_on(), "bold"))

    def _how_to_go_on(self) -> str:
        try:
            meaning = self.board.aim.meaning()
        except GameError as refusal:
            return sentence(refusal)
        if isinstance(meaning, Move):
            return "Press Enter to play it."
        offer = meaning and offer_for(self, meaning.words)
        if offer and offer.action.title:
            return f"Press Enter for {offer.action.title}."
        return "Type the row." if meaning and len(meaning.words) == 1 else "Type a cell, like c3."

    def say(self, status: Content) -> None:
        super().say(status)
        # Where a second line would push the board's letters out, the key bar gives way.
        board, lines = self.board.aim.position.board, status.get_height({}, self.app.size.width)
        self.set_class(lines + board.rows + 2 > self.app.size.height, "-crowded")
