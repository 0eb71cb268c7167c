"""A past game, move by move: what each cell leads to, and a verdict on each move."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.analysis.review import explain, study
from engine.analysis.wording import prospect, short_prospect
from engine.errors import GameError, RuleError
from engine.rules.game import Side
from engine.rules.notation import counted
from engine.search.score import Value
from tui.fullscreen.screens.keys import (
    BACK,
    ENTER,
    WHEEL_DOWN,
    WHEEL_UP,
    digit_keys,
    key,
)
from tui.fullscreen.screens.page import Page
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.move_list import VERDICT_INKS, MoveList
from tui.fullscreen.widgets.outcome_strip import OutcomeStrip
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.aim import Aim
from tui.model.history_cursor import HistoryCursor
from tui.model.options import DIGITS
from tui.model.reviewing import Review
from tui.text import narration

AUTOPLAY_PAUSE = 1.2
SHORT_LABELS = ("W wins", "L loses", "= cat", "? unproven")


def label_for(value: Value, side: Side) -> Label:
    short = short_prospect(value, side)
    ink = {"W": "win", "=": "cat", "L": "loss", "?": "faint"}[short[0]]
    return Label(prospect(value, side) if value.final_state else short, short, ink)


class ReviewScreen(Page):
    KEYS = [
        key(f"left,up,{WHEEL_UP}", "step(-1)", "Step", "←→", "Step back, or on"),
        key(f"right,down,{WHEEL_DOWN}", "step(1)"),
        key("home", "go_to(0)", "", "Home End", "The start, or the end"),
        key("end", "go_to_end"),
        key("m", "mistake", "Mistake", explained="Jump to the next mistake"),
        key("r", "retry", "Retry", explained="Retry from here (assisted)"),
        key("a,space", "autoplay", "Auto", "a", "Autoplay, or stop"),
        *digit_keys("Try that cell (or click)"),
        key("h", "move(-1, 0)", "Try", "hjkl", "Move a cursor"),
        key("j", "move(0, 1)"),
        key("k", "move(0, -1)"),
        key("l", "move(1, 0)"),
        key(ENTER, "try", "", "Enter", "Try at the cursor; Esc returns"),
        key("left_square_bracket,pageup", "turn(-1)", "Game", "[ ]", "The newer, or older, game"),
        key("right_square_bracket,pagedown", "turn(1)"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self, review: Review, place: HistoryCursor) -> None:
        super().__init__("Review")
        self.review, self._place = review, place
        self._aim = Aim(review.shown.position)
        self._shows_cursor = False
        self._remark = ""
        self._is_autoplaying = self._is_studying = False

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield BoardView(clickable=True)
            with Vertical(classes="sidebar"):
                yield MoveList()
                yield OutcomeStrip()
                yield Static(id="legend")
        yield Static(id="status")

    def start(self) -> None:
        self._update()

    def _update(self, remark: str = "", autoplay: bool = False) -> None:
        self._remark = remark
        if self._aim.position != self.review.shown.position:
            self._aim = Aim(self.review.shown.position, self._aim.cell)
        if self._is_autoplaying and not autoplay:
            self.workers.cancel_group(self, "autoplay")
        self._is_autoplaying = autoplay
        if self.review.next_to_study() and not self._is_studying:
            self._is_studying = True
            self.begin(self._study, group="study")
        self.redraw()

    async def _study(self) -> None:
        while position := (review := self.review).next_to_study():
            review.learn(await self.search(partial(study, position)))
            self.redraw()
        self._is_studying = False

    async def _autoplay(self) -> None:
        while self._is_autoplaying:
            await asyncio.sleep(AUTOPLAY_PAUSE * self.app.pace)
            self._play_on()

    def _play_on(self) -> None:
        self.review.step(1)
        self._update(autoplay=self.review.ply < len(self.review.match.moves))

    def draw(self) -> None:
        review, match = self.review, self.review.match
        self.query_one(TitleBar).show(
            narration.outcome(match),
            narration.seating(match),
            narration.local_time(review.game.started_at),
        )
        self.query_one(BoardView).show(self._picture())
        self.query_one(MoveList).show(
            match, review.ply + review.is_facing_mistake, review.comments()
        )
        analyses = map(review.analysis, match.positions)
        outcomes = [analysis.value.final_state if analysis else None for analysis in analyses]
        self.query_one(OutcomeStrip).show(outcomes, review.ply)
        self.query_one("#legend", Static).update(self._legend(), layout=False)
        self.say(Content(self._remark) if self._remark else self._status())

    def _picture(self) -> Picture:
        review, shown = self.review, self.review.shown
        analysis = review.analysis(shown.position)
        values = analysis.moves if analysis else {}
        labels = {cell: label_for(value, shown.position.turn) for cell, value in values.items()}
        cursor = self._aim.cell if self._shows_cursor else None
        if review.is_facing_mistake:
            played = review.match.moves[review.ply]
            labels[played] = labels[played]._replace(caption="played")
            cursor = played if cursor is None else cursor
        in_play = self._aim.keys_of_keypads(DIGITS[self.session.options.digits])
        return Picture(shown.position, shown.last_move, cursor, labels, in_play)

    def _legend(self) -> Content:
        position = self.review.shown.position
        if position.result:
            return Content("")
        side = position.turn.upper(), f"bold ${position.turn}"
        if self.has_class("-narrow"):
            return Content.assemble(side, " to move\n" + "\n".join(SHORT_LABELS))
        legend = Content.assemble("Each cell: if ", side, " plays there.")
        in_words = position.board.is_small and self.has_class("-tall")
        return legend if in_words else legend + "\n" + ", ".join(SHORT_LABELS)

    def _status(self) -> Content:
        review = self.review
        line = review.shown if review.is_trying else review.match
        number = len(review.shown.moves) + review.is_facing_mistake
        if number == 0:
            return self._summary()
        before = line.positions[number - 1]
        comment = (
            review.comment(line, number) if review.is_trying else review.comments()[number - 1]
        )
        heading = Content.assemble(
            ("Trying " if review.is_trying else f"Move {number}, ", "$muted"),
            (before.turn.upper(), f"bold ${before.turn}"),
            (": ", "$muted"),
        )
        if comment is None:
            return heading + "studying…"
        if not review.is_facing_mistake:  # The cells now show the other side's choices.
            comment = comment._replace(better=None)
        return Content.assemble(
            heading,
            (f"{comment.verdict.value}. ", VERDICT_INKS[comment.verdict]),
            explain(before, line.moves[number - 1], comment),
            (" Esc returns." if review.is_trying else "", "$muted"),
        )

    def _summary(self) -> Content:
        review = self.review
        if mistakes := review.mistakes():
            advice = f"→ steps through it, and m finds {counted(len(mistakes), 'mistake')}."
        else:
            advice = "Studying…" if review.next_to_study() else "No mistake found. → steps on."
        return Content.assemble((narration.ending(review.match), "bold"), " ", advice)

    def action_step(self, by: int) -> None:
        self.review.step(by)
        self._update()

    def action_go_to(self, ply: int) -> None:
        self.review.go_to(ply)
        self._update()

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.review.match.moves))

    def action_mistake(self) -> None:
        none = "No mistake found so far." if self.review.next_to_study() else "No mistake found."
        self._update("" if self.review.face_next_mistake() else none)

    def action_autoplay(self) -> None:
        review = self.review
        self._update(autoplay=not self._is_autoplaying)
        if self._is_autoplaying:
            review.go_to(review.ply if review.ply < len(review.match.moves) else 0)
            self._play_on()
            self.begin(self._autoplay, group="autoplay")

    def action_turn(self, by: int) -> None:
        if game := self._place.turn(by):
            self.review, self._shows_cursor = self.session.review(game), False
            self._aim = Aim(self.review.shown.position)
            self._update()
        else:
            self._update(f"There is no {'older' if by > 0 else 'newer'} game.")

    def action_move(self, right: int, down: int) -> None:
        if self._shows_cursor:
            self._aim.move(right, down)
        self._shows_cursor = True
        self._update()

    def action_point_at(self, cell: int) -> None:
        if cell != self._aim.cell or not self._shows_cursor:
            self._aim.point_at(cell)
            self._shows_cursor = True
            self.redraw()

    def action_try(self) -> None:
        if self._shows_cursor:
            self.action_cell(self._aim.cell)
        else:
            self.action_move(0, 0)

    def action_digit(self, digit: str) -> None:
        try:
            cell = self._aim.press(DIGITS[self.session.options.digits].index(digit))
        except RuleError as refusal:
            self._update(narration.sentence(refusal))
            return
        if cell is None:
            self._update()
        else:
            self.action_cell(cell)

    def action_cell(self, cell: int) -> None:
        try:
            self.review.try_move(cell)
        except RuleError as refusal:
            self._update(narration.sentence(refusal))
        else:
            self._update()

    def action_retry(self) -> None:
        try:
            self.session.retry(self.review.retry_point())
        except GameError as refusal:
            self._update(narration.sentence(refusal))
        else:
            self.app.return_to_play("Retrying from here.")

    def action_back(self) -> None:
        if self.review.is_trying:
            self.action_go_to(self.review.ply)
        else:
            self.close()
