"""The board, the score, the moves, and the lines that say what has happened and what to press."""

import asyncio
from functools import partial

from textual import events, on, work
from textual.content import Content
from textual.message import Message

from engine.games import kind_of
from engine.opponents.player import Player
from engine.opponents.roster import Computer
from engine.puzzles.lessons import Lesson
from engine.rules.game import other
from engine.rules.in_a_row import STANDARD
from engine.rules.match import Match
from engine.wording import sentence
from tui.fullscreen.keys import keys_of
from tui.fullscreen.screens.aiming import AimingPage
from tui.fullscreen.screens.page import Page
from tui.fullscreen.themes import OUTCOME_INKS
from tui.fullscreen.widgets.aiming_board import AimingBoard
from tui.fullscreen.widgets.bars import CALM, PLEASED, STARTLED, THINKING
from tui.fullscreen.widgets.controls import link
from tui.fullscreen.widgets.move_list import MoveList
from tui.fullscreen.widgets.panels import Contestant, Scoreboard, Today
from tui.fullscreen.widgets.picture import Label, Picture, numbered
from tui.game.actions import AIM, PLAY
from tui.game.aim import Aim
from tui.game.options import DIGITS
from tui.game.puzzles import Progress, Training
from tui.game.session import Session
from tui.game.thinking import Hint, find_hint, find_reply
from tui.online import wording as online
from tui.wording import narration, progress

AIMING_KEYS = keys_of(AIM)
REPLY_PAUSE = 0.3
"""Seconds that a reply waits at least, so that the eye takes it for a move of its own."""
STATUS_WIDTH = 78
SECONDS_FOR_TODAY = 2.0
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
        """If the game has changed, the searches in the old one stop."""
        session, seen, match, board = self.session, self._seen, self.session.match, self.board
        board.digits = DIGITS[session.options.digits]
        board.awaits_a_move = not match.result
        board.takes_digits = not match.result and not session.awaits_opponent
        if match is not seen:
            self._seen, self._hint = match, None
            board.aim = board.aim.after(seen, match) if seen else Aim(match.position)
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
        self.remark = remark or (self.remark if match is seen else _greeting(session))

    @property
    def _is_before_a_move(self) -> bool:
        session = self.session
        return (session.match.opening is None or session.resumed) and not session.friend

    @work(group="today", exclusive=True)
    async def _look_at_today(self) -> None:
        """First at what is known, and then at the latest games, whose mistakes may not be."""
        training = await asyncio.to_thread(
            Training, self.session.store, self.session.options.player
        )
        await self._show_today(training)
        if await self.search(training.judge_latest_games, SECONDS_FOR_TODAY):
            await self._show_today(training)

    async def _show_today(self, training: Training) -> None:
        self._puzzles = await asyncio.to_thread(training.progress)
        self._today.rows = progress.today(self.session, self._puzzles)
        self._draw_aim()

    def lesson(self) -> Lesson | None:
        return self._puzzles and progress.first_lesson(self.session, self._puzzles)

    def on_screen_suspend(self) -> None:
        """Judging games for a hidden panel would slow down the page that covers it."""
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
            self._hint, self.board.aim = hint, Aim(match.position, hint.cell)
            self.remark = narration.hint(match.board, *hint)

    async def until_ready_for(self, event: events.Event) -> None:
        """A hint moves the cursor, so aiming waits for it. All else waits for a quick reply.

        The row of a typed cell waits for any built-in opponent, so that the cell is played.
        """
        board, opponent, spelling = (
            self.session.match.board,
            self.session.opponent,
            self.board.spelling,
        )
        key, sign = (event.key, event.character) if isinstance(event, events.Key) else ("", None)
        is_a_row = spelling and (key.isdigit() or (key == "enter" and spelling.text[1:]))
        is_aiming_key = key in AIMING_KEYS or self.board.check_consume_key(key, sign)
        if key == "enter" and self.board.shown_spelling:  # It stands for a command.
            is_aiming_key = False
        is_on_board = isinstance(event, events.MouseEvent) and self.board.region.contains_point(
            event.offset
        )
        if is_aiming_key or kind_of(board).is_solved:
            await self.finish("hint")
        is_quick = opponent and opponent.is_quick_on(board) and not (is_aiming_key or is_on_board)
        if is_quick or (is_a_row and isinstance(opponent, Computer)):
            await self.finish("reply")

    def draw(self) -> None:
        super().draw()
        match = self.session.match
        sides, score, overall = self.session.contest
        face = THINKING if match.computer_to_move else CALM
        self.title_bar.face = FACES.get(narration.outcome(match), face)
        assisted = "with help" if match.assisted else ""
        facts = narration.seating(match), match.board.title, assisted
        friend = self.session.friend
        self.title_bar.facts = (online.presence(friend), *facts) if friend else facts

        to_move = None if match.result else match.position.turn
        first, second = (Contestant(narration.who(match, s), s, s == to_move) for s in sides)
        self._scoreboard.pair, self._scoreboard.score = (first, second), score
        self._scoreboard.overall = progress.in_all(overall)

        self.rules, is_classic = match.board.how_to_win, match.board == STANDARD
        name_tip = "" if self.session.preferences.has_names else f"\n\n{NAME_TIP}"
        self._today.tip = MENU_TIP + name_tip if is_classic else self.rules
        self._today.display, self._moves.display = (
            self._is_before_a_move,
            not self._is_before_a_move,
        )
        self._moves.lesson = (friend and online.advice(friend)) or (
            "" if is_classic else self.rules
        )
        self._moves.match, self._moves.current = match, len(match.moves)
        self._draw_aim()

    @on(AimingBoard.Aimed)
    def _draw_aim(self) -> None:
        """Only what the cursor changes, since this must keep up with a key that is held down."""
        self.board.picture = self._picture()
        is_roomy = self.has_class("-tall", "-wide")
        status = play_status(self.session, self.board.aim, self.remark, is_roomy)
        if self.lesson() and not self.remark:
            offer = link(Content.styled(progress.NEW_TO_ULTIMATE, "bold $accent"), "app.lesson")
            status = _joined("\n", offer, status.split()[-1] if is_roomy else "")
        self.say(status)

    def _picture(self) -> Picture:
        match, aim, digits = self.session.match, self.board.aim, self.board.digits
        if match.result:
            return Picture(match.position, match.last_move)
        labels, in_play = self.board.digit_labels(), aim.keys_of_keypads(digits)
        lit = 0
        if hint := self._hint:
            lit, line = hint.reason.cells, numbered(hint.reason.line, other(match.position.turn))
            labels = line or labels  # Two kinds of numbers would be taken for each other.
            digit = aim.keys_of_cells(digits).get(hint.cell, "")
            labels[hint.cell] = Label(f"★ {digit}".strip(), "★", "cursor")
        if match.board.regions and self.session.awaits_opponent:  # The digits are not the person's.
            labels, in_play = {}, dict.fromkeys(in_play, "")
        return Picture(match.position, match.last_move, aim.cell, labels, in_play, lit=lit)

    @on(AimingBoard.Chosen)
    async def _play(self, chosen: AimingBoard.Chosen) -> None:
        session, match = self.session, self.session.match
        if session.failure and session.opponent and chosen.by_enter:
            session.failure = ""
            self._reply(session.opponent, match)
        elif not match.result and not session.awaits_opponent:
            self.workers.cancel_group(self, "today")  # Its thread would slow down the move.
            await self.finish("today")
            self.board.aim.point_at(chosen.cell)
            self.attempt(partial(session.play, chosen.cell))
            return
        self.draw()  # The status line says why nothing was played.

    def action_remark(self, words: str = "") -> None:
        self.follow_session(words)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return None if action in ("undo", "hint") and self.session.match.result else True

    def action_new_game(self) -> None:
        self.attempt(self.session.play_again)

    def action_next_opponent(self) -> None:
        self.attempt(self.session.play_next_opponent)

    def action_undo(self) -> None:
        self.attempt(self.session.undo, "Move taken back.")

    def action_hint(self) -> None:
        if self.attempt(self.session.ask_for_hint, "Looking for a hint…"):
            self._find_hint(self.session.match)


def _greeting(session: Session) -> str:
    if session.resumed:
        return "Welcome back."
    if session.left_game and session.left_game.forfeited and not session.left_game.assisted:
        return "That game counts as lost, unless you finish it: press g."
    return "Your unfinished game is kept: press g to find it." if session.left_game else ""


def _calls_for_confetti(session: Session) -> bool:
    """A person has won, or has climbed a rung with a draw."""
    winner = session.match.winner
    return bool(winner and session.own_side in (winner, None)) or session.reward.has_gone_up


def play_status(session: Session, aim: Aim, remark: str, is_roomy: bool) -> Content:
    """A `remark` stands in for the last move."""
    match = session.match
    if trouble := session.friend and online.trouble(session.friend):
        news, line = trouble
        news = remark or f"{narration.ending(match) if match.result else ''} {news}".strip()
        return _joined("\n", news, Content.styled(line, "bold $accent"))
    if match.result:
        return _after_the_game(session, remark, is_roomy)
    if session.failure:
        # The error comes last, since it may be too long for the screen.
        return Content.assemble(("Enter asks again. ", "bold"), (f"{session.failure}.", "$loss"))
    news = remark or narration.last_move(match)
    prompt = Content.styled(narration.whose_move(match, session.own_side), "bold")
    advice = "" if session.awaits_opponent else narration.how_to_move(match, aim)
    tip = progress.first_tip(session, briefly=not is_roomy or bool(match.board.regions))

    if match.board.regions and not is_roomy:  # The board needs all but two lines.
        is_new = match.opening is None and not session.awaits_opponent
        return Content(remark) or (
            Content("Your move. Press ? for the rules.") if is_new else prompt
        )
    if match.board.regions:
        headline = Content(remark) if remark else _joined(" ", news, prompt)
        if tip and headline.cell_length + len(tip) < STATUS_WIDTH:
            headline = _joined(" ", headline, Content.styled(tip, "$muted"))
        is_one_line = headline.cell_length <= STATUS_WIDTH  # A third would shrink the board.
        return _joined("\n", headline, Content.styled(advice * is_one_line, "$muted"))
    headline = _joined(
        " ", news, prompt, "" if news or not is_roomy else Content.styled(advice, "$muted")
    )
    return _joined("\n", headline, Content.styled(tip, "$muted"))


def _after_the_game(session: Session, remark: str, is_roomy: bool) -> Content:
    """How it ended and what that did to the rating, and then what to do next."""
    outcome = narration.outcome(session.match)
    ending = Content.styled(narration.ending(session.match), f"bold {OUTCOME_INKS[outcome]}")
    words = "for a rematch" if session.friend else "to play again"
    again = link(Content(f"Press n {words}"), "screen.new_game")
    review = link(Content(f"r to {'see why' if session.lost_game else 'review'}"), "app.review")
    keys = Content.assemble(again, ", or ", review, ".")
    if rematch := session.friend and online.rematch(session.friend):
        keys = link(Content.styled(rematch, "bold $accent"), "screen.new_game")
    elif offer := progress.what_next(session):
        why = Content.assemble("Press ", review, ".") if session.lost_game and is_roomy else ""
        keys = _joined(
            " ", why, link(Content.styled(offer, "bold $accent"), "screen.next_opponent")
        )
    elif session.lost_game and is_roomy and not session.match.resigned:
        puzzle = link(Content("p to find the better move"), "app.puzzles")
        keys = Content.assemble(again, ", ", review, ", or ", puzzle, ".")
    headline = _joined(" ", ending, progress.rating_change(session))
    return _joined("\n" if is_roomy else " ", headline if is_roomy else ending, remark or keys)


def _joined(between: str, *parts: Content | str) -> Content:
    return Content(between).join(part for part in parts if part)
