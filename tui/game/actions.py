"""Everything that a person can do, screen by screen.

The keys, the key bar, the help, the menu, the command palette and the commands of `--plain` all
come from here. A key may stand in two rows: the second acts while the first is not available.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

KEY_TITLES = {"enter": "Enter", "escape": "Esc", "question_mark": "?", "comma": ",", "home": "Home"}


class Action(NamedTuple):
    keys: str
    """Textual's names for the action's keys, separated by commas."""
    name: str
    """What to run: `undo` calls `action_undo` on the screen or widget, `app.help` on the app."""
    label: str = ""
    """The text in the key bar. An action without one is left out of the bar."""
    help: str = ""
    group: str = ""
    """The keys to show, such as ↑↓, when the label and the help cover more than one."""
    words: str = ""
    """What may be typed for it under `--plain`: a letter, a word, and any synonyms."""
    menu_title: str = ""
    """The action's title in the menu, if it has one."""

    @property
    def title(self) -> str:
        return self.menu_title or self.label

    @property
    def summary(self) -> str:
        """The menu title and the help together, for a list that has no column of titles."""
        return f"{self.menu_title}. {self.help}".removeprefix(". ")

    @property
    def key_title(self) -> str:
        first = self.keys.partition(",")[0]
        return self.group or KEY_TITLES.get(first, first.title() if "+" in first else first)

    @property
    def is_command(self) -> bool:
        """Whether it makes sense to pick it from a list, which a step of a cursor does not."""
        return bool(self.help and not self.group)


class KeyStyle(NamedTuple):
    """How a person is told to give a command."""

    verb: str = "Press"
    after_a_letter: str = ""

    def key(self, title: str) -> str:
        return title + self.after_a_letter if len(title) == 1 and title.isalpha() else title

    def press(self, title: str) -> str:
        return f"{self.verb} {self.key(title)}"


AT_ONCE, WITH_ENTER, TYPED = KeyStyle(), KeyStyle(after_a_letter="↵"), KeyStyle("Type")


def typed_action(actions: Sequence[Action], word: str) -> str | None:
    """Return the name of the action that a word stands for under `--plain`."""
    names = (action.name for action in actions if word in action.words.split())
    return next((name.removeprefix("app.") for name in names), None)


def list_words(actions: Sequence[Action]) -> str:
    pairs = (" for ".join(action.words.split()[:2]) for action in actions if action.words)
    return ", ".join(pair.replace(",", "a comma") for pair in pairs)


def _command(words: str, name: str, title: str, help: str, label: str = "") -> Action:
    """Make an action whose key is the first of `words`.

    If there is no other word, the action is not available under `--plain`.
    """
    key, _, others = words.partition(" ")
    return Action(
        key.replace(",", "comma"), name, label, help, words=others and words, menu_title=title
    )


UP, DOWN = "up,k,wheel_up", "down,j,wheel_down"
HELP = Action("question_mark", "app.help", "Help", "The keys, and the rules", words="? help")
BACK = Action("escape", "back", "Back", "Go back")
CANCEL = BACK._replace(label="Cancel")
OPEN_MENU = _command("m menu", "app.menu", "Menu", "Other games, puzzles and players", "Menu")
ALL_GAMES = "Classic, ultimate or five in a row"
BOARD_IN_WORDS = Action("", "board", words="b board")
# Some terminals report the letter of a Cyrillic, Greek, Hebrew or Arabic layout with Ctrl.
INTERRUPT = Action("ctrl+c,ctrl+с,ctrl+ψ,ctrl+ב,ctrl+ؤ", "app.interrupt")
QUIT = Action("q", "app.quit", "Quit", "Leave; your game is saved", words="q quit exit")
EVERYWHERE = (
    Action("ctrl+p", "app.command_palette", "", "Search for any command"),
    Action("ctrl+z,ctrl+я,ctrl+ζ,ctrl+ז,ctrl+ئ", "app.suspend", "", "Suspend"),
    Action("ctrl+l", "app.redraw", "", "Draw the screen again"),
    QUIT,
    INTERRUPT,
)

# What the widget that has the focus can do.

AIM = (
    Action("", "", help="Play a cell, or pick a small board", group="1–9"),
    Action("", "", help="Move the cursor; where letters are free, hjkl do too", group="←↓↑→"),
    Action("", "", help="Play at the cursor (or click)", group="Enter"),
    Action("", "", help="Type a cell, then Enter; on 3×3 and in reviews, after a /", group="c4↵"),
)
"""The keys for choosing a cell. `Aim` handles them, so they are listed only for the help."""
SCROLL = (Action(DOWN, "scroll_down", "More", "Scroll", "↑↓"), Action(UP, "scroll_up"))
CHOOSE = (Action(UP, "cursor_up", "", "Choose", "↑↓"), Action(DOWN, "cursor_down"))

# What each screen can do.

MENU_GROUPS = {
    "This game": (
        _command("n new", "new_game", "New game", "The same board and opponent again", "New"),
        _command("u undo", "undo", "Undo", "Take back your last move", "Undo"),
        _command("t hint", "hint", "Hint", "Show a good move, and why", "Hint"),
        _command("r review", "app.review", "Review", "See why the game was won or lost", "Review"),
        _command("x resign", "app.resign", "Resign", "Give up this game"),
    ),
    "Play": (
        _command(
            "o choose options", "app.open('games')", "Choose a game", ALL_GAMES, "Choose game"
        ),
        _command("v ladder levels", "app.open('ladder')", "Ladder", "Choose a level, or a friend"),
        _command(
            "f friend online", "app.open('online')", "Play online", "With a friend who is far away"
        ),
    ),
    "Learn": (
        _command("y lessons learn", "app.lessons", "Lessons", "One idea in two minutes"),
        _command("p puzzles", "app.puzzles", "Puzzles", "Practise your mistakes", "Puzzles"),
        _command("e", "app.explore", "Explore", "Try moves, and see where they lead"),
    ),
    "You": (
        _command("g", "app.history", "Past games", "Review one, or go on with it"),
        _command("s score stats", "app.statistics", "Statistics", "Your results, and a reset"),
        _command("w players", "app.open('players')", "Players", "Say who you are, or add someone"),
        _command(
            ", settings", "app.open('settings')", "Settings", "The theme, the keys and the bell"
        ),
    ),
}
IN_THE_MENU = tuple(chain.from_iterable(MENU_GROUPS.values()))
ELSEWHERE = IN_THE_MENU[len(MENU_GROUPS["This game"]) :]
"""The actions that lead away from the board. The board's help leaves them to the menu."""
LESSON = Action("y", "app.lesson", "Lesson", "Take the lesson on this idea")
PLAY = (
    Action("y", "app.lesson"),
    BOARD_IN_WORDS,
    OPEN_MENU,
    *IN_THE_MENU,
    _command("c next challenge", "next_opponent", "Next opponent", "The next on your ladder"),
    _command("d daily", "app.daily", "Daily puzzle", "Today's puzzle, and your streak"),
    Action("r", "remark('The review opens when the game ends.')"),
    Action("u", "remark('A finished game cannot be undone.')"),
    Action("t", "remark('The game is over. Press r to see the best moves.')"),
    Action("x", "remark('There is no game to resign.')"),
    HELP,
    QUIT,
)
PUZZLE = (
    BOARD_IN_WORDS,
    Action("left", "step(-1)", "Step", "Step through the answer", "←→"),
    Action("right", "step(1)"),
    Action("n", "next", "Next", "The next puzzle", words="n next"),
    Action("r,u", "try_again", "Try again", "Try again after a wrong move"),
    Action("t", "hint", "Hint", "Name the idea, and then show where to look", words="t hint"),
    Action("a", "answer", "Give up", "Give up, and see the answer", words="a answer"),
    Action("c", "choose", "Choose", "Choose the game and the difficulty", words="c choose"),
    Action("d", "daily", "Daily", "Today's puzzle. Again for the other one", words="d daily"),
    Action("y", "lessons", "Lessons", "Choose a lesson", words="y lessons"),
    HELP,
    BACK._replace(words="g game"),
)
MOMENT = tuple(each for each in PUZZLE if each.name not in ("next", "choose", "daily", "lessons"))
REVIEW = (
    Action("enter", "try", "Try", "Find the better move yourself"),
    Action("w", "show", "Show me", "Show the line that decides, and then the better move"),
    Action("m", "mistake", "Next mistake", "Jump to the next mistake"),
    LESSON,
    Action("left,wheel_up", "step(-1)", "Step", "Step back or on, in the game or in a line", "←→"),
    Action("right,wheel_down", "step(1)"),
    Action("up", "moment(-1)", "", "Go to another key moment", "↑↓"),
    Action("down", "moment(1)"),
    Action("home", "go_to(0)", "", "Go to the start or the end", "Home End"),
    Action("end", "go_to_end"),
    Action("n", "number", "Numbers", "Number all the marks"),
    Action("c", "copy", "Copy", "Copy the game's moves"),
    Action("r", "retry", "Retry", "Play on from here, as a new game"),
    Action("left_square_bracket,pageup", "turn(-1)", "Game", "Another game", "[ ]"),
    Action("right_square_bracket,pagedown", "turn(1)"),
    HELP,
    BACK,
)
HISTORY = (
    Action("", "", help="Type to find games, as in: ultimate lost dec", group="a–z"),
    Action("enter", "open", "Open", "Review this game, or go on with it if it is unfinished"),
    Action("up,wheel_up", "move(-1)", "Choose", "Choose a game", "↑↓"),
    Action("down,wheel_down", "move(1)"),
    Action("pageup", "page(-1)", "", "A page at a time", "PgUp PgDn"),
    Action("pagedown", "page(1)"),
    Action("home", "jump(-1)", "", "The newest, or the oldest", "Home End"),
    Action("end", "jump(1)"),
    Action("ctrl+d,delete", "delete", "Delete", "Delete this game"),
    Action("escape", "clear", "Clear", "Clear the search"),
    HELP,
    BACK,
)
STATISTICS = (
    Action("r", "reset", "Reset", "Reset the statistics of this game"),
    Action("a", "reset_all", "Reset all", "Reset the statistics of every game"),
    Action("u", "undo_reset", "Undo reset", "Undo the last reset of this page"),
    Action("right,b", "next_board(1)", "Game", "Another game", "←→"),
    Action("left", "next_board(-1)"),
    Action("w", "next_player", "Player", "Another player's, or everyone's"),
    LESSON._replace(help="Take the lesson on the idea that you miss most often"),
    Action("e", "erase", "Erase all", "Erase every game and puzzle, for good"),
    HELP,
    BACK,
)
MENU = (
    Action("enter,space", "focused.select", "Choose", "Choose this one"),
    HELP._replace(label=""),
    BACK,
)
NAME = (Action("enter", "save", "OK", "Take what is typed"), CANCEL)
KEY_LIST = (Action("question_mark", "back"), BACK)
