"""The board, the score, the moves, and the lines that say what has happened and what to press."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import events, on, work
from textual.content import Content
from textual.message import Message

from engine.games import kind_of
from engine.opponents.player import Player
from engine.opponents.roster import Computer
from engine.puzzles.lessons import Lesson
from engine.rules.match import Match
from engine.wording import sentence
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.menu import ask_first
from tui.fullscreen.screens.page import Page
from tui.fullscreen.screens.play_status import joined, play_status
from tui.fullscreen.widgets.aiming_board import AimingBoard, key_for_aim
from tui.fullscreen.widgets.bars import CALM, PLEASED, STARTLED, THINKING
from tui.fullscreen.widgets.controls import link
from tui.fullscreen.widgets.move_list import MoveList
from tui.fullscreen.widgets.panels import Contestant, Scoreboard, Today
from tui.fullscreen.widgets.picture import Label, Picture
from tui.game.actions import PLAY, KeyStyle
from tui.game.aim import refusal_of
from tui.game.options import DIGITS
from tui.game.session import Session
from tui.game.thinking import Hint, find_hint, find_reply
from tui.game.training import Progress, Training, training_so_far
from tui.online import wording as online
from tui.wording import narration, progress
from tui.wording.questions import TAKE_HELP

REPLY_PAUSE = 0.3
"""The least time before the computer replies, in seconds, so that it looks like a separate move."""
SECONDS_FOR_TODAY, LONG_GAMES_FOR_TODAY = 0.2, 2
MENU_TIP = "Try Ultimate, five in a row, or a friend: m opens the menu."
NAME_TIP = "Sharing this computer? Press w to give your name."
FACES = {"drawn": PLEASED, "won": STARTLED, "lost": PLEASED}


class PlayScreen(AimingPage, actions=PLAY):
    class GameEnded(Message):
        pass

    def __init__(self, session: Session) -> None:
        panels = self._scoreboard, self._today, self._moves = Scoreboard(), Today(), MoveList()
        super().__init__("Cat's Game", session, AimingBoard(), *panels)
        self._seen: Match | None = None
        self._hint: Hint | None = None
        self._puzzles: Progress | None = None

    def on_mount(self) -> None:
        self.follow_session()

    def follow_session(self, remark: str = "") -> None:
        """Catch up with the session. If the game has changed, stop the searches in the old one."""
        session, seen, match, board = self.session, self._seen, self.session.match, self.board
        board.aim.digits, board.aim.takes_steps = DIGITS[session.options.digits], not match.result
        board.aim.takes_digits = not match.result and not session.awaits_opponent
        if match is not seen:
            self._seen, self._hint = match, None
            board.aim.follow_match(seen or match.rewound(0), match)
            self.workers.cancel_node(self)
            if session.opponent and session.awaits_opponent:
                self._reply(session.opponent, match)
            elif match.result and seen and not seen.result:
                self.post_message(self.GameEnded())
                if _calls_for_confetti(session):
                    self.run_worker(board.celebrate(self.pace))
            self.post_message(self.SessionUsed())
        if self._is_before_a_move:
            self.call_after_refresh(self._look_at_today)
        while session.complaints:
            complaint = sentence(session.complaints.pop(0))
            self.notify(complaint, severity="warning", timeout=20, markup=False)
        self.remark = remark or (
            self.remark if match is seen else _greeting(session, self.key_style)
        )

    @property
    def _is_before_a_move(self) -> bool:
        session = self.session
        return (session.match.opening is None or session.resumed) and not session.friend

    @work(group="today", exclusive=True)
    async def _look_at_today(self) -> None:
        """Fill the Today panel, and again if judging the latest games adds to what is known."""
        training = await asyncio.to_thread(training_so_far, self.session)
        await self._show_today(training)
        for search in training.judging(SECONDS_FOR_TODAY, LONG_GAMES_FOR_TODAY):
            if await self.search(search):
                await self._show_today(training)

    async def _show_today(self, training: Training) -> None:
        self._puzzles = await asyncio.to_thread(training.progress, self.session.match.board)
        self._today.rows = progress.today(self.session, self._puzzles)
        self._draw_aim()

    def lesson(self) -> Lesson | None:
        return self._puzzles and progress.first_lesson(self.session, self._puzzles)

    def on_screen_suspend(self) -> None:
        """Stop judging games for the Today panel, which would slow down the page that hides it."""
        if isinstance(self.app.screen, Page):  # Behind a dialog, the panel is still seen.
            self.workers.cancel_group(self, "today")

    @work(group="reply")
    async def _reply(self, opponent: Player, match: Match) -> None:
        search = self.search(partial(find_reply, opponent, match))
        reply, _ = await asyncio.gather(search, self.pause(REPLY_PAUSE))
        self.session.accept(reply)
        self.follow_session()

    @work(group="hint", exclusive=True)
    async def _find_hint(self, match: Match) -> None:
        hint = await self.search(partial(find_hint, match))
        if match is self.session.match:  # Another screen may have ended the game meanwhile.
            self._hint = hint
            self.board.aim.follow(match.position, hint.cell)
            self.remark = narration.hint(match.board, *hint)

    async def until_ready_for(self, event: events.Event) -> None:
        """Wait for the hint or the computer's reply, if this event depends on it.

        A hint moves the cursor, so aiming waits for it. All other input waits for a quick reply.
        Enter after a cell's name waits for any built-in opponent, so that the cell is played.
        """
        board, opponent, aim = self.session.match.board, self.session.opponent, self.board.aim
        key = key_for_aim(event.key, event.character) if isinstance(event, events.Key) else ""
        ends_a_name = key == "enter" and bool(aim.typed) and not (aim.typed or "").isalpha()
        is_aiming = aim.takes(key) and not (key == "enter" and aim.typed)
        is_on_board = isinstance(event, events.MouseEvent) and self.board.region.contains(
            *event.offset
        )
        if is_aiming or kind_of(board).is_solved:
            await self.finish("hint")
        is_quick = opponent and opponent.is_quick_on(board) and not (is_aiming or is_on_board)
        if is_quick or (ends_a_name and isinstance(opponent, Computer)):
            await self.finish("reply")

    def draw(self) -> None:
        super().draw()
        match = self.session.match
        sides, score, overall, sitting = self.session.contest
        face = THINKING if match.computer_to_move else CALM
        self.title_bar.face = FACES.get(narration.outcome(match), face)
        assisted = "with help" if match.assisted else ""
        facts = narration.seating(match), match.board.title, assisted
        friend = self.session.friend
        self.title_bar.facts = (online.presence(friend), *facts) if friend else facts

        to_move = None if match.result else match.position.turn
        first, second = (Contestant(narration.who(match, s), s, s == to_move) for s in sides)
        self._scoreboard.pair, self._scoreboard.score = (first, second), score
        self._scoreboard.sitting = sitting
        self._scoreboard.overall = progress.in_all(overall, match.person is not None)

        self.rules, is_classic = match.board.how_to_win, kind_of(match.board).is_familiar
        name_tip = "" if self.session.preferences.has_names else f"\n{NAME_TIP}"
        self._today.tip = MENU_TIP + name_tip if is_classic else self.rules
        self._today.display, self._moves.display = (
            self._is_before_a_move,
            not self._is_before_a_move,
        )
        self._moves.lesson = (friend and online.advice(friend)) or (
            "" if is_classic else self.rules
        )
        self._moves.match = match
        self._draw_aim()

    @on(AimingBoard.Aimed)
    def _draw_aim(self) -> None:
        """Draw only the board and the status line, to keep up with a key that is held down."""
        self.board.picture = self._picture()
        is_roomy = self.has_class("-tall", "-wide")
        status = play_status(self.session, self.board.aim, self.news, self.key_style, is_roomy)
        if self.lesson() and not self.news:
            words = progress.lesson_offer(self.session.match.board, self.key_style)
            offer = link(Content.styled(words, "bold $accent"), "app.lesson")
            status = joined("\n", offer, status.split()[-1] if is_roomy else "")
        self.say(status)

    def _picture(self) -> Picture:
        match, aim = self.session.match, self.board.aim
        if match.result:
            return Picture(match.position, match.last_move)
        labels, in_play = self.board.digit_labels(), aim.keys_of_keypads()
        lit = 0
        if hint := self._hint:
            lit = hint.reason.cells if hint.reason else 0
            digit = aim.keys_of_cells().get(hint.cell, "")
            labels[hint.cell] = Label(f"★ {digit}".strip(), "★", "cursor")
        if (
            match.position.claims and self.session.awaits_opponent
        ):  # The digits are not the person's.
            labels, in_play = {}, dict.fromkeys(in_play, "")
        return Picture(match.position, match.last_move, aim.cell, labels, in_play, lit=lit)

    @on(AimingBoard.Chosen)
    async def _play(self, chosen: AimingBoard.Chosen) -> None:
        session, match, move = self.session, self.session.match, chosen.move
        if session.failure and session.opponent and move.is_at_cursor:
            session.failure = ""
            self._reply(session.opponent, match)
        elif not match.result and not session.awaits_opponent:
            self.workers.cancel_group(self, "today")  # Its thread would slow down the move.
            await self.finish("today")
            self.board.aim.point_at(move.cell)
            self.attempt(partial(session.play, move.cell))
            return
        elif move.is_named:
            cause = "the game is over" if match.result else "it is not your turn"
            self.remark = sentence(refusal_of(match.board, move.cell, cause))
        self.draw()  # The status line says why nothing was played.

    def action_remark(self, words: str = "") -> None:
        self.follow_session(words)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (action in ("undo", "hint") and self.session.match.result)

    def action_new_game(self) -> None:
        self.attempt(self.session.play_again)

    def action_next_opponent(self) -> None:
        self.attempt(self.session.play_next_opponent)

    def action_undo(self) -> None:
        undo = partial(self.attempt, self.session.undo, "Move taken back.")
        self._take_help(undo, is_possible=self.session.is_under_way)

    def action_hint(self) -> None:
        def hint() -> None:
            if self.attempt(self.session.ask_for_hint, "Looking for a hint…"):
                self._find_hint(self.session.match)

        self._take_help(hint, is_possible=not self.session.awaits_opponent)

    def _take_help(self, then: Callable[[], object], is_possible: bool) -> None:
        if is_possible and self.session.help_costs_the_rating:
            ask_first(self.app, TAKE_HELP, then)
        else:
            then()


def _greeting(session: Session, keys: KeyStyle) -> str:
    if session.resumed:
        return "Welcome back."
    if not (left := session.left_game):
        return ""
    if left.forfeited and not left.assisted:
        return f"That game counts as lost, unless you finish it: press {keys.key('g')}."
    return f"Your unfinished game is kept: press {keys.key('g')} to find it."


def _calls_for_confetti(session: Session) -> bool:
    """Return whether a person has won, or has climbed a rung with a draw."""
    winner = session.match.winner
    return bool(winner and session.own_side in (winner, None)) or session.reward.has_gone_up
