"""Everything that a person can do, screen by screen.

The keys, the key bar, the help, the command palette and the commands of `--plain` all come from
here. A key may stand in two rows: the second acts while the first is not available.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

KEY_TITLES = {"enter": "Enter", "escape": "Esc", "question_mark": "?", "home": "Home"}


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
HELP = Action("question_mark", "app.help", "Help", "Help: show the keys", words="? help")
BACK = Action("escape", "back", "Back", "Go back")
CANCEL = BACK._replace(label="Cancel")
UNLISTED_HELP = HELP._replace(label="")
BOARD_IN_WORDS = Action("", "board", words="b board")
# Some terminals report the letter of a Cyrillic, Greek, Hebrew or Arabic layout with Ctrl.
INTERRUPT = Action("ctrl+c,ctrl+с,ctrl+ψ,ctrl+ב,ctrl+ؤ", "app.quit")
QUIT = Action("q", "app.quit", "Quit", "Quit (or Ctrl+C)", words="q quit exit")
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
SPIN = (
    Action("left,h", "turn(-1)", "Change", "Change the option", "←→"),
    Action("right,l,space", "turn(1)"),
)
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
    Action("n", "new_game", "New", "Start a new game", words="n new"),
    Action("u", "undo", "Undo", "Undo your last move (assisted)", words="u undo"),
    Action("t", "hint", "Hint", "Get a hint (assisted)", words="t hint"),
    Action("p", "app.puzzles", "Puzzles", "Puzzles, from your mistakes first", words="p puzzles"),
    Action("o", "app.options", "Options", "Options: opponent, board, theme"),
    Action("g", "app.history", "Games", "Past games"),
    Action("s", "app.statistics", "Stats", "Statistics, and reset", words="s score stats"),
    Action("v", "app.ladder", "Levels", "The ladder of levels", words="v levels ladder"),
    Action("c", "challenge", "", "Challenge the ladder's next level", words="c challenge"),
    Action("r", "app.review", "Review", "Review the game that just ended", words="r review"),
    Action("w", "app.players", "Players", "Players: add, choose, rename"),
    Action("e", "app.explore", "Tree", "The 3×3 tree (mid-game: a hint)"),
    Action("r", "remark('The review opens when the game ends.')"),
    Action("u", "remark('A finished game cannot be undone.')"),
    HELP,
    QUIT,
)
PUZZLE = (
    BOARD_IN_WORDS,
    Action("n", "next", "Next", "The next puzzle", words="n next"),
    Action("r,u", "try_again", "Try again", "Try again after a wrong move"),
    Action("a", "answer", "Answer", "Give up, and see the answer", words="a answer"),
    Action("d", "daily", "Today's", "Today's puzzle, the same for everyone", words="d daily"),
    HELP,
    BACK._replace(words="g game"),
)
REVIEW = (
    Action("left,up,wheel_up", "step(-1)", "Step", "Step back, or on", "←→"),
    Action("right,down,wheel_down", "step(1)"),
    Action("home", "go_to(0)", "", "The start with its summary, or the end", "Home End"),
    Action("end", "go_to_end"),
    Action("m", "mistake", "Mistake", "Jump to the next mistake"),
    Action("w", "why", "Why", "Why: play out the line that punishes it"),
    Action("r", "retry", "Retry", "Retry from here (assisted)"),
    Action("a,space", "autoplay", "Auto", "Autoplay, or stop"),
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
    Action("b", "filter('board')", "", "Filter by board"),
    Action("w", "filter('player')", "", "Filter by player"),
    Action("d,delete", "delete", "Delete", "Delete this game"),
    HELP,
    BACK,
)
STATISTICS = (
    Action("r", "reset", "Reset", "Reset the totals to zero"),
    Action("u", "undo_reset", "Undo reset", "Undo the last reset"),
    Action("b", "next_board", "Board", "First moves on another board"),
    Action("w", "next_player", "Player", "Another player's, or everyone's"),
    Action("e", "erase", "Erase all", "Erase every game, for good"),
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
OPTIONS = (
    Action("up,k", "app.focus_previous", "", "Choose an option", "↑↓"),
    Action("down,j", "app.focus_next"),
    Action("enter", "save", "Save", "Save the options"),
    UNLISTED_HELP,
    CANCEL,
)
LADDER = (
    Action("enter,space,c", "play", "Play", "Play the chosen level"),
    Action("left,h", "board(-1)", "Board", "Another board's ladder", "←→"),
    Action("right,l", "board(1)"),
    *_numbered("level", 6, "Play that level"),
    Action("a", "auto", "Auto", "Let your results pick the level"),
    UNLISTED_HELP,
    BACK,
)
PLAYERS = (
    Action("a", "add", "Add", "Add a player"),
    Action("r", "rename", "Rename", "Rename them, or take a name"),
    Action("enter,space", "play_as", "Play as", "Play as them"),
    Action("v", "play_against", "Versus", "Play against them"),
    UNLISTED_HELP,
    BACK,
)
NAME = (Action("enter", "save", "Save", "Save the name"), CANCEL)
CONFIRM = (
    Action("y", "dismiss(True)", "Yes", "Answer yes"),
    Action("n", "dismiss(False)", "No", "Answer no"),
    Action("left,right,h,l", "app.focus_next", "", "Choose an answer", "←→"),
    Action("enter,space", "focused.press", "", "Give that answer", "Enter"),
    UNLISTED_HELP,
    BACK,
)
KEY_LIST = (Action("question_mark", "back"), BACK)
