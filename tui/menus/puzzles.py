"""Choosing the game and the difficulty of the puzzles."""

from engine.puzzles.fresh import grades_of
from engine.rules.game import Rules
from tui.game.options import MAIN_GAMES, OTHER_GAMES
from tui.game.puzzles import Training
from tui.menus.menu import Menu, one_of

DIFFICULTIES = {
    None: ("Matched to me", "Harder when you solve one."),
    0: ("Very easy", "Win in two moves."),
    2: ("Easy", "Short wins and simple traps."),
    4: ("Medium", "Look three moves ahead."),
    6: ("Hard", "Longer wins and deeper traps."),
    8: ("Very hard", "Look five moves ahead."),
}


def puzzle_menu(training: Training) -> Menu:
    boards = [board for board in (*MAIN_GAMES, *OTHER_GAMES) if grades_of(board)]
    games: dict[Rules | None, tuple[str, str]] = {
        None: ("Any game", "Your own mistakes come first.")
    }
    games |= {board: (board.title, "") for board in boards}

    def difficulties(board: Rules | None) -> Menu:
        def choose(grade: int | None) -> None:
            training.chosen_board, training.chosen_grade = board, grade

        grades = grades_of(board)
        choices = {
            grade: words
            for grade, words in DIFFICULTIES.items()
            if grade is None or grade in grades or grade + 1 in grades
        }
        return one_of("How hard?", choices, training.chosen_grade, choose)

    return one_of("Puzzles from which game?", games, training.chosen_board, difficulties)
