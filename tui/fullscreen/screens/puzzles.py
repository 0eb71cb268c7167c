"""Puzzles: the player's own mistakes, then fresh ones; and today's."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker

from engine.errors import GameError
from engine.rules.board import STANDARD
from engine.rules.notation import counted
from engine.search.budget import Budget
from storage.rows import Game
from tui.fullscreen.screens.aiming import AimingPage, aiming_keys
from tui.fullscreen.screens.keys import BACK, key
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.clicks import clickable
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.title_bar import CALM, PLEASED, STARTLED, TitleBar
from tui.model.aim import Aim
from tui.model.solving import Solving
from tui.model.training import Progress, Task, Training
from tui.text import narration, puzzles

REPLY_PAUSE, LINE_PAUSE = 0.35, 0.8
NO_MISTAKE = "No mistake in that game could be proven. Here is another puzzle."
SECONDS_TO_EXAMINE = 5.0
INKS = {
    "solving": "",
    "later": "$accent",
    "wrong": "$loss",
    "solved": "bold $win",
    "shown": "$accent",
}
NEXT_KEY = {
    "later": "Enter tries again.",
    "wrong": "Enter tries again.",
    "solved": "Enter goes on to the next.",
    "shown": "Enter goes on to the next.",
}


class PuzzleScreen(AimingPage):
    KEYS = [
        *aiming_keys("Play"),
        key("n", "next", "Next", explained="The next puzzle"),
        key("r,u", "try_again", "Try again", "r", "Take a wrong move back (or Enter)"),
        key("a", "answer", "Answer", explained="Give up, and see the answer"),
        key("d", "daily", "Today's", explained="Today's puzzle, the same for everyone"),
    ]
    BINDINGS = [*KEYS, BACK]

    def __init__(self, training: Training, lost_game: Game | None) -> None:
        super().__init__("Puzzles")
        self._training, self._lost_game = training, lost_game
        self.solving: Solving | None = None
        self.aim = Aim(STANDARD.start)
        self._progress = Progress()
        self._remark = ""
        self._first_task: Worker[None] | None = None

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield BoardView(clickable=True)
            with Vertical(classes="sidebar"):
                yield Static(id="task", classes="panel")
                yield Static(id="training", classes="panel")
        yield Static(id="status")

    def start(self) -> None:
        training, game = self._training, self._lost_game
        find = partial(training.task_from, game) if game else training.next_task
        self._first_task = self.begin(partial(self._set, find, game), group="first")
        self.redraw()

    async def until_ready(self) -> None:
        await super().until_ready()
        await self.until_done(self._first_task)

    async def _set(self, find: Callable[[Budget], Task], game: Game | None = None) -> None:
        self.workers.cancel_group(self, "showing")
        self.workers.cancel_group(self, "examining")
        task = await self.search(find)
        self.solving, self._remark = Solving(task, self._training), ""
        if game:
            is_from_game = task.puzzle.moves == game.match.moves[: len(task.puzzle.moves)]
            self._remark = "Find the better move." if is_from_game else NO_MISTAKE
        self.aim = Aim(task.puzzle.position)
        self.redraw()
        self.begin(self._examine, group="examining")

    async def _examine(self) -> None:
        """While the player thinks, the next puzzle is made, and more games are examined."""
        await self._count()
        await self.search(self._training.prepare)
        await self.search(self._training.judge_waiting_games, SECONDS_TO_EXAMINE)
        await self._count()

    async def _count(self) -> None:
        self._progress = await self.search(lambda _: self._training.progress())
        self.redraw()

    def remark(self, words: str = "") -> None:
        self._remark = words
        if self.solving and self.aim.position != self.solving.position:
            self.aim = Aim(self.solving.position, self.aim.cell)
        self.redraw()

    def draw(self) -> None:
        solving = self.solving
        self.query_one("#training", Static).update(self._training_panel())
        self.query_one("#training").border_title = "Your puzzles"
        self.query_one("#task").display = solving is not None
        if solving is None:
            self.say(Content.styled("Looking for a puzzle…", "$muted"))
            return
        puzzle = solving.task.puzzle
        face = {"solved": PLEASED, "wrong": STARTLED}.get(solving.stage, CALM)
        self.query_one(TitleBar).show(puzzle.board.title, self._training.player or "", face=face)
        self.query_one(BoardView).show(self._picture(solving))
        task = self.query_one("#task", Static)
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
        in_play = self.aim.keys_of_keypads(self.digits)
        if solving.stage == "solving" and not solving.to_show:
            return Picture(position, last_move, self.aim.cell, self.digit_labels(), in_play)
        shown = (
            solving.task.puzzle.solutions
            if solving.is_over and solving.task.puzzle.goal == "hold"
            else ()
        )
        return Picture(
            position,
            last_move,
            None,
            dict.fromkeys(shown, Label("holds too", "★", "win")),
            dict.fromkeys(in_play, ""),
        )

    def _status(self, solving: Solving) -> Content:
        if self.aim.spelled is not None:
            return Content.assemble(("Play at ", "bold"), (f"{self.aim.spelled}_", "bold $accent"))
        news = Content(self._remark) or Content.styled(
            puzzles.verdict(solving), INKS[solving.stage]
        )
        if solving.stage != "solving":
            prompt = clickable(Content.styled(NEXT_KEY[solving.stage], "bold"), "at_cursor")
        else:
            now = solving.task.puzzle._replace(
                moves=(*solving.moves, *solving.to_show), within=solving.within
            )
            prompt = Content.styled(puzzles.question(now), "bold")
        return Content("\n" if self.has_class("-tall", "-wide") else " ").join(
            filter(None, (news, prompt))
        )

    def _training_panel(self) -> Content:
        progress = self._progress
        today = "done" if progress.has_done_today else "press d"
        facts = [
            ("Solved", f"{progress.solved:,}"),
            ("Mistakes due", f"{progress.due:,}"),
            ("Today's", today),
            ("Streak", counted(progress.streak, "day")),
        ]
        return Content("\n").join(
            Content.assemble((f"{name:<14}", "$muted"), fact) for name, fact in facts
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        stage = self.solving.stage if self.solving else None
        allowed = {"try_again": stage in ("later", "wrong"), "answer": stage != "solved"}
        return super().check_action(action, parameters) and (allowed.get(action, True) or None)

    async def action_at_cursor(self) -> None:
        if self.solving and self.solving.is_over:
            await self.action_next()
        elif self.solving and self.solving.stage != "solving":
            self.action_try_again()
        else:
            await super().action_at_cursor()

    async def action_digit(self, digit: str) -> None:
        self.action_try_again()
        await super().action_digit(digit)

    async def action_spell(self) -> None:
        self.action_try_again()
        await super().action_spell()

    async def action_cell(self, cell: int) -> None:
        """Keys wait for the ruling and the defence, so that a whole line can be typed ahead."""
        if (solving := self.solving) is None:
            return
        self.action_try_again()
        try:
            ruling = await self.search(partial(solving.judge, cell))
        except GameError as refusal:
            self.remark(narration.sentence(refusal))
            return
        self.aim.point_at(cell)
        solving.play(cell, ruling)
        if solving.stage != "solving" and (trouble := self.session.trouble):
            self.notify(
                f"The database {trouble.cause}.",
                title="Not saved yet",
                severity="error",
                markup=False,
            )
        self.remark()
        if solving.stage == "solving":
            await asyncio.sleep(REPLY_PAUSE * self.app.pace)
            solving.show_next()
            self.remark()
        else:
            self.begin(partial(self._show, solving), group="showing")

    async def _show(self, solving: Solving) -> None:
        await self._count()
        if solving.stage == "solved":
            await self.query_one(BoardView).celebrate(self.app.pace)
        while solving.to_show:
            await asyncio.sleep(LINE_PAUSE * self.app.pace)
            solving.show_next()
            self.remark()

    def action_try_again(self) -> None:
        if self.solving and self.solving.stage in ("later", "wrong"):
            self.workers.cancel_group(self, "showing")
            self.solving.try_again()
            self.aim = Aim(self.solving.position, self.solving.tried)
            self.remark()

    async def action_answer(self) -> None:
        if solving := self.solving:
            self.workers.cancel_group(self, "showing")
            solving.give_up(await self.search(solving.answer))
            self.remark()
            self.begin(partial(self._show, solving), group="showing")

    async def action_next(self) -> None:
        await self._set(self._training.next_task)

    async def action_daily(self) -> None:
        await self._set(self._training.todays_task)
