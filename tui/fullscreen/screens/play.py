"""The board, the score, the moves, and the lines that say what has happened and what to press."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual import events, on, work
from textual.content import Content

from engine.games import kind_of
from engine.opponents.player import Player
from engine.opponents.roster import Computer
from engine.rules.match import Match
from engine.wording import sentence
from storage.rows import Game
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.play_status import joined, play_status
from tui.fullscreen.widgets.aiming_board import AimingBoard, key_for_aim
from tui.fullscreen.widgets.bars import CALM, PLEASED, STARTLED, THINKING
from tui.fullscreen.widgets.controls import link
from tui.fullscreen.widgets.move_list import MoveList
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.scoreboard import Contestant, Scoreboard
from tui.game.actions import ON_PLAY
from tui.game.aim import refusal_of
from tui.game.session import Session
from tui.game.switching import play_next_opponent
from tui.game.thinking import Hint, find_hint, find_reply
from tui.online import wording as online
from tui.wording import narration, progress, questions
from tui.wording.prompts import PRESSED

if TYPE_CHECKING:
    from engine.puzzles.lessons import Lesson
    from tui.menus.menu import Item

REPLY_PAUSE = 0.3
"""The least time before the computer replies, in seconds, so that it looks like a separate move."""
FACES = {"drawn": PLEASED, "won": STARTLED, "lost": PLEASED}
NOT_NOW = {
    "r": "The review opens when the game ends.",
    "u": "A finished game cannot be undone.",
    "t": "The game is over. Press r to see the best moves.",
}


class PlayScreen(AimingPage, actions=ON_PLAY):
    """The page on which games are played. It imports other screens late, to start sooner."""

    def __init__(self, session: Session) -> None:
        panels = self._scoreboard, self._moves = Scoreboard(), MoveList()
        super().__init__("Play", session, AimingBoard(), *panels)
        self._seen: Match | None = None
        self._hint: Hint | None = None
        self._offered: Lesson | None = None
        self._resigning: questions.Question | None = None

    def on_mount(self) -> None:
        self.follow_session()

    def follow_session(self, remark: str = "") -> None:
        """Catch up with the session. If the game has changed, stop the searches in the old one."""
        session, seen, match, aim = self.session, self._seen, self.session.match, self.board.aim
        aim.takes_steps = not match.result
        aim.takes_digits = not match.result and not session.awaits_opponent
        if match is not seen:
            self._seen, self._hint = match, None
            aim.follow_match(seen, match)
            self.workers.cancel_node(self)
            if session.opponent and session.awaits_opponent:
                self._reply(session.opponent, match)
            elif match.result and seen and not seen.result:
                self._end_the_game()
            self.post_message(self.SessionUsed())
        self._offered = _first_lesson(session) if progress.is_a_newcomer(session) else None
        while session.complaints:
            complaint = sentence(session.complaints.pop(0))
            self.notify(complaint, severity="warning", timeout=20, markup=False)
        self.remark = remark or (self.remark if match is seen else _greeting(session))

    def _end_the_game(self) -> None:
        self.note_a_result()
        if self._resigning and self._resigning is getattr(self.app.screen, "question", None):
            self.app.pop_screen()  # The friend has just ended the game.
        if _calls_for_confetti(self.session):
            self.run_worker(self.board.celebrate(self.pace))

    def lesson(self) -> "Lesson | None":
        return self._offered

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
        await super().until_ready_for(event)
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

    def facts(self) -> tuple[str, ...]:
        friend = self.session.friend
        return (online.presence(friend) if friend else "", *super().facts())

    def draw(self) -> None:
        super().draw()
        session, match, scoreboard = self.session, self.session.match, self._scoreboard
        sides, score, overall, sitting = session.contest
        face = THINKING if match.computer_to_move else CALM
        self.bar.face = FACES.get(narration.outcome(match), face)
        self.rules = match.board.how_to_win

        to_move = None if match.result else match.position.turn
        first, second = (Contestant(narration.who(match, s), s, s == to_move) for s in sides)
        scoreboard.pair, scoreboard.score, scoreboard.sitting = (first, second), score, sitting
        scoreboard.overall = progress.in_all(overall, match.person is not None)
        scoreboard.game = match.board.title + (", with help" if match.assisted else "")
        self._moves.advice = online.advice(session.friend) if session.friend else ""
        self._moves.match = match
        self._draw_aim()

    @on(AimingBoard.Aimed)
    def _draw_aim(self) -> None:
        """Draw only the board and the status line, to keep up with a key that is held down."""
        self.board.picture = self._picture()
        is_roomy = self.has_class("-tall", "-wide")
        status = play_status(self.session, self.board.aim, self.news, is_roomy)
        if self._offered and not self.news:
            words = progress.lesson_offer(self.session.match.board, PRESSED)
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
        if match.position.claims and self.session.awaits_opponent:
            labels, in_play = {}, dict.fromkeys(in_play, "")
        return Picture(match.position, match.last_move, aim.cell, labels, in_play, lit=lit)

    @on(AimingBoard.Chosen)
    def _play(self, chosen: AimingBoard.Chosen) -> None:
        session, match, move = self.session, self.session.match, chosen.move
        if session.failure and session.opponent and move.is_at_cursor:
            session.failure = ""
            self._reply(session.opponent, match)
        elif not match.result and not session.awaits_opponent:
            self.board.aim.point_at(move.cell)
            self.attempt(partial(session.play, move.cell))
            return
        elif move.is_named:
            cause = "the game is over" if match.result else "it is not your turn"
            self.remark = sentence(refusal_of(match.board, move.cell, cause))
        self.draw()  # The status line says why nothing was played.

    def action_remark(self, words: str = "") -> None:
        self.follow_session(words)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_over = bool(self.session.match.result)
        return {
            "play_again": is_over,
            "review": is_over,
            "undo": not is_over,
            "hint": not is_over,
            "next_opponent": not self.session.is_under_way,
        }.get(action, True)

    def on_key(self, event: events.Key) -> None:
        """Say why a key of this page does nothing just now."""
        if (key := event.key.lower()) in NOT_NOW and key not in self.active_bindings:
            self.remark = NOT_NOW[key]

    def action_play_again(self) -> None:
        if not self.is_typed_ahead:
            self.attempt(self.session.play_again)

    def action_next_opponent(self) -> None:
        self.attempt(partial(play_next_opponent, self.session))

    def action_new_game(self) -> None:
        from tui.fullscreen.screens.new_game import NewGameScreen

        self.app.push_screen(NewGameScreen(self.session))

    def action_menu(self) -> None:
        from tui.fullscreen.screens.menu import MenuScreen
        from tui.menus.main import main_menu

        async def run(item: "Item | None") -> None:
            if item and item.action:
                await self.run_action(item.action)

        self.app.push_screen(MenuScreen(main_menu(self.session)), run)

    def action_resign(self) -> None:
        self._resigning = questions.resign(self.session.match, self.session.own_side)
        self.ask_first(self._resigning, partial(self.attempt, self.session.resign))

    def action_review(self) -> None:
        if game := self.session.game:
            self.open_review(game)

    def open_review(self, game: Game, note: str = "") -> None:
        from tui.fullscreen.screens.review import review_screen

        self.app.push_screen(review_screen(self.session, game, note))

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
            self.ask_first(questions.TAKE_HELP, then)
        else:
            then()


def _first_lesson(session: Session) -> "Lesson | None":
    from tui.game.progress import Logbook

    progress = Logbook(session.store, session.options.player).attempts_so_far()
    return progress.first_lesson(session.match.board)


def _greeting(session: Session) -> str:
    if session.resumed:
        return "Welcome back."
    if not (left := session.left_game):
        return ""
    if left.forfeited and not left.assisted:
        return "That game counts as lost, unless you finish it from Games."
    return "Your last game is kept under Games."


def _calls_for_confetti(session: Session) -> bool:
    """Return whether a person has won, or has climbed a rung with a draw."""
    winner = session.match.winner
    return bool(winner and session.own_side in (winner, None)) or session.reward.has_gone_up
