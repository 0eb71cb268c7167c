"""A game, move by move: a verdict on each, the cells that matter, and why."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

from textual import events, on, work
from textual.content import Content

from engine.games import kind_of
from engine.puzzles.lessons import Lesson
from engine.review.explanation import Explanation, line_behind
from engine.review.study import Study
from engine.review.verdicts import Verdict
from engine.rules.game import other
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.review_marks import (
    Marks,
    cells_that_matter,
    key_to_signs,
    label_for,
    label_for_played,
    with_reasons,
)
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.fullscreen.widgets.controls import LinkedText, lesson_link
from tui.fullscreen.widgets.move_list import MoveList, OutcomeStrip
from tui.fullscreen.widgets.picture import Picture
from tui.game.actions import REVIEW
from tui.game.aim import LETTER_STEPS, STEPS
from tui.game.history_cursor import Spoilers
from tui.game.reviewing import Review
from tui.game.session import Session
from tui.wording import narration
from tui.wording.review import summary

AUTOPLAY_PAUSE, LINE_PAUSE = 1.2, 0.8
SECONDS_FOR_A_LINE = 3.0
LINES_FOR_WORDS = 3


class ReviewBoard(AimingBoard):
    """Here the arrows step through the game, and the cursor is hidden until a key asks for it."""

    shows_cursor = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_free = key in STEPS or (key == "space" and self.aim.typed is None)
        return not is_free and super().check_consume_key(key, character)

    def feed(self, key: str) -> None:
        is_hidden = not self.shows_cursor and self.aim.typed is None
        if is_hidden and (key == "enter" or (key in LETTER_STEPS and not self.aim.letters_wait)):
            self.post_message(self.Aimed())
        else:
            super().feed(key)


class ReviewScreen(AimingPage, actions=REVIEW):
    board: ReviewBoard
    HEADING = "Review"

    def __init__(
        self,
        session: Session,
        review: Review,
        turn: Callable[[int], Review],
        seeks_the_loss: bool = False,
    ) -> None:
        """With `seeks_the_loss` it goes to the losing move when found, unless a key came."""
        self._moves, self._graph, self._legend = MoveList(), OutcomeStrip(), LinkedText(id="legend")
        super().__init__(
            self.HEADING, session, ReviewBoard(), self._moves, self._graph, self._legend
        )
        self._turn, self._seeks_the_loss = turn, seeks_the_loss
        self._is_studying = self.board.aim.takes_letters = False
        self._open(review)

    def _open(self, review: Review) -> None:
        self.review, self.rules = review, review.match.board.how_to_win
        self._spoilers = Spoilers(self.session, review.match.board)
        self.board.aim.follow(review.shown.position, None)
        self.board.shows_cursor = False

    def on_mount(self) -> None:
        self._follow_review()

    def action_remark(self, words: str = "") -> None:
        """After any key: whatever was playing by itself stops."""
        self.workers.cancel_group(self, "autoplay")
        self.workers.cancel_group(self, "why")
        self._seeks_the_loss = False
        self._follow_review(words)

    def _follow_review(self, remark: str = "") -> None:
        if self._seeks_the_loss:
            self.review.face_the_losing_move()
        if self.board.aim.position != self.review.shown.position:
            self.board.aim.follow(self.review.shown.position, self.board.aim.cell)
        if self._spoilers.notice(self.review.shown.position):
            self.notify("An unfinished game stands just like this, so it now counts as helped.")
        if self.review.next_search() and not self._is_studying:
            self._is_studying = True
            self._study()
        self.remark = remark

    @work
    async def _study(self) -> None:
        while search := (review := self.review).next_search():
            review.learn(await self.search(search))
            self._follow_review(self.remark)
        self._is_studying = False

    async def until_ready_for(self, event: events.Event) -> None:
        if kind_of(
            self.review.match.board
        ).is_solved:  # Elsewhere a key does not wait for the search.
            await self.finish("why")

    def draw(self) -> None:
        super().draw()
        review, match, judgement = self.review, self.review.match, self.review.judgement
        self.title_bar.facts = self.facts()
        self.board.picture, legend = self._picture()
        self._legend.update(self._beside_the_board(self.board.picture, legend), layout=False)
        self._moves.match, self._moves.comments = match, judgement.comments()
        self._moves.current = review.ply if review.is_trying else review.number
        by_x, by_o = (len(judgement.mistakes(side)) for side in ("x", "o"))
        self._moves.border_subtitle = (
            f"Studying: {review.share_studied:.0%}"
            if review.share_studied < 1
            else f"Mistakes: {by_x} by X, {by_o} by O"
        )
        self._graph.studies = list(map(judgement.study_of, match.positions))
        self._graph.current = review.ply
        self.say(self.news or self._status())

    def facts(self) -> tuple[str, ...]:
        match, when = self.review.match, narration.local_time(self.review.game.started_at)
        return narration.result(match), narration.seating(match), when

    def opening_words(self) -> Content:
        ending = narration.ending(self.review.match)
        return Content.assemble((ending, "bold"), "\n", summary(self.review))

    def marks(self, study: Study) -> Marks:
        return cells_that_matter(study)

    def _picture(self) -> tuple[Picture, str]:
        review, shown = self.review, self.review.shown
        position, study = shown.position, review.judgement.study_of(shown.position)
        labels, legend = self.marks(study) if study and not shown.result else Marks({}, "")
        cursor = self.board.aim.cell if self.board.shows_cursor else None
        in_play = self.board.aim.keys_of_keypads()
        picture = Picture(position, shown.last_move, cursor, labels, in_play)
        if (comment := review.comment_in_question) and (said := review.explanation):
            mover = review.line.positions[review.number - 1].turn
            picture = with_reasons(picture, comment, said, mover)
        labels = dict(picture.labels)
        if study and cursor in study.analysis.moves and cursor is not None and cursor not in labels:
            labels[cursor] = label_for(study.analysis.moves[cursor], position.turn)
        if review.is_facing_move and study:
            played = review.match.moves[review.ply]
            mistake = review.mistake_in_question()
            value = (mistake[0] if mistake else study.analysis).moves[played]
            labels[played] = label_for_played(value, position.turn)
            cursor = played if cursor is None else cursor
        return picture._replace(cursor=cursor, labels=labels), legend

    def _beside_the_board(self, picture: Picture, legend: str) -> Content:
        """For a mistake, the better move and the way to its lesson take the legend's place."""
        said, lines = self.review.explanation, [Content.styled(legend, "$muted")]
        if said and said.advice and self.has_class("-wide"):
            lesson = self.lesson() if self.review.mistake_in_question() else None
            lines = [Content(said.advice), lesson_link(lesson) if lesson else Content()]
        if (placement := self.board.placement()) and placement[0].cell_height == 1:
            lines.append(Content.styled(key_to_signs(picture.labels.values()), "$muted"))
        return Content("\n").join(filter(None, lines))

    def _status(self) -> Content:
        review, number = self.review, self.review.number
        if number == 0:
            return self.opening_words()
        side, comment = review.line.positions[number - 1].turn, review.comment_in_question
        heading = Content.assemble(
            ("Trying a move for " if review.is_trying else f"Move {number}, by ", "$muted"),
            (side.upper(), f"bold ${side}"),
            (". ", "$muted"),
        )
        is_resignation = review.match.resigned and review.ply == number == len(review.match.moves)
        if comment is None or (said := review.explanation) is None:
            return heading + "Thinking about it…"
        return Content.assemble(
            heading,
            ("This lost the game. " * (comment.verdict == Verdict.THE_LOSING_MOVE), "bold $loss"),
            self._as_much_as_fits(said),
            (f" {narration.ending(review.match)}" if is_resignation else "", "bold"),
            (" Esc returns." if review.is_trying else "", "$muted"),
        )

    def _as_much_as_fits(self, said: Explanation) -> str:
        """In a wide window, the advice stands beside the board."""
        if self.has_class("-wide") or not said.advice:
            return said.words
        is_long = len(str(said)) > LINES_FOR_WORDS * self.app.size.width
        return f"{said.words} {said.advice.partition(':')[0]}." if is_long else str(said)

    def lesson(self) -> Lesson | None:
        return self.review.lesson()

    @on(AimingBoard.Aimed)
    def _show_cursor(self) -> None:
        self.board.shows_cursor = True
        self.draw()

    @on(AimingBoard.Chosen)
    def _try(self, chosen: AimingBoard.Chosen) -> None:
        self.attempt(partial(self.review.try_move, chosen.move.cell))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "why" or self.review.mistake_in_question() is not None

    def action_step(self, by: int) -> None:
        self.review.step(by)
        self.action_remark()

    def action_go_to(self, ply: int) -> None:
        self.review.go_to(ply)
        self.action_remark()

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.review.match.moves))

    def action_mistake(self) -> None:
        self.action_remark("" if self.review.face_next_mistake() else summary(self.review))

    def action_why(self) -> None:
        self.action_remark("Working it out…")
        self._play_out_the_line()

    @work(group="why")
    async def _play_out_the_line(self) -> None:
        if (mistake := self.review.mistake_in_question()) is None:
            return
        line = await self.search(partial(line_behind, *mistake), SECONDS_FOR_A_LINE)
        review, position = self.review, mistake[0].position
        whose = f"{line.winner.upper()} wins like this" if line.winner else "It would probably go"
        opening = "Missed: " if line.winner == position.turn else ""
        review.take_back_move_in_question()
        for count, cell in enumerate(line.moves, 1):
            review.shown = review.shown.play(cell)
            sides = cycle((position.turn, other(position.turn)))
            names = ", ".join(
                f"{next(sides).upper()} {position.board.place(each)}" for each in line.moves[:count]
            )
            ending = ". Esc returns." if count == len(line.moves) else "…"
            self._follow_review(f"{opening}{whose}: {names}{ending}")
            await self.pause(LINE_PAUSE)

    def action_autoplay(self) -> None:
        review = self.review
        if self.workers.cancel_group(self, "autoplay"):
            return
        self.action_go_to(review.ply + 1 if review.ply < len(review.match.moves) else 1)
        self._autoplay()

    @work(group="autoplay")
    async def _autoplay(self) -> None:
        while self.review.ply < len(self.review.match.moves):
            await self.pause(AUTOPLAY_PAUSE)
            self.review.step(1)
            self._follow_review()

    def action_turn(self, by: int) -> None:
        self.attempt(lambda: self._open(self._turn(by)))

    def action_retry(self) -> None:
        if self.attempt(partial(self.session.retry, self.review.retry_point())):
            self.post_message(self.BackToBoard("Playing on from here, as a new game."))

    def action_back(self) -> None:
        if self.review.is_trying:
            self.review.leave_line()
            self.action_remark()
        else:
            self.dismiss()
