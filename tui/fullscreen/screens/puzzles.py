"""Puzzles: the player's own mistakes, then fresh ones; and today's."""

from collections.abc import Callable
from functools import partial

from textual import on, work
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from engine.errors import GameError
from engine.rules.board import STANDARD
from engine.rules.notation import counted
from engine.search.budget import Budget
from storage.rows import Game
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.page import AWAITED
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.fullscreen.widgets.links import link
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.title_bar import CALM, PLEASED, STARTLED
from tui.model.actions import PUZZLE
from tui.model.aim import Aim
from tui.model.session import Session
from tui.model.solving import Solving
from tui.model.training import Progress, Task
from tui.text import narration, puzzles

REPLY_PAUSE, LINE_PAUSE = 0.35, 0.8
NO_MISTAKE = "No mistake in that game could be proven. Here is another puzzle."
SECONDS_TO_JUDGE = 5.0
INKS = {
    "solving": "",
    "later": "$accent",
    "wrong": "$loss",
    "solved": "bold $win",
    "shown": "$accent",
}


class PuzzleScreen(AimingPage, actions=PUZZLE):
    progress = var(Progress())

    def __init__(self, session: Session) -> None:
        self._task_panel = Static(id="task", classes="panel")
        self._progress_panel = Static(id="training", classes="panel")
        self._progress_panel.border_title = "Your puzzles"
        super().__init__("Puzzles", session, AimingBoard(), self._task_panel, self._progress_panel)
        self._training = session.training()
        self.solving: Solving | None = None

    def on_mount(self) -> None:
        training, game = self._training, self.session.lost_game
        self._set(partial(training.task_from, game) if game else training.next_task, game)

    @work(group=AWAITED)
    async def _set(self, find: Callable[[Budget], Task], game: Game | None = None) -> None:
        self.workers.cancel_group(self, "showing")
        self.workers.cancel_group(self, "preparing")
        task = await self.search(find)
        self.solving, self.board.aim = Solving(task, self._training), Aim(task.puzzle.position)
        is_from_game = game and task.puzzle.moves == game.match.moves[: len(task.puzzle.moves)]
        self.remark = "Find the better move." if is_from_game else NO_MISTAKE if game else ""
        self._prepare()

    @work(group="preparing")
    async def _prepare(self) -> None:
        """While the player thinks, the next puzzle is made, and more games are judged."""
        await self._count()
        await self.search(self._training.prepare)
        await self.search(self._training.judge_waiting_games, SECONDS_TO_JUDGE)
        await self._count()

    async def _count(self) -> None:
        self.progress = await self.search(lambda _: self._training.progress())

    def draw(self) -> None:
        super().draw()
        solving, task, aim = self.solving, self._task_panel, self.board.aim
        task.display = solving is not None
        if solving is None:
            self.say(Content.styled("Looking for a puzzle…", "$muted"))
            return
        # While a wrong move is shown up, the aim stays where the next try will be made.
        if not solving.has_gone_astray and aim.position != solving.position:
            self.board.aim = Aim(solving.position, aim.cell)
        puzzle = solving.task.puzzle
        self.title_bar.face = {"solved": PLEASED, "wrong": STARTLED}.get(solving.stage, CALM)
        self.title_bar.facts = puzzle.board.title, self._training.player or ""
        self.board.picture = self._picture(solving)
        task.border_title = puzzles.origin(solving.task)
        task.update(
            Content.assemble(
                (f"You are {solving.side.upper()}.", f"bold ${solving.side}"),
                (f"\n{puzzles.goal(puzzle)}", "bold"),
                ("" if puzzle.board == STANDARD else f"\n{puzzle.board.title}.", "$muted"),
                ("" if self.has_class("-narrow") else f"\n{puzzles.small_print(puzzle)}", "$muted"),
            )
        )
        self.say(self._status(solving))

    def _picture(self, solving: Solving) -> Picture:
        position, last_move = solving.position, next(reversed(solving.moves), None)
        if solving.stage == "solving" and not solving.to_show:
            aim, labels = self.board.aim, self.board.digit_labels()
            in_play = aim.keys_of_keypads(self.board.digits)
            return Picture(position, last_move, aim.cell, labels, in_play)
        puzzle = solving.task.puzzle
        others = puzzle.solutions if solving.is_over and puzzle.goal == "hold" else ()
        labels = dict.fromkeys(others, Label("holds too", "★", "win"))
        return Picture(position, last_move, None, labels, dict.fromkeys(position.keypads, ""))

    def _status(self, solving: Solving) -> Content:
        news = Content(self.remark) or Content.styled(puzzles.verdict(solving), INKS[solving.stage])
        if solving.stage != "solving":
            words = "Enter goes on to the next." if solving.is_over else "Enter tries again."
            prompt = link(Content.styled(words, "bold"), "focused.at_cursor")
        else:
            now = solving.task.puzzle._replace(
                moves=(*solving.moves, *solving.to_show), within=solving.within
            )
            prompt = Content.styled(puzzles.question(now), "bold")
        return Content("\n" if self.has_class("-tall", "-wide") else " ").join(
            filter(None, (news, prompt))
        )

    def watch_progress(self, progress: Progress) -> None:
        today = "done" if progress.has_done_today else "press d"
        facts = [
            ("Solved", f"{progress.solved:,}"),
            ("Mistakes due", f"{progress.due:,}"),
            ("Today's", today),
            ("Streak", counted(progress.streak, "day")),
        ]
        rows = (Content.assemble((f"{name:<14}", "$muted"), fact) for name, fact in facts)
        self._progress_panel.update(Content("\n").join(rows))

    @on(AimingBoard.Aimed)
    def _follow_aim(self) -> None:
        if self.board.aim.chosen is not None or self.board.aim.spelled is not None:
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
            self.remark = narration.sentence(refusal)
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
        allowed = {"try_again": stage in ("later", "wrong"), "answer": stage != "solved"}
        return allowed.get(action, True) or None

    def action_try_again(self) -> None:
        if self.solving and self.solving.has_gone_astray:
            self.workers.cancel_group(self, "showing")
            self.solving.try_again()
            self.remark = ""

    def action_answer(self) -> None:
        if self.solving:
            self._give_up(self.solving)

    @work(group=AWAITED)
    async def _give_up(self, solving: Solving) -> None:
        self.workers.cancel_group(self, "showing")
        solving.give_up(await self.search(solving.answer))
        self.remark = ""
        self._show_line(solving)

    def action_next(self) -> None:
        self._set(self._training.next_task)

    def action_daily(self) -> None:
        self._set(self._training.todays_task)
