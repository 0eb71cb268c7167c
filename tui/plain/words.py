"""The commands that can be typed under `--plain`, and its main menu."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tui.game.session import Session
from tui.menus.menu import Item, Menu, grouped


class Command(NamedTuple):
    words: str
    """A letter, a word, and any synonyms."""
    name: str
    """What to run: `undo` calls `action_undo`."""
    title: str = ""
    help: str = ""

    @property
    def letter(self) -> str:
        return self.words.split()[0]


QUIT = Command("q quit exit", "quit")
BOARD = Command("b board", "board")
HELP = Command("? help", "help")
MENU_GROUPS = {
    "This game": (
        Command("n new", "new_game", "New game", "The same board and opponent again"),
        Command("u undo", "undo", "Undo", "Take back your last move"),
        Command("t hint", "hint", "Hint", "Show a good move, and why"),
        Command("r review", "review", "Review", "See why the game was won or lost"),
        Command("x resign", "resign", "Resign", "Give up this game"),
    ),
    "Play": (
        Command("o choose options", "games", "Choose a game", "Classic, ultimate or five in a row"),
        Command("v ladder levels", "ladder", "Ladder", "Choose a level, or a friend"),
        Command("f friend online", "online", "Play online", "With a friend who is far away"),
    ),
    "Learn": (
        Command("y lessons learn", "lessons", "Lessons", "One idea in two minutes"),
        Command("p puzzles", "puzzles", "Puzzles", "Practise your mistakes"),
    ),
    "You": (
        Command("s score stats", "statistics", "Statistics", "Your results, and a reset"),
        Command("w players", "players", "Players", "Say who you are, or add someone"),
        Command(", settings", "settings", "Settings", "The theme, the keys and the bell"),
    ),
}
IN_A_GAME = (
    BOARD,
    Command("m menu", "menu"),
    *chain.from_iterable(MENU_GROUPS.values()),
    Command("c next challenge", "next_opponent"),
    Command("d daily", "daily"),
    HELP,
    QUIT,
)
IN_A_PUZZLE = (
    BOARD,
    Command("n next", "next"),
    Command("t hint", "hint"),
    Command("a answer", "answer"),
    Command("c choose", "choose"),
    Command("d daily", "daily"),
    Command("y lessons", "lessons"),
    HELP,
    Command("g game", "back"),
    QUIT,
)


def command_for(commands: Sequence[Command], word: str) -> str | None:
    return next((each.name for each in commands if word in each.words.split()), None)


def list_words(commands: Sequence[Command]) -> str:
    pairs = (" for ".join(each.words.split()[:2]) for each in commands)
    return ", ".join(pair.replace(",", "a comma") for pair in pairs)


def main_menu(session: Session) -> Menu:
    """Return the main menu. Its items do nothing: the caller runs the command of the chosen key."""
    is_over, is_begun = bool(session.match.result), session.is_under_way
    allows_help = is_over or not session.friend
    is_possible = {
        "new_game": is_over or (is_begun and allows_help),
        "undo": is_begun and allows_help,
        "hint": allows_help and not is_over,
        "review": is_over,
        "resign": is_begun,
    }
    groups = {
        group: [
            Item(command.title, command.help, lambda: None, command.letter)
            for command in commands
            if is_possible.get(command.name, True)
        ]
        for group, commands in MENU_GROUPS.items()
    }
    return Menu("Menu", grouped(groups))
