"""What each typed line does in a game."""

import sys

from engine.errors import RuleError
from engine.search.budget import Budget
from tui.game.judging import judge_the_latest_quick_games
from tui.game.options import DIGITS
from tui.game.reports import report_on
from tui.game.reviewing import Review, judgement_in
from tui.game.session import Session
from tui.game.switching import LeavesGameError, play_next_opponent
from tui.game.tasks import Task, todays_task, wants_classic
from tui.game.thinking import find_hint
from tui.game.training import Training, logbook_in, training_for, training_in
from tui.menus.games import online_menu
from tui.menus.learning import lesson_menu
from tui.menus.menu import Menu
from tui.menus.opponents import Opponents, new_game_menu
from tui.menus.players import players_menu
from tui.menus.settings import settings_menu
from tui.plain.hearing import Hearing
from tui.plain.narrator import Narrator
from tui.plain.practice import solve_puzzles
from tui.plain.talk import agrees_to, choose_from, describe, move_aloud, say, typed_cell
from tui.plain.words import IN_A_GAME, command_for, list_words, main_menu
from tui.wording import narration, questions
from tui.wording.puzzles import after_a_game
from tui.wording.review import review_lines, story
from tui.wording.statistics import WHAT_WILL_APPEAR, report_lines


class Commands:
    """There is a method for each command of `IN_A_GAME`. Quitting raises EOFError."""

    def __init__(self, session: Session, narrator: Narrator, hearing: Hearing) -> None:
        self.session, self._narrator, self._hearing = session, narrator, hearing
        self._reviewed = ""
        """The id of the game whose story was told last."""

    def obey(self, words: str) -> None:
        try:
            self._run(words)
        except LeavesGameError as error:
            if agrees_to(questions.leave(self.session)):
                error.go_on()
                self._narrator.introduce()

    def _run(self, words: str) -> None:
        name = command_for(IN_A_GAME, words)
        if name != "lessons":
            self._narrator.offered = None
        if name:
            getattr(self, f"action_{name}")()
        elif self.session.failure and not words:
            self._narrator.carry_on()
        elif words:
            digits = DIGITS[self.session.options.digits]
            self.session.play(typed_cell(self.session.match.position, digits, words))
            print(move_aloud(self.session.match))
            self._narrator.carry_on()

    def action_statistics(self) -> None:
        self._narrator.tell_score()
        session, board = self.session, self.session.match.board
        player = session.options.player
        judge_the_latest_quick_games(session.store, player)
        report = report_on(session.store, session.keeper.totals.of(player), player, board)
        lines = report_lines(report, logbook_in(session).progress(board))
        say(*lines if report.totals else [WHAT_WILL_APPEAR])
        print("The command catsgame stats has every game, and catsgame reset starts them again.")

    def action_menu(self) -> None:
        if item := choose_from(main_menu(self.session)):
            self._run(item.keys)

    def action_games(self) -> None:
        self._open(new_game_menu(self.session))

    def action_ladder(self) -> None:
        self._open(Opponents(self.session, self.session.match.board).ladder())

    def action_online(self) -> None:
        self._open(online_menu(self.session))

    def action_players(self) -> None:
        self._open(players_menu(self.session))

    def action_settings(self) -> None:
        self._open(settings_menu(self.session))

    def _open(self, menu: Menu) -> None:
        before = self.session.match
        choose_from(menu)
        if self.session.match is not before:
            self._narrator.introduce()

    def action_resign(self) -> None:
        session = self.session
        if session.is_under_way and not agrees_to(
            questions.resign(session.match, session.own_side)
        ):
            return
        session.resign()
        self._narrator.carry_on()

    def action_next_opponent(self) -> None:
        play_next_opponent(self.session)
        self._narrator.introduce()

    def action_board(self) -> None:
        print(describe(self.session.match.position))

    def action_quit(self) -> None:
        raise EOFError

    def action_daily(self) -> None:
        training, is_classic = training_in(self.session), wants_classic(self.session.match.board)
        self._solve(training, todays_task(training.logbook, Budget(), is_classic))

    def action_puzzles(self) -> None:
        game = self.session.finished_game
        loser = game and game.match.loser  # That may be the second of two people.
        if game and loser and game.match.seat(loser).kind == "player":
            training = training_for(self.session, game, loser)
        else:
            training = training_in(self.session)
        task = training.task_from(game, Budget()) if game else None
        say(after_a_game(task, game) if task and game else "")
        self._solve(training, task)

    def action_lessons(self) -> None:
        """Offer the menu of lessons, or start the one that a review or an offer just named."""
        training, offered = training_in(self.session), self._narrator.offered
        self._narrator.offered = None
        if offered:
            training.start_lesson(offered)
        if offered or choose_from(lesson_menu(training, self.session.match.board)):
            self._solve(training)

    def _solve(self, training: Training, first: Task | None = None) -> None:
        solve_puzzles(self.session, training, first or training.next_task(Budget()))
        print("Back to the game.")
        self._narrator.introduce()

    def action_help(self) -> None:
        board, digits = self.session.match.board, DIGITS[self.session.options.digits]
        cells = f"a1 (top left) to {board.coordinate(board.size - 1)}"
        if board.has_named_cells:
            cells += f", or a digit: {', '.join(digits[:3])} are the top row"
        elif board.regions:
            cells += f", or its digit in the board in play: {digits[0]} is the top left"
            cells += ". Where you may choose, type the small board's digit first"
        print(f"To play, type a cell, {cells}.")
        print(f"Or type: {list_words(IN_A_GAME)}.")

    def _agrees_to_help(self) -> bool:
        """Ask before help costs the rating. A script that comes through a pipe is not asked."""
        is_asked = self.session.help_costs_the_rating and sys.stdin.isatty()
        return not is_asked or agrees_to(questions.TAKE_HELP)

    def action_hint(self) -> None:
        if not self._agrees_to_help():
            return
        self.session.ask_for_hint()
        match = self.session.match
        print(narration.hint(match.board, *find_hint(match, Budget())))

    def action_undo(self) -> None:
        if self.session.is_under_way and not self._agrees_to_help():
            return
        self.session.undo()
        print("Move taken back.")
        self._narrator.carry_on()

    def action_new_game(self) -> None:
        self.session.play_again()
        if self.session.match.result:  # The friend has not agreed yet.
            self._hearing.hear()
        else:
            self._narrator.introduce()

    def action_review(self) -> None:
        game = self.session.game
        if not game or not game.match.result:
            raise RuleError("the review opens when the game ends")
        review = Review(game, judgement_in(self.session, game, Budget()))
        is_asked_again = self._reviewed == game.id
        self._reviewed = game.id
        if review.hidden and not is_asked_again:
            say(*story(review), "Type p to find the better moves, or r to be told them.")
            return
        say(*review_lines(review))
        if lesson := review.lesson():
            self._narrator.offered = lesson
            print(f"Type y for the lesson on this: {lesson.title}.")
