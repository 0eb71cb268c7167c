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
from storage.rows import Game
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.menu import MenuScreen, ask_first
from tui.fullscreen.screens.page import AWAITED
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.fullscreen.widgets.bars import CALM, PLEASED, STARTLED
from tui.fullscreen.widgets.charts import FactList
from tui.fullscreen.widgets.controls import link
from tui.fullscreen.widgets.picture import PLAYED, STAR, Label, Picture
from tui.game.actions import MOMENT, PUZZLE
from tui.game.reviewing import Review
from tui.game.session import Session
from tui.game.solving import Solving
from tui.game.training import Task, Training, training_for, wants_classic
from tui.menus.lessons_and_puzzles import lesson_menu, puzzle_menu
from tui.menus.menu import Menu
from tui.wording import puzzles
from tui.wording.questions import GIVE_UP_THE_DAILY

REPLY_PAUSE, LINE_PAUSE = 0.35, 0.8
SECONDS_TO_JUDGE, LONG_GAMES_TO_JUDGE = 5.0, 3
INKS = {
    "example": "",
    "solving": "",
    "later": "$accent",
    "wrong": "$loss",
    "solved": "bold $win",
    "shown": "$accent",
}


class PuzzleScreen(AimingPage, actions=PUZZLE):
    def __init__(
        self,
        session: Session,
        training: Training,
        first: Callable[[Budget], Task],
        game: Game | None = None,
    ) -> None:
        """`first` finds the first puzzle, which should be from `game` if there is one."""
        self._task_panel = Static(id="task", classes="panel")
        self._facts = FactList()
        super().__init__("Puzzles", session, AimingBoard(), self._task_panel, self._facts)
        self._training, self._first, self._game = training, first, game
        self._explained: set[Rules | Lesson] = {STANDARD, session.match.board}
        self.solving: Solving | None = None

    def on_mount(self) -> None:
        self._set(self._first, self._game)

    @work(group=AWAITED)
    async def _set(self, find: Callable[[Budget], Task], game: Game | None = None) -> None:
        self.workers.cancel_group(self, "showing")
        self.workers.cancel_group(self, "preparing")
        self.solving, self.remark = None, ""
        task = await self.search(find)
        self.solving = Solving(task, self._training)
        self.board.aim.follow(task.puzzle.position, None)
        self._explain(task)
        self.remark = puzzles.no_credit(self.solving) or (
            puzzles.after_a_game(task, game) if game else puzzles.other_daily(task, self.key_style)
        )
        self._prepare()

    def _explain(self, task: Task) -> None:
        """Set the rules for this task. A window too small to show them opens the help, once."""
        subject = task.lesson or task.puzzle.board
        self.rules = task.lesson.text if task.lesson else task.puzzle.board.how_to_win
        if subject not in self._explained and not self.has_class("-tall", "-wide"):
            self.call_later(self.app.run_action, "help")
        self._explained.add(subject)

    @work(group="preparing")
    async def _prepare(self) -> None:
        """Make the next puzzle and judge more games while the player thinks."""
        await self._count()
        await self.search(self._training.prepare)
        for search in self._training.judging(SECONDS_TO_JUDGE, LONG_GAMES_TO_JUDGE):
            if await self.search(search):
                await self._count()

    async def _count(self) -> None:
        progress = await self.search(lambda _: self._training.progress())
        self._facts.facts = puzzles.progress_facts(progress)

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
        self.title_bar.face = {"solved": PLEASED, "wrong": STARTLED}.get(solving.stage, CALM)
        self.title_bar.title = "Lesson" if solving.task.lesson else self.heading
        self.title_bar.facts = (self._training.player or "",)
        self.board.picture, aim.takes_steps = self._picture(solving), not solving.is_over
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
        picture = Picture(position, last_move, None, labels, dict.fromkeys(position.keypads, ""))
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
            self.action_try_again()
        self.draw()

    @on(AimingBoard.Chosen)
    def _choose(self, chosen: AimingBoard.Chosen) -> None:
        if self.solving and (self.solving.stage == "solving" or not chosen.move.is_at_cursor):
            self.action_try_again()
            self._play(self.solving, chosen.move.cell)
        else:
            self.action_go_on()

    def action_go_on(self) -> None:
        if self.solving and self.solving.stage == "example" and self.solving.to_show:
            self.action_step(1)
        elif self.solving and self.solving.is_over:
            self.action_next()
        else:
            self.action_try_again()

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
            self._show_line(solving)

    @work(group="showing", exclusive=True)
    async def _show_line(self, solving: Solving) -> None:
        self.post_message(self.SessionUsed())
        await self._count()
        if solving.stage == "solved":
            await self.board.celebrate(self.pace)
        while solving.to_show:
            await self.pause(LINE_PAUSE)
            solving.show_next()
            self.remark = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        stage = self.solving.stage if self.solving else None
        allowed = {
            "try_again": stage in ("later", "wrong"),
            "hint": stage in ("solving", "later", "wrong"),
            "answer": stage not in ("solved", "example"),
            "step": stage in ("solved", "shown", "example"),
        }
        return allowed.get(action, True)

    def action_step(self, by: int) -> None:
        if self.solving:
            self.workers.cancel_group(self, "showing")
            self.solving.step(by)
            self.remark = "" if self.solving.task.is_example else puzzles.last_step(self.solving)

    def action_choose(self) -> None:
        self._choose_from(puzzle_menu(self._training))

    def action_lessons(self) -> None:
        self._choose_from(lesson_menu(self._training, self.board.aim.position.board))

    def _choose_from(self, menu: Menu) -> None:
        self.app.push_screen(MenuScreen(menu), lambda item: self.action_next() if item else None)

    def action_hint(self) -> None:
        self.action_try_again()
        if self.solving:
            self._give_a_hint(self.solving)

    @work(group=AWAITED)
    async def _give_a_hint(self, solving: Solving) -> None:
        solving.accept_hint(clue := await self.search(solving.next_clue))
        self.remark = puzzles.hint(clue, solving.task.puzzle.board)
        self.post_message(self.SessionUsed())

    def action_try_again(self) -> None:
        if self.solving and self.solving.has_gone_astray:
            self.workers.cancel_group(self, "showing")
            self.solving.try_again()
            self.remark = ""

    def action_answer(self) -> None:
        if self.solving and self.solving.would_lose_the_day:
            ask_first(self.app, GIVE_UP_THE_DAILY, partial(self._give_up, self.solving))
        elif self.solving:
            self._give_up(self.solving)

    @work(group=AWAITED)
    async def _give_up(self, solving: Solving) -> None:
        self.workers.cancel_group(self, "showing")
        solving.give_up(await self.search(solving.answer))
        solving.show_next()  # The arrows show the rest.
        self.remark = ""
        self.post_message(self.SessionUsed())
        await self._count()

    def action_next(self) -> None:
        self._set(self._training.next_task)

    def action_daily(self) -> None:
        task = self.solving.task if self.solving else None
        self._set(partial(self._training.todays_task, is_classic=wants_classic(self.session, task)))


class MomentScreen(PuzzleScreen, inherit_bindings=False, actions=MOMENT):
    """One key moment of a review as a puzzle, from which the way leads back to the review."""

    def __init__(self, session: Session, review: Review, first_try: int | None) -> None:
        training = training_for(session, review.game, review.shown.position.turn)
        super().__init__(session, training, partial(training.task_at, review.judgement, review.ply))
        self.heading, self._review, self._first_try = "Find the better move", review, first_try
        self._explained.add(review.match.board)
        self._facts.display = False

    @work(group=AWAITED)
    async def _prepare(self) -> None:
        if self.solving and self._first_try is not None:
            self._play(self.solving, self._first_try)

    async def _count(self) -> None:
        """There are no figures beside this board. It is called once a try has ended."""
        self._review.reveal()

    def way_on(self, solving: Solving) -> str:
        return "to go back to the review" if solving.is_over else super().way_on(solving)

    def action_next(self) -> None:
        self.dismiss()
