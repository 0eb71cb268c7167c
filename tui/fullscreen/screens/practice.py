"""The puzzle screen, for the player's own mistakes, fresh and daily puzzles, and lessons."""

from collections.abc import Callable
from functools import partial

from textual import on, work
from textual.content import Content
from textual.widgets import Static

from engine.errors import GameError
from engine.puzzles.lessons import Lesson
from engine.rules.game import Rules
from engine.rules.in_a_row import STANDARD
from engine.search.budget import Budget
from engine.wording import sentence
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.page import AWAITED, BACKGROUND
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.fullscreen.widgets.bars import CALM, PLEASED, STARTLED
from tui.fullscreen.widgets.charts import FactList
from tui.fullscreen.widgets.controls import link
from tui.fullscreen.widgets.picture import PLAYED, STAR, Label, Picture
from tui.game.actions import IN_A_PUZZLE
from tui.game.reviewing import Review
from tui.game.session import Session
from tui.game.solving import Solving
from tui.game.tasks import Task
from tui.game.training import Training, training_for, training_in
from tui.wording import puzzles
from tui.wording.questions import GIVE_UP_THE_DAILY

REPLY_PAUSE, LINE_PAUSE = 0.35, 0.8
INKS = {
    "example": "",
    "solving": "",
    "later": "$accent",
    "wrong": "$loss",
    "solved": "bold $win",
    "shown": "$accent",
}


class PuzzleScreen(AimingPage, actions=IN_A_PUZZLE):
    def __init__(
        self, session: Session, training: Training, first: Callable[[Budget], Task]
    ) -> None:
        """`first` finds the first puzzle."""
        self._task_panel = Static(id="task", classes="panel")
        self._facts = FactList("So far")
        super().__init__("Puzzles", session, AimingBoard(), self._task_panel, self._facts)
        self._training, self._first = training, first
        self._explained: set[Rules | Lesson] = {STANDARD, session.match.board}
        self.solving: Solving | None = None

    def on_mount(self) -> None:
        self._set(self._first)

    @work(group=AWAITED)
    async def _set(self, find: Callable[[Budget], Task]) -> None:
        self.workers.cancel_group(self, "showing")
        self.workers.cancel_group(self, BACKGROUND)
        self.solving, self.remark = None, ""
        task = await self.search(find)
        self.solving = Solving(task, self._training)
        self.board.aim.follow(task.puzzle.position, None)
        self._explain(task)
        self.remark = puzzles.no_credit(self.solving)
        self._prepare()

    def _explain(self, task: Task) -> None:
        """Set the rules for this task. A window too small to show them opens the help, once."""
        subject = task.lesson or task.puzzle.board
        self.rules = task.lesson.text if task.lesson else task.puzzle.board.how_to_win
        if subject not in self._explained and not self.has_class("-tall", "-wide"):
            self.call_later(self.app.run_action, "help")
        self._explained.add(subject)

    @work(group=BACKGROUND)
    async def _prepare(self) -> None:
        """Make the next puzzle while the player thinks."""
        self._count()
        await self.search(self._training.prepare)

    def _count(self) -> None:
        progress = self._training.logbook.attempts_so_far()
        is_a_lesson = self.solving and self.solving.task.lesson
        self._facts.facts = [] if is_a_lesson else puzzles.progress_facts(progress)

    def draw(self) -> None:
        super().draw()
        solving, task, aim = self.solving, self._task_panel, self.board.aim
        if solving is None:
            self.board.picture = None
            self.say(Content.styled("Looking for a puzzle…", "$muted"))
            return
        # While a wrong move is shown up, the aim stays where the next try will be made.
        if not solving.has_gone_astray and aim.position != solving.position:
            aim.follow(solving.position, aim.cell)
        puzzle = solving.task.puzzle
        self.bar.face = {"solved": PLEASED, "wrong": STARTLED}.get(solving.stage, CALM)
        self.board.picture, aim.takes_steps = self._picture(solving), solving.stage == "solving"
        task.border_title = puzzles.origin(solving.task)
        lesson, words = solving.task.lesson, self._beside_the_board(solving)
        title = lesson.title if lesson else puzzle.board.title
        task.update(Content.assemble((title, "bold"), "\n", (words, "" if lesson else "$muted")))
        self.refresh_bindings()
        self.say(self._status(solving))

    def _beside_the_board(self, solving: Solving) -> str:
        if self.has_class("-tall", "-wide"):
            return self.rules
        if solving.stage == "example":  # In a small window, its sentence can cover the key bar.
            return f"Press Enter {self.way_on(solving)}."
        return puzzles.origin(solving.task)

    def way_on(self, solving: Solving) -> str:
        return puzzles.way_on(solving)

    def _picture(self, solving: Solving) -> Picture:
        position, last_move = solving.position, next(reversed(solving.moves), None)
        if solving.stage == "solving" and not solving.to_show:
            aim, labels = self.board.aim, self.board.digit_labels()
            in_play = aim.keys_of_keypads()
            if (slip := solving.puzzle.slip) and solving.puzzle.goal == "better":
                labels[slip.played] = PLAYED
            lit = solving.clue.cells if solving.clue else 0
            return Picture(position, last_move, aim.cell, labels, in_play, lit=lit)
        puzzle = solving.task.puzzle
        is_choice = solving.stage in ("solved", "shown") and puzzle.goal in ("hold", "idea")
        others = puzzle.solutions if is_choice else ()
        labels = dict.fromkeys(others, Label("also works", "★", "win"))
        if solving.stage == "example":
            labels = dict.fromkeys(solving.to_show, STAR)
        picture = Picture(
            position, last_move, None, labels, dict.fromkeys(position.regions_in_play, "")
        )
        cells = solving.point.cells if solving.point else 0
        if solving.has_gone_astray:  # Only the reply's cells are a danger.
            return picture._replace(shaded=cells if position.turn == solving.side else 0)
        return picture._replace(lit=cells)

    def _status(self, solving: Solving) -> Content:
        news = self.news or Content.styled(puzzles.verdict(solving), INKS[solving.stage])
        is_roomy = self.has_class("-tall", "-wide")
        if solving.stage == "solving":
            prompt = Content.styled(puzzles.question(solving.puzzle, says_where=False), "bold")
        elif is_roomy:
            words = f"Press Enter {self.way_on(solving)}."
            prompt = link(
                Content.styled(words, "bold"),
                "screen.go_on",
            )
        else:
            return news  # The key bar says the rest.
        has_two_lines = is_roomy and news.cell_length < self.size.width - 1
        return Content("\n" if has_two_lines else " ").join(filter(None, (news, prompt)))

    @on(AimingBoard.Aimed)
    def _follow_aim(self) -> None:
        if self.board.aim.chosen is not None or self.board.aim.typed:
            self.action_undo()
        self.draw()

    @on(AimingBoard.Chosen)
    def _choose(self, chosen: AimingBoard.Chosen) -> None:
        if self.solving and not (chosen.move.is_at_cursor and self.is_a_repeat):
            self.action_undo()
            self._play(self.solving, chosen.move.cell)

    def action_go_on(self) -> None:
        if self.is_typed_ahead:
            return
        if self.solving and self.solving.stage == "example" and self.solving.to_show:
            self.action_step(1)
        elif self.solving and self.solving.is_over:
            self.action_next()
        else:
            self.action_undo()

    @work(group=AWAITED)
    async def _play(self, solving: Solving, cell: int) -> None:
        try:
            ruling = await self.search(partial(solving.judge, cell))
        except GameError as refusal:
            self.remark = sentence(refusal)
            return
        self.board.aim.point_at(cell)
        solving.play(cell, ruling)
        self.remark = ""
        if solving.stage == "solving":
            await self.pause(REPLY_PAUSE)
            solving.show_next()
            self.remark = ""
        else:
            self.note_a_result()
            self._show_line(solving)

    @work(group="showing", exclusive=True)
    async def _show_line(self, solving: Solving) -> None:
        self.post_message(self.SessionUsed())
        self._count()
        if solving.stage == "solved":
            await self.board.celebrate(self.pace)
        while solving.to_show:
            await self.pause(LINE_PAUSE)
            solving.show_next()
            self.remark = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        stage = self.solving.stage if self.solving else None
        allowed = {
            "go_on": stage not in (None, "solving"),
            "undo": stage in ("later", "wrong"),
            "hint": stage in ("solving", "later", "wrong"),
            "show": stage not in ("solved", "example"),
            "step": stage in ("solved", "shown", "example"),
            "next": stage in ("solving", "later", "wrong"),
        }
        return allowed.get(action, True)

    def action_step(self, by: int) -> None:
        if self.solving:
            self.workers.cancel_group(self, "showing")
            self.solving.step(by)
            self.remark = "" if self.solving.task.is_example else puzzles.last_step(self.solving)

    def action_hint(self) -> None:
        self.action_undo()
        if self.solving:
            self._give_a_hint(self.solving)

    @work(group=AWAITED)
    async def _give_a_hint(self, solving: Solving) -> None:
        solving.accept_hint(clue := await self.search(solving.next_clue))
        self.remark = puzzles.hint(clue, solving.task.puzzle.board)
        self.post_message(self.SessionUsed())

    def action_undo(self) -> None:
        if self.solving and self.solving.has_gone_astray:
            self.workers.cancel_group(self, "showing")
            self.solving.try_again()
            self.remark = ""

    def action_show(self) -> None:
        if self.solving and self.solving.would_lose_the_day:
            self.ask_first(GIVE_UP_THE_DAILY, partial(self._give_up, self.solving))
        elif self.solving:
            self._give_up(self.solving)

    @work(group=AWAITED)
    async def _give_up(self, solving: Solving) -> None:
        self.workers.cancel_group(self, "showing")
        solving.give_up(await self.search(solving.answer))
        solving.show_next()  # The arrows show the rest.
        self.remark = ""
        self.post_message(self.SessionUsed())
        self._count()

    def action_next(self) -> None:
        self._set(self._training.next_task)


def lesson_screen(session: Session, lesson: Lesson) -> PuzzleScreen:
    training = training_in(session, lesson.board)
    training.start_lesson(lesson)
    return PuzzleScreen(session, training, training.next_task)


class MomentScreen(PuzzleScreen):
    """A key moment of a review, set as a puzzle. Leaving it returns to the review."""

    def __init__(self, session: Session, review: Review, first_try: int | None) -> None:
        training = training_for(session, review.game, review.shown.position.turn)
        task = partial(training.own.task_at, review.judgement, review.ply)
        super().__init__(session, training, task)
        self._review, self._first_try = review, first_try
        self._explained.add(review.match.board)
        self._facts.display = False

    @work(group=AWAITED)
    async def _prepare(self) -> None:
        if self.solving and self._first_try is not None:
            self._play(self.solving, self._first_try)

    def _count(self) -> None:
        """Reveal the answer in the review, now that a try has ended. There is nothing to count."""
        self._review.reveal()

    def way_on(self, solving: Solving) -> str:
        return "to go back to the review" if solving.is_over else super().way_on(solving)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next" and super().check_action(action, parameters)

    def action_next(self) -> None:
        self.dismiss()
