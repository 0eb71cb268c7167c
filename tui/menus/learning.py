"""The menus of puzzles, of their difficulty, and of lessons."""

from collections.abc import Callable
from functools import partial

from engine.games import MAIN_GAMES, OTHER_GAMES, kind_of
from engine.puzzles.fresh import grades_of
from engine.puzzles.lessons import Lesson, lessons_for
from engine.rules.game import Rules
from tui.game.progress import Progress
from tui.game.training import Training
from tui.menus.menu import Item, Menu, one_of

DIFFICULTIES = {
    None: ("Matched to me", "Harder when you solve one."),
    0: ("Very easy", "Win in a move or two."),
    2: ("Easy", "Short wins and simple traps."),
    4: ("Medium", "Look three moves ahead."),
    6: ("Hard", "Longer wins and deeper traps."),
    8: ("Very hard", "Look five moves ahead."),
}


def puzzle_menu(training: Training) -> Menu:
    boards = [board for board in (*MAIN_GAMES, *OTHER_GAMES) if grades_of(board)]
    games: dict[Rules | None, tuple[str, str]] = {
        None: ("The game in play", "Your own mistakes come first.")
    }
    games |= {board: (board.title, "") for board in boards}
    then = partial(difficulty_menu, training)
    return one_of("Puzzles from which game?", games, training.fresh.chosen_board, then)


def difficulty_menu(training: Training, board: Rules | None) -> Menu:
    grades = grades_of(board)
    choices = {
        grade: words
        for grade, words in DIFFICULTIES.items()
        if grade is None or grade in grades or grade + 1 in grades
    }
    return one_of(
        "How hard?", choices, training.fresh.chosen_grade, partial(training.choose, board)
    )


def lesson_items(progress: Progress, board: Rules, start: Callable[[Lesson], None]) -> list[Item]:
    upcoming = progress.next_lesson(board)

    def item(number: int, lesson: Lesson) -> Item:
        example, is_done = lesson.steps[0], progress.steps_done(lesson) == lesson.last_step
        return Item(
            lesson.title,
            "",
            partial(start, lesson),
            str(number),
            note=lesson.text,
            picture=example.position.play(example.solutions[0]),
            badge="done" if is_done else "next" if lesson == upcoming else "",
        )

    return [item(*each) for each in enumerate(lessons_for(board), 1)]


def lesson_menu(training: Training, board: Rules) -> Menu:
    """Return the menu of one game's lessons, with the first unfinished one highlighted."""
    items = lesson_items(training.logbook.progress(), board, training.start_lesson)
    home, start = kind_of(board).course.board, [each.badge == "next" for each in items]
    others = [
        Item(f"{game.title}…", "", partial(lesson_menu, training, game), game.title[0].lower())
        for game in MAIN_GAMES
        if game != home
    ]
    return Menu(f"Lessons: {home.title}", items + others, start.index(max(start)))
