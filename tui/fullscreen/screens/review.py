"""A past game, move by move: a verdict on each, the cells that matter, and why."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.analysis.evidence import line_behind
from engine.analysis.review import explain
from engine.errors import GameError
from tui.fullscreen.screens.aiming import AimingPage, aiming_keys
from tui.fullscreen.screens.keys import BACK, WHEEL_DOWN, WHEEL_UP, key
from tui.fullscreen.screens.review_marks import Marks, cells_that_matter, label_for, threat_marks
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.move_list import VERDICT_INKS, MoveList
from tui.fullscreen.widgets.outcome_strip import OutcomeStrip
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.title_bar import TitleBar
from tui.model.aim import Aim
from tui.model.history_cursor import HistoryCursor
from tui.model.reviewing import Review
from tui.text import narration
from tui.text.review import summary, threat_words

AUTOPLAY_PAUSE, LINE_PAUSE = 1.2, 0.8
SECONDS_FOR_A_LINE = 3.0


class ReviewScreen(AimingPage):
    KEYS = [
        key(f"left,up,{WHEEL_UP}", "step(-1)", "Step", "←→", "Step back, or on"),
        key(f"right,down,{WHEEL_DOWN}", "step(1)"),
        key("home", "go_to(0)", "", "Home End", "The start with its summary, or the end"),
        key("end", "go_to_end"),
        key("m", "mistake", "Mistake", explained="Jump to the next mistake"),
        key("w", "why", "Why", explained="Play out the line that punishes it"),
        key("r", "retry", "Retry", explained="Retry from here (assisted)"),
        key("a,space", "autoplay", "Auto", "a", "Autoplay, or stop"),
        *aiming_keys("Try", with_arrows=False),
        key("left_square_bracket,pageup", "turn(-1)", "Game", "[ ]", "The newer, or older, game"),
        key("right_square_bracket,pagedown", "turn(1)"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self, review: Review, place: HistoryCursor, seeks_the_loss: bool = False) -> None:
        """With `seeks_the_loss` it goes to the losing move when found, unless a key came."""
        super().__init__("Review")
        self._place, self._seeks_the_loss = place, seeks_the_loss
        self._remark = ""
        self._is_autoplaying = self._is_studying = False
        self._open(review)

    def _open(self, review: Review) -> None:
        self.review, self.aim, self._shows_cursor = review, Aim(review.shown.position), False
        self.set_class(not review.match.board.has_named_cells, "-named-cells")

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield BoardView(clickable=True)
            with Vertical(classes="sidebar"):
                yield MoveList()
                yield OutcomeStrip()
                yield Static(id="legend")
        yield Static(id="status")

    def start(self) -> None:
        self._follow_review()

    def remark(self, words: str = "") -> None:
        """After any key: whatever was playing by itself stops."""
        self.workers.cancel_group(self, "playing")
        self._remark, self._is_autoplaying, self._seeks_the_loss = words, False, False
        self._follow_review()

    def _follow_review(self) -> None:
        if self._seeks_the_loss:
            self.review.face_the_losing_move()
        if self.aim.position != self.review.shown.position:
            self.aim = Aim(self.review.shown.position, self.aim.cell)
        if self.review.next_search() and not self._is_studying:
            self._is_studying = True
            self.begin(self._study, group="study")
        self.redraw()

    async def _study(self) -> None:
        while search := (review := self.review).next_search():
            review.learn(await self.search(search))
            self._follow_review()
        self._is_studying = False

    def draw(self) -> None:
        review, match = self.review, self.review.match
        self.query_one(TitleBar).show(
            narration.outcome(match),
            narration.seating(match),
            narration.local_time(review.game.started_at),
        )
        picture, legend = self._picture()
        self.query_one(BoardView).show(picture)
        moves = self.query_one(MoveList)
        moves.show(
            match, review.ply if review.is_trying else review.number, review.judgement.comments()
        )
        by_x, by_o = (len(review.judgement.mistakes(side)) for side in ("x", "o"))
        moves.border_subtitle = (
            f"studying: {review.share_studied:.0%}"
            if review.share_studied < 1
            else f"mistakes: X {by_x}, O {by_o}"
        )
        self.query_one(OutcomeStrip).show(
            list(map(review.judgement.study_of, match.positions)), review.ply
        )
        self.query_one("#legend", Static).update(Content(legend), layout=False)
        self.say(Content(self._remark) if self._remark else self._status())

    def _picture(self) -> tuple[Picture, str]:
        review, shown = self.review, self.review.shown
        position, study = shown.position, review.judgement.study_of(shown.position)
        labels, legend = cells_that_matter(study) if study and not shown.result else Marks({}, "")
        shaded, cursor = 0, self.aim.cell if self._shows_cursor else None
        if threat := review.threat():
            signs, shaded = threat_marks(threat)
            labels = signs | labels
            legend = f"Shaded: {threat_words(threat, position.board)}.\n{legend}"
        if study and cursor in study.analysis.moves and cursor is not None and cursor not in labels:
            labels[cursor] = label_for(study.analysis.moves[cursor], position.turn)
        if review.is_facing_move and study:
            played = review.match.moves[review.ply]
            mistake = review.mistake_in_question()
            value = (mistake[0] if mistake else study.analysis).moves[played]
            mark = position.turn.upper()
            label = (
                label_for(value, position.turn) if value.final_state else Label(mark, mark, "faint")
            )
            labels[played] = label._replace(caption="played")
            cursor = played if cursor is None else cursor
        in_play = self.aim.keys_of_keypads(self.digits)
        picture = Picture(position, shown.last_move, cursor, labels, in_play, shaded)
        return picture, legend + self._key_to_letters(picture)

    def _key_to_letters(self, picture: Picture) -> str:
        """Only where the cells are too small for words, and only for the letters in sight."""
        placement = self.query_one(BoardView).placement()
        if placement and placement[0].cell_width >= len("loses in"):
            return ""
        lettered = {label.short[0]: label for label in picture.labels.values() if label.short}
        words = [
            f"{lettered[sign].short} {lettered[sign].text}" for sign in "W=L" if sign in lettered
        ]
        return f"\n{', '.join(words)}" if words else ""

    def _status(self) -> Content:
        review, number = self.review, self.review.number
        if self.aim.spelled is not None:
            return Content.assemble(("Try ", "bold"), (f"{self.aim.spelled}_", "bold $accent"))
        if number == 0:
            return Content.assemble((narration.ending(review.match), "bold"), "\n", summary(review))
        before, comment = review.line.positions[number - 1], review.comment_in_question
        heading = Content.assemble(
            ("Trying " if review.is_trying else f"Move {number}, ", "$muted"),
            (before.turn.upper(), f"bold ${before.turn}"),
            (": ", "$muted"),
        )
        if comment is None:
            return heading + "studying…"
        return Content.assemble(
            heading,
            (f"{comment.verdict.value}. ", VERDICT_INKS[comment.verdict]),
            explain(before, review.line.moves[number - 1], comment),
            (" Esc returns." if review.is_trying else "", "$muted"),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        has_nothing_to_show = action == "why" and self.review.mistake_in_question() is None
        return super().check_action(action, parameters) and (None if has_nothing_to_show else True)

    def action_step(self, by: int) -> None:
        self.review.step(by)
        self.remark()

    def action_go_to(self, ply: int) -> None:
        self.review.go_to(ply)
        self.remark()

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.review.match.moves))

    def action_mistake(self) -> None:
        self.remark("" if self.review.face_next_mistake() else summary(self.review))

    def action_why(self) -> None:
        self.remark("Finding the line…")
        self.begin(self._play_out_the_line, group="playing")

    async def _play_out_the_line(self) -> None:
        if (mistake := self.review.mistake_in_question()) is None:
            return
        line = await self.search(partial(line_behind, *mistake), SECONDS_FOR_A_LINE)
        review, position = self.review, mistake[0].position
        whose = f"{line.winner.upper()} wins" if line.winner else "Likely, but not proven"
        opening = "Missed: " if line.winner == position.turn else ""
        review.take_back_move_in_question()
        for count, cell in enumerate(line.moves, 1):
            review.shown = review.shown.play(cell)
            names = ", ".join(map(position.board.cell_name, line.moves[:count]))
            self._remark = f"{opening}{whose}: {names}" + (
                ". Esc returns." if count == len(line.moves) else "…"
            )
            self._follow_review()
            await asyncio.sleep(LINE_PAUSE * self.app.pace)

    def action_autoplay(self) -> None:
        review, was_playing = self.review, self._is_autoplaying
        if not was_playing:
            review.go_to(review.ply + 1 if review.ply < len(review.match.moves) else 1)
        self.remark()
        if not was_playing:
            self._is_autoplaying = True
            self.begin(self._autoplay, group="playing")

    async def _autoplay(self) -> None:
        while self.review.ply < len(self.review.match.moves):
            await asyncio.sleep(AUTOPLAY_PAUSE * self.app.pace)
            self.review.step(1)
            self._follow_review()
        self._is_autoplaying = False

    def action_turn(self, by: int) -> None:
        if game := self._place.turn(by):
            self._open(self.session.review(game))
        self.remark("" if game else f"There is no {'older' if by > 0 else 'newer'} game.")

    def draw_aim(self) -> None:
        self._shows_cursor = True
        self.redraw()

    async def action_move(self, right: int, down: int) -> None:
        """The first press only shows the cursor."""
        await super().action_move(*((right, down) if self._shows_cursor else (0, 0)))

    async def action_at_cursor(self) -> None:
        if self._shows_cursor:
            await super().action_at_cursor()
        self.draw_aim()

    async def action_cell(self, cell: int) -> None:
        try:
            self.review.try_move(cell)
        except GameError as refusal:
            self.remark(narration.sentence(refusal))
        else:
            self.remark()

    def action_retry(self) -> None:
        try:
            self.session.retry(self.review.retry_point())
        except GameError as refusal:
            self.remark(narration.sentence(refusal))
        else:
            self.app.return_to_play("Retrying from here.")

    def action_back(self) -> None:
        if self.review.is_trying:
            self.review.leave_line()
            self.remark()
        else:
            self.close()
