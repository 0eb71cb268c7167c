"""Puzzles: the player's own mistakes, then fresh ones; and today's."""

from collections.abc import Callable
from functools import partial

from textual import on, work
from textual.content import Content
from textual.widgets import Static

from engine.errors import GameError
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
from tui.fullscreen.widgets.picture import Label, Picture
from tui.game.actions import PUZZLE
from tui.game.aim import Aim
from tui.game.puzzles import Solving, Task, training_in
from tui.game.session import Session
from tui.menus.puzzles import puzzle_menu
from tui.wording import puzzles
from tui.wording.questions import GIVE_UP_THE_DAILY

REPLY_PAUSE, LINE_PAUSE = 0.35, 0.8
FROM_THE_GAME = "This is from the game that you just lost."
NO_MISTAKE = "No clear mistake was found in that game, so here is another puzzle."
SECONDS_TO_JUDGE = 5.0
INKS = {
    "solving": "",
    "later": "$accent",
    "wrong": "$loss",
    "solved": "bold $win",
    "shown": "$accent",
}


class PuzzleScreen(AimingPage, actions=PUZZLE):
    def __init__(self, session: Session, is_daily: bool) -> None:
        self._task_panel = Static(id="task", classes="panel")
        self._facts = FactList()
        super().__init__("Puzzles", session, AimingBoard(), self._task_panel, self._facts)
        self._lost_game = None if is_daily else session.lost_game
        self._training, self._is_daily = training_in(session, self._lost_game), is_daily
        self._explained = {STANDARD, session.match.board}
        self.solving: Solving | None = None

    def on_mount(self) -> None:
        training, game = self._training, self._lost_game
        usual = training.todays_task if self._is_daily else training.next_task
        self._set(partial(training.task_from, game) if game else usual, game)

    @work(group=AWAITED)
    async def _set(self, find: Callable[[Budget], Task], game: Game | None = None) -> None:
        self.workers.cancel_group(self, "showing")
        self.workers.cancel_group(self, "preparing")
        self.solving, self.remark = None, ""
        task = await self.search(find)
        self.solving, self.board.aim = Solving(task, self._training), Aim(task.puzzle.position)
        is_from_game = game and task.puzzle.moves == game.match.moves[: len(task.puzzle.moves)]
        self.remark = puzzles.no_credit(self.solving) or (
            FROM_THE_GAME if is_from_game else NO_MISTAKE if game else ""
        )
        self._explain(task.puzzle.board)
        self._prepare()

    def _explain(self, board: Rules) -> None:
        """A small window has no room for the rules beside the board, so they come first, once."""
        self.rules = board.lesson
        if board not in self._explained and not self.has_class("-tall", "-wide"):
            self.call_later(self.app.run_action, "help")
        self._explained.add(board)

    @work(group="preparing")
    async def _prepare(self) -> None:
        """While the player thinks, the next puzzle is made, and more games are judged."""
        await self._count()
        await self.search(self._training.prepare)
        await self.search(self._training.judge_waiting_games, SECONDS_TO_JUDGE)
        await self._count()

    async def _count(self) -> None:
        progress = await self.search(lambda _: self._training.progress())
        self._facts.facts = puzzles.progress_facts(progress._replace(commonest=None))

    def draw(self) -> None:
        super().draw()
        solving, task, aim = self.solving, self._task_panel, self.board.aim
        if solving is None:
            self.board.picture = None
            self.say(Content.styled("Looking for a puzzle…", "$muted"))
            return
        # While a wrong move is shown up, the aim stays where the next try will be made.
        if not solving.has_gone_astray and aim.position != solving.position:
            self.board.aim = Aim(solving.position, aim.cell)
        puzzle = solving.task.puzzle
        self.title_bar.face = {"solved": PLEASED, "wrong": STARTLED}.get(solving.stage, CALM)
        self.title_bar.facts = (self._training.player or "",)
        self.board.picture, self.board.awaits_a_move = self._picture(solving), not solving.is_over
        task.border_title = puzzles.origin(solving.task)
        is_roomy = self.has_class("-tall", "-wide")
        rules = f"\n{puzzle.board.lesson if is_roomy else task.border_title}"
        task.update(Content.assemble((puzzle.board.title, "bold"), (rules, "$muted")))
        self.refresh_bindings()
        self.say(self._status(solving))

    def _picture(self, solving: Solving) -> Picture:
        position, last_move = solving.position, next(reversed(solving.moves), None)
        if solving.stage == "solving" and not solving.to_show:
            aim, labels = self.board.aim, self.board.digit_labels()
            in_play = aim.keys_of_keypads(self.board.digits)
            return Picture(position, last_move, aim.cell, labels, in_play)
        puzzle = solving.task.puzzle
        others = puzzle.solutions if solving.is_over and puzzle.goal == "hold" else ()
        labels = dict.fromkeys(others, Label("also works", "★", "win"))
        return Picture(position, last_move, None, labels, dict.fromkeys(position.keypads, ""))

    def _status(self, solving: Solving) -> Content:
        news = Content(self.remark) or Content.styled(puzzles.verdict(solving), INKS[solving.stage])
        is_roomy = self.has_class("-tall", "-wide")
        if solving.stage == "solving":
            now = solving.task.puzzle._replace(
                moves=(*solving.moves, *solving.to_show), within=solving.within
            )
            prompt = Content.styled(puzzles.question(now, says_where=False), "bold")
        elif is_roomy:
            words = "for the next puzzle" if solving.is_over else "to try again"
            prompt = link(Content.styled(f"Press Enter {words}.", "bold"), "focused.at_cursor")
        else:
            return news  # The key bar says the rest.
        has_two_lines = is_roomy and news.cell_length < self.size.width - 1
        return Content("\n" if has_two_lines else " ").join(filter(None, (news, prompt)))

    @on(AimingBoard.Aimed)
    def _follow_aim(self) -> None:
        if self.board.aim.chosen is not None or self.board.spelling:
            self.action_try_again()
        self.draw()

    @on(AimingBoard.Chosen)
    def _choose(self, chosen: AimingBoard.Chosen) -> None:
        if (solving := self.solving) is None:
            return
        if chosen.by_enter and solving.is_over:
            self.action_next()
        elif chosen.by_enter and solving.has_gone_astray:
            self.action_try_again()
        else:
            self.action_try_again()
            self._play(solving, chosen.cell)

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
            "answer": stage != "solved",
            "step": stage in ("solved", "shown"),
        }
        return allowed.get(action, True)

    def action_step(self, by: int) -> None:
        if self.solving:
            self.workers.cancel_group(self, "showing")
            self.solving.step(by)
            self.remark = puzzles.last_step(self.solving)

    def action_choose(self) -> None:
        self.app.push_screen(
            MenuScreen(puzzle_menu(self._training)),
            lambda chosen: self.action_next() if chosen else None,
        )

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
        self._set(self._training.todays_task)
