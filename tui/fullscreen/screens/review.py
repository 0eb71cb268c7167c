"""The review of a game. It opens on the story, and has the player find the better moves."""

from collections.abc import Callable
from functools import partial

from textual import on, work
from textual.content import Content

from engine.games import kind_of
from engine.puzzles.lessons import Lesson
from engine.rules.match import Match
from storage.rows import Game, spell_moves
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.page import AWAITED, BACKGROUND
from tui.fullscreen.screens.practice import MomentScreen
from tui.fullscreen.screens.review_signs import signs_of
from tui.fullscreen.screens.review_status import legend_lines, review_status
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.fullscreen.widgets.controls import LinkedText
from tui.fullscreen.widgets.move_list import MoveList
from tui.fullscreen.widgets.picture import Picture
from tui.fullscreen.widgets.story import KeyMoments, OutlookGraph
from tui.game.actions import IN_A_REVIEW
from tui.game.analysing import SECONDS_TO_THINK, opinions_of
from tui.game.history_cursor import HistoryCursor, games_at_stake
from tui.game.progress import local_now
from tui.game.records import take_help_in
from tui.game.reviewing import Review, judging_in
from tui.game.session import Session
from tui.game.switching import retry
from tui.wording import narration
from tui.wording.questions import SEE_THE_BEST_MOVES

ROOM_TO_WRAP = 14


class ReviewScreen(AimingPage, actions=IN_A_REVIEW):
    HEADING = "Review"

    def __init__(
        self,
        session: Session,
        review: Review,
        turn: Callable[[int], Review] | None = None,
        note: str = "",
    ) -> None:
        """`turn` gives the review of an older or a newer game, if there are any."""
        self._graph, self._moments, self._moves = OutlookGraph(), KeyMoments(), MoveList()
        self._legend = LinkedText(id="legend")
        panels = self._graph, self._moments, self._moves, self._legend
        super().__init__(self.HEADING, session, AimingBoard(), *panels)
        self.review, self._turn, self._note = review, turn, note
        self.board.aim.takes_steps = self._shows_numbers = False
        self._thinking_of: Match | None = None
        self._follows_the_judge = True
        """Whether to move to the turning point when the judge finds it. Any key turns this off."""

    def on_mount(self) -> None:
        self._open(self.review)
        if self._note:
            self.notify(self._note, markup=False, timeout=20)

    def _open(self, review: Review) -> None:
        self.review, self.rules = review, review.match.board.how_to_win
        review.at_stake = games_at_stake(self.session, review.match.board)
        self.board.aim.follow(review.shown.position, None)
        self._follows_the_judge, self._thinking_of = True, None
        self.workers.cancel_node(self)
        # A solved board is judged at once, so there a key that was typed ahead can wait for it.
        is_quick = kind_of(review.match.board).is_solved
        self.run_worker(self._judge(review), group=AWAITED if is_quick else "judging")
        self._follow_review()

    async def _judge(self, review: Review) -> None:
        async for judgement in self.follow_search(partial(judging_in, self.session, review.game)):
            review.judgement = judgement
            if self._follows_the_judge and review.match.moves:
                review.go_to_the_story()
            self._follow_review(self.remark)
        await self.search(lambda _: review.moments)  # This finds the remarks before a key waits.

    def follow_session(self) -> None:
        self.review.at_stake = games_at_stake(self.session, self.review.match.board)
        self._follow_review(self.remark)

    def on_screen_suspend(self) -> None:
        self._thinking_of = None

    def action_remark(self, words: str = "") -> None:
        self._follows_the_judge = False
        self._follow_review(words)

    def _follow_review(self, remark: str = "") -> None:
        review, aim = self.review, self.board.aim
        if aim.position != review.shown.position:
            aim.follow(review.shown.position, aim.cell)
        is_asked = review.is_trying and not (review.is_withheld or review.opinion.is_final)
        if (line := review.shown if is_asked else None) != self._thinking_of:
            self._thinking_of = line
            self.workers.cancel_group(self, BACKGROUND)
            if line:
                self._think(review, line)
        self.remark = remark

    @work(group=BACKGROUND)
    async def _think(self, review: Review, line: Match) -> None:
        seconds = SECONDS_TO_THINK * self.pace
        async for opinion in self.follow_search(lambda budget: opinions_of(line, budget, seconds)):
            review.opinions[line.moves] = opinion
            self.draw()

    @on(AimingBoard.Aimed)
    def draw(self) -> None:
        super().draw()
        review, shown, aim = self.review, self.review.shown, self.board.aim
        status = self.status_lines()
        labels, legend, lit = signs_of(review, status.plain)
        cursor = aim.cell if aim.typed else None
        numbers = {cell: n for n, cell in enumerate(shown.moves, 1) if self._shows_numbers}
        last_move = None if numbers else shown.last_move
        if shown.board.has_named_cells or not (review.to_come or review.is_trying):
            labels = self.board.digit_labels() | labels  # Elsewhere they would pass for moves.
        picture = Picture(shown.position, last_move, cursor, labels, aim.keys_of_keypads(), lit=lit)
        self.board.picture = picture._replace(numbers=numbers)
        for panel in (self._graph, self._moments):
            panel.judgement, panel.ply = review.judgement, review.ply
        self._moves.match = shown
        legend += [] if last_move is None else ["◂ the last move"]
        self._legend.update(Content("\n").join(legend_lines(review, legend)), layout=False)
        self.say(self.news or status)

    def facts(self) -> tuple[str, ...]:
        game, match = self.review.game, self.review.match
        if not game.id:
            return (match.board.title,)
        return (
            narration.what_happened(match, self.session.options.player),
            narration.day_of(game.started_at, local_now().date()),
        )

    def status_lines(self) -> Content:
        return review_status(self.review, 2 * self.app.size.width - ROOM_TO_WRAP)

    def lesson(self) -> Lesson | None:
        return None if self.review.is_a_question else self.review.lesson()

    @on(AimingBoard.Chosen)
    def _choose(self, chosen: AimingBoard.Chosen) -> None:
        review, cell = self.review, chosen.move.cell
        if review.is_a_question and cell in review.shown.position.legal_moves:
            self.action_try(cell)
        else:
            self.attempt(partial(review.try_move, cell))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        review = self.review
        return {
            "try": review.is_a_question,
            "show": review.slip is not None,
            "hint": not review.is_a_question
            and (not review.is_trying or bool(review.games_at_stake)),
            "moment": bool(review.match.moves),
            "turn": self._turn is not None,
            "copy": bool(review.match.moves or review.shown.moves),
        }.get(action, True)

    def action_try(self, first_try: int | None = None) -> None:
        self._follows_the_judge = False
        self.app.push_screen(MomentScreen(self.session, self.review, first_try))

    def action_hint(self) -> None:
        def take_help() -> None:
            for game in self.review.games_at_stake:
                take_help_in(self.session, game)

        self.attempt(self.review.ask)
        if self.review.games_at_stake:
            self.ask_first(SEE_THE_BEST_MOVES, partial(self.amend, take_help))

    def action_show(self) -> None:
        self.attempt(self.review.show_why)

    def action_step(self, by: int) -> None:
        self.attempt(partial(self.review.step, by))

    def action_go_to(self, ply: int) -> None:
        self.attempt(partial(self.review.go_to, ply))

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.review.match.moves))

    def action_moment(self, by: int) -> None:
        if self.review.go_to_next(self.review.moments, by):
            self.action_remark()

    def action_number(self) -> None:
        self._shows_numbers = not self._shows_numbers
        self.draw()

    def action_copy(self) -> None:
        review = self.review
        self.app.copy_to_clipboard(
            spell_moves(review.match if review.match.moves else review.shown)
        )
        self.remark = "The moves were sent to the clipboard."

    def action_turn(self, by: int) -> None:
        if self._turn and self.attempt(partial(self._take, self._turn, by)):
            self._open(self.review)

    def _take(self, turn: Callable[[int], Review], by: int) -> None:
        self.review = turn(by)

    def action_play_on(self) -> None:
        if self.attempt(partial(retry, self.session, self.review.retry_point())):
            self.post_message(self.BackToBoard("Playing on from here, as a new game."))

    def action_back(self) -> None:
        if (self.review.has_a_side_line or self.review.is_trying) and self.review.match.moves:
            self.action_go_to(self.review.ply)
        else:
            self.dismiss()


def review_screen(session: Session, game: Game, note: str = "") -> ReviewScreen:
    turn = HistoryCursor(session, game).turn if game.id else None
    return ReviewScreen(session, Review(game), turn, note)
