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
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.game.options import DIGITS
from tui.game.session import Session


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
        except GameError as refusal:
            self.action_remark(sentence(refusal))
            return False
        self.action_remark(remark)
        return True

    def say(self, status: Content) -> None:
        if (spelled := self.board.aim.spelled) is not None:
            status = Content.assemble(
                ("Play at ", "bold"),
                (f"{spelled}_", "bold $accent"),
                ("  A letter, then a digit.", "$muted"),
            )
        super().say(status)
