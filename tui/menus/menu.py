"""Lists to choose from, one leading to the next. The full screen and `--plain` both show them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from engine.puzzles.fresh import grades_of
from engine.rules.game import Rules, State
from engine.rules.notation import parse_board
from tui.game.actions import OPEN_MENU, Action
from tui.game.options import PRESETS
from tui.game.session import Session
from tui.game.training import Training
from tui.wording.narration import game_title

Value = TypeVar("Value")
Then = Callable[[], "Menu | Ask | None"]
"""Does what a choice means, and gives the next step if there is one."""


class Item(NamedTuple):
    title: str
    line: str
    then: Then
    key: str = ""
    note: str = ""
    """More about it, for when it is highlighted."""
    picture: State | None = None


class Menu(NamedTuple):
    heading: str
    items: Sequence[Item]
    start: int = 0
    """The item that is highlighted at first."""


class Ask(NamedTuple):
    """For a line of text."""

    heading: str
    use: Callable[[str], None]
    is_name: bool = True


SETTINGS = {
    "theme": (
        "Colours",
        {
            "dark": ("Dark", "Light marks on a dark ground."),
            "light": ("Light", "Dark marks on a light ground."),
            "terminal": ("Terminal", "Your terminal's own colours."),
        },
    ),
    "digits": (
        "Number keys",
        {
            "phone": ("Phone", "1, 2 and 3 are the top row."),
            "numpad": ("Number pad", "7, 8 and 9 are the top row."),
        },
    ),
}
DIFFICULTIES = {
    None: ("Matched to me", "Harder when you solve one."),
    0: ("Very easy", "Win in two moves."),
    2: ("Easy", "Short wins and simple traps."),
    4: ("Medium", "Look three moves ahead."),
    6: ("Hard", "Longer wins and deeper traps."),
    8: ("Very hard", "Look five moves ahead."),
}


def one_of(
    heading: str,
    choices: dict[Value, tuple[str, str]],
    now: Value,
    then: Callable[[Value], "Menu | None"],
) -> Menu:
    """Each choice has a title and a line."""
    items = [Item(*words, partial(then, value)) for value, words in choices.items()]
    return Menu(heading, items, [*choices].index(now) if now in choices else 0)


def main_menu(actions: Sequence[Action]) -> Menu:
    """Choosing an item does nothing by itself. Its key says which action to run."""
    listed = (action for action in actions if action.is_command and action != OPEN_MENU)
    return Menu(
        "Menu", [Item(each.title, each.help, lambda: None, each.key_title) for each in listed]
    )


def settings_menu(session: Session) -> Menu:
    def choices_for(name: str) -> Menu:
        heading, choices = SETTINGS[name]
        return one_of(
            heading,
            choices,
            getattr(session.options, name),
            lambda to: session.preferences.change({name: to}),
        )

    return Menu(
        "Settings",
        [
            Item(heading, choices[getattr(session.options, name)][0], partial(choices_for, name))
            for name, (heading, choices) in SETTINGS.items()
        ],
    )


def puzzle_menu(training: Training) -> Menu:
    boards = [board for board in map(parse_board, PRESETS) if grades_of(board)]
    games: dict[Rules | None, tuple[str, str]] = {
        None: ("Any game", "Your own mistakes come first.")
    }
    games |= {board: (game_title(board), "") for board in boards}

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
