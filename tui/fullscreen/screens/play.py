"""The board, the score and the moves. The other screens are imported when opened, to start fast."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker

from engine.errors import GameError
from engine.opponents.roster import THINKING_SECONDS
from engine.rules.board import STANDARD
from engine.rules.game import Rules
from engine.rules.match import Match
from tui.fullscreen.screens.aiming import AimingPage, aiming_keys
from tui.fullscreen.screens.keys import HELP, QUIT, key
from tui.fullscreen.screens.play_status import play_status
from tui.fullscreen.widgets import title_bar
from tui.fullscreen.widgets.board import BoardView
from tui.fullscreen.widgets.move_list import MoveList
from tui.fullscreen.widgets.picture import Label, Picture
from tui.fullscreen.widgets.scoreboard import Contestant, Scoreboard
from tui.model.aim import Aim
from tui.model.options import Options
from tui.model.session import Session
from tui.model.thinking import Hint, find_hint, find_reply
from tui.text import narration, progress

REPLY_PAUSE = 0.3
"""Seconds that a reply waits at least, so that the eye takes it for a move of its own."""
NAME_TIP = "Sharing this computer? Press w to play under your own name."
FACES = {"cat": title_bar.PLEASED, "won": title_bar.STARTLED, "lost": title_bar.PLEASED}


class PlayScreen(AimingPage):
    KEYS = [
        *aiming_keys("Play"),
        key("n", "new_game", "New", explained="Start a new game"),
        key("u", "undo", "Undo", explained="Undo your last move (assisted)"),
        key("t", "hint", "Hint", explained="Get a hint (assisted)"),
        key("p", "puzzles", "Puzzles", explained="Puzzles; after a loss, the better move"),
        key("o", "options", "Options", explained="Opponent, side, board and theme"),
        key("g", "history", "Games", explained="Past games"),
        key("s", "statistics", "Stats", explained="Statistics, and reset"),
        key("v", "ladder", "Levels", explained="The ladder of opponents"),
        key("c", "challenge", explained="Play the ladder's next opponent"),
        key("r", "review", "Review", explained="Review the game that just ended"),
        key("w", "players", "Players", explained="Who is playing: add, choose, rename"),
        key("e", "explore", "Tree", explained="The 3×3 tree (mid-game: a hint)"),
        key("r", "remark('The review opens when the game ends.')"),
        key("u", "remark('A finished game cannot be undone.')"),
    ]
    BINDINGS = [*KEYS]
    ESSENTIAL_KEYS = [HELP, QUIT]

    def __init__(self) -> None:
        super().__init__("Cat's Game")
        self._seen: Match | None = None
        self._hint: Hint | None = None
        self._hint_search: Worker[None] | None = None
        self._remark = ""
        """Stands in for the last move on the status line, until the game changes."""

    def content(self) -> ComposeResult:
        with Horizontal(classes="stage"):
            yield BoardView(clickable=True)
            with Vertical(classes="sidebar"):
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
            self.aim = self.aim.after(seen, match) if seen else Aim(match.position)
            self.workers.cancel_node(self)
            if match.computer_to_move:
                self.begin(partial(self._reply, match))
            elif seen and not seen.result and _calls_for_confetti(session):
                self.begin(partial(self.query_one(BoardView).celebrate, self.app.pace))
            self.app.catch_up_soon()
        while session.complaints:
            complaint = narration.sentence(session.complaints.pop(0))
            self.notify(complaint, severity="warning", timeout=20, markup=False)
        self._remark = remark or self._remark
        self.redraw()

    async def _reply(self, match: Match) -> None:
        assert self.session.opponent
        reply, _ = await asyncio.gather(
            self.search(partial(find_reply, self.session.opponent, match)),
            asyncio.sleep(REPLY_PAUSE * self.app.pace),
        )
        self.session.accept(reply)
        self.follow_game()

    async def _find_hint(self, match: Match) -> None:
        hint = await self.search(partial(find_hint, match), THINKING_SECONDS)
        if match is self.session.match:  # Another screen may have ended the game meanwhile.
            self._hint, self.aim = hint, Aim(match.position, hint.cell)
            self.follow_game(narration.hint(match.board, *hint))

    async def until_aim_is_settled(self) -> None:
        """A hint moves the cursor, so a key that needs the cursor waits for it."""
        await self.until_done(self._hint_search)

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
        self.query_one(BoardView).show(self._picture())
        self._draw_score()
        moves = self.query_one(MoveList)
        is_new_here = match.opening is None and len(self.session.names) == 1
        moves.lesson = match.board.lesson or (NAME_TIP if is_new_here else "")
        moves.show(match, len(match.moves))
        self.say(self._status())

    def _draw_score(self) -> None:
        match, (sides, score, overall) = self.session.match, self.session.contest
        to_move = None if match.result else match.position.turn
        pair = [Contestant(narration.who(match, side), side, side == to_move) for side in sides]
        totals = f"In all: {progress.in_all(overall, match.person is None)}"
        self.query_one(Scoreboard).show(f"Wins on {match.board.title}", pair, score, totals)

    def _picture(self) -> Picture:
        match = self.session.match
        if match.result:
            return Picture(match.position, match.last_move)
        labels, digits = self.digit_labels(), self.digits
        if hint := self._hint:
            labels[hint.cell] = Label(
                f"★ {self.aim.keys_of_cells(digits).get(hint.cell, '')}".strip(), "★", "cursor"
            )
        in_play = self.aim.keys_of_keypads(digits)
        if match.board.regions and match.computer_to_move:  # The digits are not the person's.
            labels, in_play = {}, dict.fromkeys(in_play, "")
        return Picture(match.position, match.last_move, self.aim.cell, labels, in_play)

    def _status(self) -> Content:
        is_roomy = self.has_class("-tall", "-wide")
        return play_status(self.session, self.aim, self._remark, is_roomy)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_over = self.session.match.result is not None
        allowed = {"review": is_over, "undo": not is_over, "hint": not is_over}.get(action, True)
        return super().check_action(action, parameters) and (allowed or None)

    def remark(self, words: str) -> None:
        self.follow_game(words)

    def action_remark(self, words: str) -> None:
        self.remark(words)

    async def action_digit(self, digit: str) -> None:
        if not self.session.match.result and not self.session.match.computer_to_move:
            await super().action_digit(digit)

    def draw_aim(self) -> None:
        """Only what the cursor changes, since this must keep up with a key that is held down."""
        if self.is_drawable:
            self.query_one(BoardView).show(self._picture())
            if self.session.match.board.regions:
                self.say(self._status())

    async def action_at_cursor(self) -> None:
        if self.session.failure:
            self.session.ask_again()
            self.begin(partial(self._reply, self.session.match))
            self.redraw()
        else:
            await super().action_at_cursor()

    async def action_cell(self, cell: int) -> None:
        match = self.session.match
        if cell not in match.position.legal_moves:
            # The game stays as it is, so its hint will still come.
            await self.until_aim_is_settled()
        if not match.result and not match.computer_to_move:  # The status line says so already.
            self.aim.point_at(cell)
            self._attempt(partial(self.session.play, cell))

    def action_new_game(self) -> None:
        self._go_on_to(self.session.new_game)

    def action_challenge(self) -> None:
        if suggestion := self.session.suggestion:
            self._challenge((suggestion.opponent, self.session.match.board))
        else:
            self.follow_game("You have climbed the whole ladder of this board.")

    def _challenge(self, choice: tuple[str, Rules]) -> None:
        self._go_on_to(partial(self.session.challenge, *choice))

    def _go_on_to(self, change: Callable[[], object], remark: str = "") -> None:
        """A change that may start another game. If one is left unfinished, say where it went."""
        before = self.session.match
        change()
        is_left = (
            self.session.match is not before and before.opening is not None and not before.result
        )
        self.follow_game("The unfinished game waits in Games (g)." if is_left else remark)

    def action_undo(self) -> None:
        self._attempt(self.session.undo, "Move taken back.")

    def action_hint(self) -> None:
        if self._attempt(self.session.ask_for_hint, "Looking for a hint…"):
            self._hint_search = self.begin(partial(self._find_hint, self.session.match))

    def action_options(self) -> None:
        from tui.fullscreen.screens.options import OptionsScreen

        self.open(OptionsScreen(self.session.options), self._use_options)

    def _use_options(self, options: Options) -> None:
        self._go_on_to(partial(self.session.change_options, options), "Options saved.")

    def action_ladder(self) -> None:
        from tui.fullscreen.screens.ladder import LadderScreen

        self.open(LadderScreen(self.session), self._challenge)

    def action_players(self) -> None:
        from tui.fullscreen.screens.players import PlayersScreen

        def use(changes: dict[str, str]) -> None:
            self._go_on_to(
                partial(self.session.change_options, self.session.options.updated(changes))
            )

        self.open(PlayersScreen(self.session), use)

    def action_review(self) -> None:
        from tui.fullscreen.screens.review import ReviewScreen

        if game := self.session.game:
            review, place = self.session.review(game), self.session.browse(game)
            self.open(ReviewScreen(review, place, seeks_the_loss=True))

    def action_puzzles(self) -> None:
        from tui.fullscreen.screens.puzzles import PuzzleScreen

        self.open(PuzzleScreen(self.session.training(), self.session.lost_game))

    def action_history(self) -> None:
        from tui.fullscreen.screens.history import HistoryScreen

        self.open(HistoryScreen(self.session.browse()))

    def action_statistics(self) -> None:
        from tui.fullscreen.screens.statistics import StatisticsScreen

        self.open(StatisticsScreen(self.session.statistics()))

    def action_explore(self) -> None:
        from tui.fullscreen.screens.explorer import ExplorerScreen

        match = self.session.match
        moves = match.moves if match.board == STANDARD and not match.result else ()
        if moves:
            self.session.mark_as_assisted()  # The tree shows the best move, as a hint does.
            self.follow_game("The tree counted as a hint.")
        self.open(ExplorerScreen(moves))


def _calls_for_confetti(session: Session) -> bool:
    """A person has won, or has climbed a rung with a cat."""
    winner = session.match.winner
    return bool(winner and session.match.seat(winner).is_person) or session.has_climbed
