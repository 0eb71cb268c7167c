"""A page on whose board moves are made."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from engine.errors import GameError
from engine.wording import sentence
from tui.fullscreen.keys import offer_for
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.game.aim import Spelling
from tui.game.options import DIGITS
from tui.game.session import LeavesFriendError, Session


class AimingPage(Page):
    remark = var("", init=False, always_update=True)
    """Stands in for the usual news on the status line. Setting it draws the page."""

    def __init__(self, heading: str, session: Session, board: AimingBoard, *beside: Widget) -> None:
        super().__init__(heading, session)
        self.board, self._beside = board, beside
        board.digits = DIGITS[session.options.digits]

    def content(self) -> ComposeResult:
        yield Horizontal(self.board, Vertical(*self._beside, classes="sidebar"), classes="stage")
        yield self.status

    def watch_remark(self) -> None:
        self.draw()

    @on(AimingBoard.Refused)
    def _explain_refusal(self, message: AimingBoard.Refused) -> None:
        self.action_remark(sentence(message.reason))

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

    @on(AimingBoard.LetterEntered)
    async def _run_command(self, message: AimingBoard.LetterEntered) -> None:
        if offer := offer_for(self, message.letter):
            await self.app.run_action(offer.target)

    def say(self, status: Content) -> None:
        if spelling := self.board.shown_spelling:
            typed = (f"{spelling.text}_  ", "bold $accent")
            status = Content.assemble(typed, (self._how_to_go_on(spelling), "bold"))
        super().say(status)
        # Where a second line would push the board's letters out, the key bar gives way.
        board, lines = self.board.aim.position.board, status.get_height({}, self.app.size.width)
        self.set_class(lines + board.rows + 2 > self.app.size.height, "-crowded")

    def _how_to_go_on(self, spelling: Spelling) -> str:
        if len(spelling.text) != 1:
            return "Type the rest, or Enter." if spelling.text else "Type a cell, like c3."
        offer = not spelling.after_slash and offer_for(self, spelling.text)
        return f"Type the row, or Enter for {offer.action.title}." if offer else "Type the row."
