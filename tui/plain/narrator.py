"""Saying how the game in play stands: who plays, what was played, and the score."""

from engine.games import kind_of
from engine.puzzles.lessons import Lesson
from engine.search.budget import Budget
from engine.wording import sentence
from tui.game.judging import backlog
from tui.game.session import Session
from tui.game.thinking import find_reply
from tui.game.training import logbook_in
from tui.plain.talk import describe, is_read_out, move_aloud, say
from tui.plain.today import what_waits
from tui.wording import narration, progress
from tui.wording.prompts import TYPED

SECONDS_FOR_TODAY = 0.1


class Narrator:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.offered: Lesson | None = None
        """The lesson that was just offered, which the command for lessons starts at once."""
        self._warned = False

    @property
    def prompt(self) -> str:
        match = self.session.match
        if match.result:
            return "Type n to play again."
        return narration.whose_move(match, self.session.own_side)

    def carry_on(self) -> None:
        """Let the computer move if it is to, and say how things stand."""
        session = self.session
        if session.opponent and session.match.computer_to_move:
            session.accept(find_reply(session.opponent, session.match, Budget()))
            if session.failure:
                print(f"{session.failure}.")
                return
            print(move_aloud(session.match))
        match = session.match
        if match.moves and is_read_out(match.board):
            print(describe(match.position))
        if match.result:
            print(narration.ending(match))
            self.tell_score()
            say(progress.rating_change(session))
            if session.lost_game and not match.resigned:
                print("Type r to see why, or p to find the better move.")
            say(progress.what_next(session, TYPED))
        if session.friend:
            say(self.prompt)

    def tell_what_waits(self) -> None:
        session = self.session
        board = session.match.board
        for search in backlog(session.store, session.options.player, board, SECONDS_FOR_TODAY, 0):
            search(Budget())
        say(*what_waits(session, logbook_in(session).progress(board)))

    def introduce(self) -> None:
        match = self.session.match
        if self.session.friend and not self.session.friend.has_a_game:
            return
        while self.session.complaints:
            print(sentence(self.session.complaints.pop(0)))
        if self.session.resumed:
            print("Welcome back: your game goes on.")
        if self.session.left_game and self.session.left_game.forfeited:
            print("The game that you left counts as lost.")
        rules = "" if kind_of(match.board).is_familiar else match.board.how_to_win
        say(f"The game is {match.board.title}; {narration.seating(match)}.", rules)
        say(progress.first_tip(self.session, TYPED))
        if progress.is_a_newcomer(self.session):
            self.offered = logbook_in(self.session).attempts_so_far().first_lesson(match.board)
            say(progress.lesson_offer(match.board, TYPED) if self.offered else "")
        if match.moves and not is_read_out(match.board):
            print(describe(match.position))
        self.carry_on()

    def catch_up(self) -> None:
        before = self.session.match
        self.session.catch_up()
        if self.session.match is not before:  # The database could not be read until now.
            self.introduce()

    def tell_trouble(self) -> None:
        trouble = self.session.trouble
        if bool(trouble) != self._warned:
            print(narration.not_being_saved(trouble) if trouble else "Progress is saved again.")
            self._warned = bool(trouble)

    def tell_score(self) -> None:
        self.catch_up()
        sides, score, overall, sitting = self.session.contest
        first, second = (narration.who(self.session.match, side) for side in sides)
        print(f"Score: {first} {score.won}, {second} {score.lost}, draws {score.drawn}.")
        if any(sitting) and sitting != score:
            won, drawn, lost = sitting
            print(f"In this sitting: {first} {won}, {second} {lost}, draws {drawn}.")
        if any(overall):
            in_full, _ = progress.in_all(overall, self.session.match.person is not None)
            print(f"{in_full}.")
