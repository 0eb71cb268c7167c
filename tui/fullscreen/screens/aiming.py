"""A page on whose board moves are made."""

from collections.abc import Callable
from math import inf

from textual import events, on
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
from tui.game.switching import LeavesGameError

SECONDS_BETWEEN_ENTERS = 0.25
ROOM_BESIDE = 14
"""The columns that the row numbers and the narrowest sidebar take."""


class AimingPage(Page):
    remark = var("", init=False, always_update=True)
    """A message that replaces the usual news on the status line. Setting it draws the page."""

    def __init__(self, heading: str, session: Session, board: AimingBoard, *beside: Widget) -> None:
        super().__init__(heading, session)
        self.board, self._beside = board, beside
        self._input_at = self._enter_at = self._result_at = -inf
        self.is_a_repeat = False
        """Whether the present key is a held or doubled Enter."""

    def draw(self) -> None:
        self.board.aim.digits = DIGITS[self.session.options.digits]
        super().draw()

    async def until_ready_for(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key == "enter":
            gap, self._enter_at = event.time - self._enter_at, event.time
            self.is_a_repeat = gap < SECONDS_BETWEEN_ENTERS * self.pace
        elif not isinstance(event, events.Paste):
            self.is_a_repeat = False
        self._input_at = event.time
        await super().until_ready_for(event)

    def note_a_result(self) -> None:
        """Note when a result comes up, so that an Enter which was typed ahead cannot skip it."""
        self._result_at = events.Event().time

    @property
    def is_typed_ahead(self) -> bool:
        """Whether the present key came before the result, or is a held or doubled Enter."""
        return self._input_at < self._result_at or self.is_a_repeat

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
        except LeavesGameError as error:
            self.post_message(self.WouldLeaveTheGame(error.go_on))
            return False
        except GameError as refusal:
            self.action_remark(sentence(refusal))
            return False
        self.action_remark(remark)
        return True

    @property
    def news(self) -> Content:
        """The text being typed and what Enter would do with it, or else the remark."""
        if (typed := self.board.aim.typed) is None:
            return Content(self.remark)
        return Content.assemble((f"{typed}_  ", "bold $accent"), (self._how_to_go_on(), "bold"))

    def _how_to_go_on(self) -> str:
        try:
            return (
                "Press Enter to play it." if self.board.aim.meaning() else "Type a cell, like c3."
            )
        except GameError as refusal:
            return sentence(refusal)

    def say(self, status: Content) -> None:
        super().say(status)
        # Where a second line would push the board's letters out, the key bar gives way.
        board, lines = self.board.aim.position.board, status.get_height({}, self.app.size.width)
        self.set_class(2 * board.cols + ROOM_BESIDE > self.app.size.width, "-board-alone")
        self.set_class(lines + board.rows + 3 > self.app.size.height, "-crowded")
