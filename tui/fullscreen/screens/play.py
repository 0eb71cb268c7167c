"""The board, the score and the moves. The other screens are imported when opened, to start fast."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker, WorkerError

from engine.errors import GameError
from engine.opponents.roster import THINKING_SECONDS
from engine.rules.match import Match
from tui.fullscreen.screens.keys import ENTER, HELP, QUIT, digit_keys, key
from tui.fullscreen.screens.page import Page
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets import title_bar
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.move_list import MoveList
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.scoreboard import Scoreboard
from tui.model.aim import Aim
from tui.model.options import DIGITS, Options
from tui.model.session import Hint, find_hint, find_reply
from tui.text import narration

REPLY_PAUSE = 0.3
"""Seconds that a reply waits at least, so that the eye takes it for a move of its own."""
FACES = {"cat": title_bar.PLEASED, "won": title_bar.STARTLED, "lost": title_bar.PLEASED}


class PlayScreen(Page):
    KEYS = [
        *digit_keys("Play that cell, or pick a small board"),
        key("left,h", "move(-1, 0)", "", "←↓↑→ hjkl", "Move the cursor"),
        key("down,j", "move(0, 1)"),
        key("up,k", "move(0, -1)"),
        key("right,l", "move(1, 0)"),
        key(f"{ENTER},space", "play", "", "Enter Space", "Play at the cursor (or click)"),
        key("n", "new_game", "New", explained="Start a new game"),
        key("r", "review", "Review", explained="Review the game that just ended"),
        key("u", "undo", "Undo", explained="Undo your last move (assisted)"),
        key("t", "hint", "Hint", explained="Get a hint (assisted)"),
        key("o", "options", "Options", explained="Opponent, side, board and theme"),
        key("g", "history", "Games", explained="Past games"),
        key("s", "statistics", "Stats", explained="Statistics, and reset"),
        key("e", "explore", "Tree", explained="The 3×3 tree (mid-game: a hint)"),
        key("escape,backspace", "cancel_digit"),
        key("r", "remark('The review opens when the game ends.')"),
        key("u", "remark('A finished game cannot be undone.')"),
    ]
    BINDINGS = [*KEYS]
    ESSENTIAL_KEYS = [HELP, QUIT]

    def __init__(self) -> None:
        super().__init__("Cat's Game")
        self._seen: Match | None = None
        self._aim: Aim
        self._hint: Hint | None = None
        self._hint_search: Worker[None] | None = None
        self._remark = ""
        """Stands in for the last move on the status line, until the game changes."""

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield BoardView(clickable=True)
            with Vertical(classes="sidebar"):
                yield Static(id="rival")
                yield Scoreboard()
                yield MoveList()
        yield Static(id="status")

    def start(self) -> None:
        self.follow_game()

    def follow_session(self) -> None:
        self.follow_game()

    def follow_game(self, remark: str = "") -> None:
        """Catch up with the session. If its game has changed, searches in the old one stop."""
        session, seen = self.session, self._seen
        match = session.match
        if match is not seen:
            self._seen, self._hint = match, None
            self._remark = "Welcome back." if session.resumed else ""
            self._aim = Aim(
                match.position, _cursor_after(seen, match, self._aim.cell) if seen else None
            )
            self.workers.cancel_node(self)
            if match.computer_to_move:
                self.begin(partial(self._reply, match))
            self.app.catch_up_soon()
        while session.complaints:
            complaint = narration.sentence(session.complaints.pop(0))
            self.notify(complaint, severity="warning", timeout=20, markup=False)
        self._remark = remark or self._remark
        self.redraw()

    async def _reply(self, match: Match) -> None:
        choice, _ = await asyncio.gather(
            self.search(partial(find_reply, match), THINKING_SECONDS),
            asyncio.sleep(REPLY_PAUSE * self.app.pace),
        )
        self.session.accept_reply(match, choice)
        self.follow_game()

    async def _find_hint(self, match: Match) -> None:
        hint = await self.search(partial(find_hint, match), THINKING_SECONDS)
        if match is self.session.match:  # Another screen may have ended the game meanwhile.
            self._hint, self._aim = hint, Aim(match.position, hint.cell)
            self.follow_game(narration.hint(match.board, *hint))

    async def _after_hint(self) -> None:
        """A hint moves the cursor, so a key that needs the cursor waits for it."""
        if self._hint_search and not self._hint_search.is_cancelled:
            with suppress(WorkerError):
                await self._hint_search.wait()

    def _attempt(self, action: Callable[[], None], remark: str = "") -> bool:
        try:
            action()
        except GameError as refusal:
            self.follow_game(narration.sentence(refusal))
            return False
        self.follow_game(remark)
        return True

    def draw(self) -> None:
        match = self.session.match
        face = title_bar.THINKING if match.computer_to_move else title_bar.CALM
        self.query_one(title_bar.TitleBar).show(
            narration.seating(match),
            match.board.title,
            "assisted" if match.assisted else "",
            face=FACES.get(narration.outcome(match), face),
        )
        rival = (
            f"You: {match.person.upper()}\nvs {match.opponent.name}"
            if match.person
            else "2 players"
        )
        self.query_one("#rival", Static).update(rival, layout=False)
        self.query_one(BoardView).show(self._picture())
        self.query_one(Scoreboard).show(self.session.score, two_players=match.person is None)
        self.query_one(MoveList).show(match, len(match.moves))
        self.say(self._status())

    def _picture(self) -> Picture:
        match = self.session.match
        if match.result:
            return Picture(match.position, match.last_move)
        digits = DIGITS[self.session.options.digits]
        keys = self._aim.keys_of_cells(digits)
        labels = {cell: Label(digit, digit, "faint") for cell, digit in keys.items()}
        if hint := self._hint:
            labels[hint.cell] = Label(f"★ {keys.get(hint.cell, '')}".strip(), "★", "cursor")
        in_play = self._aim.keys_of_keypads(digits)
        if match.board.regions and match.computer_to_move:  # The digits are not the person's.
            labels, in_play = {}, dict.fromkeys(in_play, "")
        return Picture(match.position, match.last_move, self._aim.cell, labels, in_play)

    def _status(self) -> Content:
        match = self.session.match
        if match.result:
            ink = OUTCOME_INKS[narration.outcome(match)]
            review = "r shows why" if narration.outcome(match) == "lost" else "r reviews"
            advice = (
                f"{self._remark} n plays again." if self._remark else f"n plays again, {review}."
            )
            return Content.assemble((narration.ending(match), f"bold {ink}"), " ", advice)
        news = self._remark or narration.last_move(match, self.session.reply_was_unproven)
        prompt = narration.whose_move(match)
        advice = "" if match.computer_to_move else narration.how_to_move(match, self._aim)
        if match.board.regions:
            if not self.has_class("-tall"):
                return Content(self._remark) if self._remark else Content.styled(prompt, "bold")
            headline = self._remark or Content.assemble(news and f"{news} ", (prompt, "bold"))
            return Content.assemble(headline, (f"\n{advice}", "$muted"))
        if news or match.computer_to_move:
            return Content.assemble(news and f"{news} ", (prompt, "bold"))
        return Content.assemble((prompt, "bold"), (f" {advice}", "$muted"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_over = self.session.match.result is not None
        allowed = {"review": is_over, "undo": not is_over, "hint": not is_over}
        return super().check_action(action, parameters) and allowed.get(action, True)

    def action_remark(self, remark: str) -> None:
        self.follow_game(remark)

    async def action_digit(self, digit: str) -> None:
        match = self.session.match
        if match.result or match.computer_to_move:
            return
        if len(match.position.keypads) > 1:
            await self._after_hint()
        try:
            cell = self._aim.press(DIGITS[self.session.options.digits].index(digit))
        except GameError as refusal:
            self.follow_game(narration.sentence(refusal))
            return
        if cell is None:
            self.redraw()
        else:
            await self.action_cell(cell)

    def action_cancel_digit(self) -> None:
        self._aim.chosen = None
        self.redraw()

    async def action_move(self, right: int, down: int) -> None:
        await self._after_hint()
        self._aim.move(right, down)
        self._draw_aim()

    def action_point_at(self, cell: int) -> None:
        if cell != self._aim.cell:
            self._aim.point_at(cell)
            self._draw_aim()

    def _draw_aim(self) -> None:
        """Only what the cursor changes, since this must keep up with a key that is held down."""
        if self.is_drawable:
            self.query_one(BoardView).show(self._picture())
            if self.session.match.board.regions:
                self.say(self._status())

    async def action_play(self) -> None:
        await self._after_hint()
        await self.action_cell(self._aim.cell)

    async def action_cell(self, cell: int) -> None:
        match = self.session.match
        if cell not in match.position.legal_moves:
            await self._after_hint()  # The game stays as it is, so its hint will still come.
        if not match.result and not match.computer_to_move:  # The status line says so already.
            self._aim.point_at(cell)
            self._attempt(partial(self.session.play, cell))

    def action_new_game(self) -> None:
        self._attempt(self.session.new_game)

    def action_undo(self) -> None:
        self._attempt(self.session.undo, "Move taken back.")

    def action_hint(self) -> None:
        if self._attempt(self.session.ask_for_hint, "Looking for a hint…"):
            self._hint_search = self.begin(partial(self._find_hint, self.session.match))

    def action_options(self) -> None:
        from tui.fullscreen.screens.options import OptionsScreen

        self.open(OptionsScreen(self.session.options), self._use_options)

    def _use_options(self, options: Options) -> None:
        is_new = self.session.change_options(options)
        self.follow_game("New game." if is_new else "Options saved.")

    def action_review(self) -> None:
        from tui.fullscreen.screens.review import ReviewScreen

        if game := self.session.game:
            review = self.session.review(game)
            review.face_the_losing_move()
            self.open(ReviewScreen(review, self.session.browse(game)))

    def action_history(self) -> None:
        from tui.fullscreen.screens.history import HistoryScreen

        self.open(HistoryScreen(self.session.browse()))

    def action_statistics(self) -> None:
        from tui.fullscreen.screens.statistics import StatisticsScreen

        self.open(StatisticsScreen(self.session.statistics()))

    def action_explore(self) -> None:
        from tui.fullscreen.screens.explorer import ExplorerScreen

        match = self.session.match
        moves = match.moves if match.board.is_small and not match.result else ()
        if moves:
            self.session.mark_as_assisted()  # The tree shows the best move, as a hint does.
            self.follow_game("The tree counted as a hint.")
        self.open(ExplorerScreen(moves))


def _cursor_after(before: Match, match: Match, cursor: int) -> int | None:
    """On the move that an undo took back, and in the middle for another game."""
    if before.board != match.board or not (match.moves or match.assisted):
        return None
    if match.moves[: len(before.moves)] == before.moves:
        return cursor
    if before.moves[: len(match.moves)] == match.moves:
        return before.moves[len(match.moves)]
    return None
