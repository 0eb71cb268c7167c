"""The game, line by line."""

from contextlib import suppress

from engine.errors import GameError, RuleError
from engine.opponents.ladder import next_rung
from engine.search.budget import Budget
from tui.model.actions import PLAY, list_words, typed_action
from tui.model.options import DIGITS, OPPONENTS, suits
from tui.model.session import Session
from tui.model.thinking import find_hint, find_reply
from tui.plain.puzzles import solve_puzzles
from tui.plain.talk import ask, describe, read_cell
from tui.text import narration, progress
from tui.text.review import review_lines


def play_plainly(session: Session) -> int:
    with suppress(EOFError, KeyboardInterrupt):
        PlainGame(session).run()
    print("Goodbye.")
    return 0


class PlainGame:
    """It has a method for each row of `PLAY` that has words. Quitting is like the end of input."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._warned = False

    def run(self) -> None:
        print("Cat's Game.")
        self.action_help()
        self.action_statistics()
        self._introduce()
        while True:
            try:
                self._obey(self._ask())
            except GameError as refusal:
                print(narration.sentence(refusal))

    def _ask(self) -> str:
        if self.session.trouble:
            self._catch_up()
        self._tell_trouble()
        match = self.session.match
        prompt = "Type n to play again." if match.result else narration.whose_move(match)
        return ask("Press Enter to ask it again." if self.session.failure else prompt)

    def _obey(self, words: str) -> None:
        if name := typed_action(PLAY, words):
            getattr(self, f"action_{name}")()
        elif words in OPPONENTS:
            self._play_against(words)
        elif self.session.failure and not words:
            self._carry_on()
        elif words:
            self.session.play(
                read_cell(self.session.match.position, DIGITS[self.session.options.digits], words)
            )
            print(narration.last_move(self.session.match))
            self._carry_on()

    def _carry_on(self) -> None:
        """Let the computer move if it is to, and say how things stand."""
        session = self.session
        if session.opponent and session.match.computer_to_move:
            session.accept(find_reply(session.opponent, session.match, Budget()))
            if session.failure:
                print(f"{session.failure}.")
                return
            print(narration.last_move(session.match, session.reply_was_unproven))
        match = session.match
        if match.moves:
            print(describe(match.position))
        if match.result:
            print(narration.ending(match))
            self.action_statistics()
            if session.lost_game:
                print("Type p to find the better move.")
            if advice := progress.what_next(session):
                print(advice)

    def _introduce(self) -> None:
        match = self.session.match
        while self.session.complaints:
            print(narration.sentence(self.session.complaints.pop(0)))
        if self.session.resumed:
            print("Welcome back: your game goes on.")
        size = match.board.title.replace("×", " by ")
        print(f"The board is {size}; {narration.seating(match)}.")
        if tip := progress.first_tip(self.session):
            print(tip)
        self._carry_on()

    def _catch_up(self) -> None:
        before = self.session.match
        self.session.catch_up()
        if self.session.match is not before:  # The database could not be read until now.
            self._introduce()

    def _tell_trouble(self) -> None:
        trouble = self.session.trouble
        if bool(trouble) != self._warned:
            print(narration.not_being_saved(trouble) if trouble else "Progress is saved again.")
            self._warned = bool(trouble)

    def action_statistics(self) -> None:
        self._catch_up()
        match, (sides, score, overall) = self.session.match, self.session.contest
        first, second = (narration.who(match, side) for side in sides)
        print(f"Score: {first} {score.first}, cat {score.cat}, {second} {score.second}.")
        print(f"In all: {progress.in_all(overall, match.person is None).replace('–', ' to ')}.")

    def action_ladder(self) -> None:
        ladder = self.session.ladder(self.session.match.board)
        upcoming = next_rung(ladder)
        for rung in ladder:
            state = "done" if rung.is_climbed else "next" if rung is upcoming else "not yet"
            print(f"{progress.goal(rung)}: {state}.")
        print("Type c for the next, or an opponent's name, such as level2 or auto.")

    def action_challenge(self) -> None:
        self.session.take_suggestion()
        self._introduce()

    def action_board(self) -> None:
        print(describe(self.session.match.position))

    def action_quit(self) -> None:
        raise EOFError

    def _play_against(self, opponent: str) -> None:
        board = self.session.match.board
        if not suits(opponent, board):
            raise RuleError(f"{opponent} does not play on this board")
        self.session.challenge(opponent, board)
        self._introduce()

    def action_puzzles(self) -> None:
        solve_puzzles(self.session)
        print("Back to the game.")
        self._introduce()

    def action_help(self) -> None:
        board, digits = self.session.match.board, DIGITS[self.session.options.digits]
        cells = f"a1 (upper left) to {board.coordinate(board.size - 1)}"
        if board.has_named_cells:
            cells += f", or a digit: {', '.join(digits[:3])} are the top row"
        elif board.regions:
            cells += f", or its digit in the board in play: {digits[0]} is the upper left"
            cells += ". Where you may choose, type the small board's digit first"
        print(f"{board.lesson} To play, type a cell, {cells}.".strip())
        print(f"Or type: {list_words(PLAY)}.")

    def action_hint(self) -> None:
        self.session.ask_for_hint()
        match = self.session.match
        print(narration.hint(match.board, *find_hint(match, Budget())))

    def action_undo(self) -> None:
        self.session.undo()
        print("Move taken back.")
        self._carry_on()

    def action_new_game(self) -> None:
        self.session.new_game()
        self._introduce()

    def action_review(self) -> None:
        game = self.session.game
        if not game or not game.match.result:
            raise RuleError("the review opens when the game ends")
        review = self.session.review(game)
        review.study_all()
        print("\n".join(review_lines(review)))
