"""A page on whose board moves are made."""

from textual import on
from textual.content import Content
from textual.reactive import var

from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.model.options import DIGITS
from tui.model.session import Session
from tui.text.narration import sentence


class AimingPage(Page):
    remark = var("", init=False, always_update=True)
    """Stands in for the usual news on the status line. Setting it draws the page."""

    def __init__(self, heading: str, session: Session, board: AimingBoard) -> None:
        super().__init__(heading, session)
        self.board = board
        board.digits = DIGITS[session.options.digits]

    def watch_remark(self) -> None:
        self.draw()

    @on(AimingBoard.Refused)
    def _explain_refusal(self, message: AimingBoard.Refused) -> None:
        self.action_remark(sentence(message.reason))

    def action_remark(self, words: str = "") -> None:
        self.remark = words

    def say(self, status: Content) -> None:
        if (spelled := self.board.aim.spelled) is not None:
            status = Content.assemble(
                ("Play at ", "bold"),
                (f"{spelled}_", "bold $accent"),
                ("  A letter, then a digit.", "$muted"),
            )
        super().say(status)
