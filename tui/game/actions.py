"""Everything that a person can do, screen by screen.

The keys, the key bar, the help, the menu, the command palette and the commands of `--plain` all
come from here. A key may stand in two rows: the second acts while the first is not available.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

KEY_TITLES = {"enter": "Enter", "escape": "Esc", "question_mark": "?", "comma": ",", "home": "Home"}


class Action(NamedTuple):
    keys: str
    """Textual's names for them, with commas between."""
    name: str
    """`undo` calls `action_undo` on the screen or widget, and `app.help` calls it on the app."""
    label: str = ""
    """For the key bar."""
    help: str = ""
    group: str = ""
    """All the keys that the label and the help speak for, such as ↑↓, if that is more than one."""
    words: str = ""
    """What may be typed for it under `--plain`: a letter, a word, and any synonyms."""
    menu_title: str = ""
    """For the menu, where it has one."""

    @property
    def title(self) -> str:
        return self.menu_title or self.label

    @property
    def summary(self) -> str:
        """For a list that has no column of titles."""
        return (
            f"{self.menu_title}: {self.help[0].lower()}{self.help[1:]}"
            if self.menu_title
            else self.help
        )

    @property
    def key_title(self) -> str:
        first = self.keys.partition(",")[0]
        return self.group or KEY_TITLES.get(first, first.title() if "+" in first else first)

    @property
    def is_command(self) -> bool:
        """Whether it makes sense to pick it from a list, which a step of a cursor does not."""
        return bool(self.help and not self.group)


def typed_action(actions: Sequence[Action], word: str) -> str | None:
    """The name of the action that a word stands for under `--plain`."""
    names = (action.name for action in actions if word in action.words.split())
    return next((name.removeprefix("app.") for name in names), None)


def list_words(actions: Sequence[Action]) -> str:
    return ", ".join(" for ".join(action.words.split()[:2]) for action in actions if action.words)


def _numbered(name: str, count: int, help: str) -> Iterator[Action]:
    yield Action("1", f"{name}(1)", "", help, f"1–{count}")
    yield from (Action(str(digit), f"{name}({digit})") for digit in range(2, count + 1))


def _aiming(group: str, left: str, down: str, up: str, right: str, play: str) -> tuple[Action, ...]:
    return (
        *_numbered("digit", 9, "Play a cell, or pick a small board"),
        Action(left, "move(-1, 0)", "", "Move the cursor", group),
        Action(down, "move(0, 1)"),
        Action(up, "move(0, -1)"),
        Action(right, "move(1, 0)"),
        Action(play, "at_cursor", "", "Play at the cursor (or click)", "Enter"),
        Action("slash", "spell", "", "Play a cell by its name", "/ c4"),
        Action("escape,backspace", "cancel"),
    )


UP, DOWN = "up,k,wheel_up", "down,j,wheel_down"
HELP = Action("question_mark", "app.help", "Help", "The keys, and the rules", words="? help")
BACK = Action("escape", "back", "Back", "Go back")
CANCEL = BACK._replace(label="Cancel")
UNLISTED_HELP = HELP._replace(label="")
OPEN_MENU = Action(
    "m", "app.menu", "Menu", "Everything that you can do", words="m menu", menu_title="Menu"
)
BOARD_IN_WORDS = Action("", "board", words="b board")
# Some terminals report the letter of a Cyrillic, Greek, Hebrew or Arabic layout with Ctrl.
INTERRUPT = Action("ctrl+c,ctrl+с,ctrl+ψ,ctrl+ב,ctrl+ؤ", "app.quit")
QUIT = Action("q", "app.quit", "Quit", "Leave; your game is saved", words="q quit exit")
EVERYWHERE = (
    Action("ctrl+p", "app.command_palette", "", "Search for any command"),
    Action("ctrl+z,ctrl+я,ctrl+ζ,ctrl+ז,ctrl+ئ", "app.suspend", "", "Suspend"),
    Action("ctrl+l", "app.redraw", "", "Draw the screen again"),
    QUIT,
    INTERRUPT,
)

# What the widget that has the focus can do.

AIM = _aiming("hjkl ←↓↑→", "h,left", "j,down", "k,up", "l,right", "enter,space")
AIM_WITH_LETTERS = _aiming("hjkl", "h", "j", "k", "l", "enter")
SCROLL = (Action(DOWN, "scroll_down", "More", "Scroll", "↑↓"), Action(UP, "scroll_up"))
CHOOSE = (Action(UP, "cursor_up", "", "Choose", "↑↓"), Action(DOWN, "cursor_down"))
GAME_LIST = (
    Action(UP, "move(-1)", "", "Choose a game", "↑↓ jk"),
    Action(DOWN, "move(1)"),
    Action("pageup", "page(-1)", "", "A page at a time", "PgUp PgDn"),
    Action("pagedown", "page(1)"),
    Action("home", "jump(-1)", "", "The newest, or the oldest", "Home End"),
    Action("end", "jump(1)"),
)

# What each screen can do.

PLAY = (
    BOARD_IN_WORDS,
    OPEN_MENU,
    Action(
        "n",
        "new_game",
        "New",
        "The same board and opponent again",
        words="n new",
        menu_title="New game",
    ),
    Action(
        "o",
        "app.choose_game",
        "Choose game",
        "Ultimate, five in a row, a level or a friend",
        words="o choose options",
        menu_title="Choose a game",
    ),
    Action(
        "f",
        "app.online",
        "",
        "Host or join a game on another computer",
        words="f friend online",
        menu_title="Play online",
    ),
    Action("u", "undo", "Undo", "Take back your last move", words="u undo", menu_title="Undo"),
    Action("t", "hint", "Hint", "Show a good move, and why", words="t hint", menu_title="Hint"),
    Action(
        "r",
        "app.review",
        "Review",
        "See why the game was won or lost",
        words="r review",
        menu_title="Review",
    ),
    Action("x", "app.resign", "", "Give up this game", words="x resign", menu_title="Resign"),
    Action(
        "d",
        "app.daily",
        "",
        "Today's puzzle, and your streak",
        words="d daily",
        menu_title="Daily puzzle",
    ),
    Action(
        "p",
        "app.puzzles",
        "Puzzles",
        "Practise your mistakes, and more",
        words="p puzzles",
        menu_title="Puzzles",
    ),
    Action(
        "c",
        "challenge",
        "",
        "Play the opponent who is next for you",
        words="c next challenge",
        menu_title="Next opponent",
    ),
    Action(
        "v",
        "app.ladder",
        "",
        "The levels that you have beaten",
        words="v ladder levels",
        menu_title="Ladder",
    ),
    Action("g", "app.history", "", "Review or go on with an earlier game", menu_title="Past games"),
    Action(
        "s",
        "app.statistics",
        "",
        "Your rating and results, and a reset",
        words="s score stats",
        menu_title="Statistics",
    ),
    Action("w", "app.players", "", "Say who you are, or add someone", menu_title="Players"),
    Action("e", "app.explore", "", "Explore every way that 3×3 can go", menu_title="Game tree"),
    Action(
        "comma", "app.settings", "", "The colour theme, and the number keys", menu_title="Settings"
    ),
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
    Action("a", "answer", "Give up", "Give up, and see the answer", words="a answer"),
    Action("c", "choose", "Choose", "Choose the game and the difficulty", words="c choose"),
    Action("d", "daily", "Daily", "Today's puzzle, the same for everyone", words="d daily"),
    HELP,
    BACK._replace(words="g game"),
)
REVIEW = (
    Action("left,up,wheel_up", "step(-1)", "Step", "Step back, or on", "←→"),
    Action("right,down,wheel_down", "step(1)"),
    Action("home", "go_to(0)", "", "The start with its summary, or the end", "Home End"),
    Action("end", "go_to_end"),
    Action("m", "mistake", "Mistake", "Jump to the next mistake"),
    Action("w", "why", "Why", "Why: show how the mistake is punished"),
    Action("r", "retry", "Retry", "Play on from here, as a new game"),
    Action("a,space", "autoplay", "Replay", "Play the moves one by one, or stop"),
    Action("left_square_bracket,pageup", "turn(-1)", "Game", "The newer, or older, game", "[ ]"),
    Action("right_square_bracket,pagedown", "turn(1)"),
    HELP,
    BACK,
)
HISTORY = (
    Action("enter", "review", "Review", "Review this game"),
    Action("c", "resume", "Continue", "Continue an unfinished game"),
    Action("f", "filter('status')", "", "Filter by result"),
    Action("o", "filter('opponent')", "", "Filter by opponent"),
    Action("b", "filter('board')", "", "Filter by game"),
    Action("w", "filter('player')", "", "Filter by player"),
    Action("d,delete", "delete", "Delete", "Delete this game"),
    HELP,
    BACK,
)
STATISTICS = (
    Action("r", "reset", "Reset", "Reset the statistics"),
    Action("u", "undo_reset", "Undo reset", "Undo the last reset"),
    Action("b", "next_board", "Game", "Your rating at another game"),
    Action("w", "next_player", "Player", "Another player's, or everyone's"),
    Action("e", "erase", "Erase all", "Erase every game and puzzle, for good"),
    HELP,
    BACK,
)
TREE = (
    Action("left,h", "choose(-1)", "Choose", "Choose a continuation", "←→"),
    Action("right,l", "choose(1)"),
    Action("down,j,enter", "down", "Down", "Walk down (or Enter)", "↓"),
    Action("up,k,u,backspace", "up", "Up", "Walk back up", "↑"),
    Action("home", "top", "Empty board", "Go to the empty board"),
    HELP,
    BACK,
)
MENU = (Action("enter,space", "focused.select", "Choose", "Choose this one"), BACK)
LADDER = (
    Action("enter,space,c", "play", "Play", "Play the chosen level"),
    Action("left,h", "board(-1)", "Game", "Another game's ladder", "←→"),
    Action("right,l", "board(1)"),
    *_numbered("level", 6, "Play that level"),
    Action("a", "auto", "Matched", "Play the level that matches your rating"),
    UNLISTED_HELP,
    BACK,
)
PLAYERS = (
    Action("enter,space", "play_as", "Play as", "Play as them"),
    Action("a", "add", "Add", "Add a player"),
    Action("r", "rename", "Rename", "Rename them, or merge two players"),
    Action("d,delete", "remove", "Remove", "Remove them"),
    Action("v", "play_against", "Versus", "Play against them"),
    UNLISTED_HELP,
    BACK,
)
NAME = (Action("enter", "save", "OK", "Take what is typed"), CANCEL)
CONFIRM = (
    Action("y", "dismiss(True)", "Yes", "Answer yes"),
    Action("n", "dismiss(False)", "No", "Answer no"),
    Action("left,right,h,l", "app.focus_next", "", "Choose an answer", "←→"),
    Action("enter,space", "focused.press", "", "Give that answer", "Enter"),
    UNLISTED_HELP,
    BACK,
)
KEY_LIST = (Action("question_mark", "back"), BACK)
RULES = (Action("enter,space", "back", "Go on", "Go on"), BACK._replace(label=""))
