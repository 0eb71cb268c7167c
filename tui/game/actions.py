"""Everything that a person can do on the full screen, page by page.

The keys, the key bar and the help all come from here. A letter has one meaning on every page, and
is none of `a` to `o`, since those begin the name of a cell.
"""

from typing import NamedTuple

PLACES = ("Play", "Games", "Statistics", "Learn")
KEY_TITLES = {"escape": "Esc", "question_mark": "?", "number_sign": "#", "pagedown": "PgDn"}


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

    @property
    def key_title(self) -> str:
        first = self.keys.partition(",")[0]
        return self.group or KEY_TITLES.get(first, first.title() if first[1:] else first)


UP, DOWN = "up,wheel_up", "down,wheel_down"
HELP = Action("question_mark", "app.help", "Help", "The rules, and these keys")
BACK = Action("escape", "back", "Back", "Go back")
QUIT = Action("q", "app.quit", "Quit", "Leave. Your game is saved")
NEXT_PLACE = Action("tab", "app.next_place(1)", "", "Go to Play, Games, Statistics or Learn")
# Some terminals report the letter of a Cyrillic, Greek, Hebrew or Arabic layout with Ctrl.
INTERRUPT = Action("ctrl+c,ctrl+с,ctrl+ψ,ctrl+ב,ctrl+ؤ", "app.interrupt")
EVERYWHERE = (
    NEXT_PLACE,
    Action("shift+tab", "app.next_place(-1)"),
    Action("ctrl+z,ctrl+я,ctrl+ζ,ctrl+ז,ctrl+ئ", "app.suspend", "", "Suspend"),
    Action("ctrl+l", "app.redraw", "", "Draw the screen again"),
    QUIT,
    INTERRUPT,
)

# The letters.

PLAY_ON = Action("p", "play_on", "Play on", "Play on from this position, as a new game")
REVIEW = Action("r", "review", "Review", "See why the game was won or lost")
NEW_GAME = Action("s", "new_game", "New game", "Choose the game, the opponent and the side")
HINT = Action("t", "hint", "Hint", "Get a hint")
UNDO = Action("u", "undo", "Undo", "Take back your last move")
LESSON = Action("v", "app.lesson", "Lesson", "Take the lesson on this idea")
SHOW_ME = Action("w", "show", "Show me", "Show the answer")
NEXT_OPPONENT = Action("x", "next_opponent", "", "Play your next opponent on the ladder")
RESET = Action("z", "reset", "Reset", "Set the statistics back to zero, or erase your games")
YES, NO = Action("y", "yes"), Action("n", "no")
"""The answers to a question. `n` is free to mean no, since a question has no board."""

# What the widget that has the focus can do.

AIM = (
    Action("", "", help="Play a cell, or pick a small board", group="1–9"),
    Action("", "", help="Type a cell, then Enter. After column o, type / first", group="c4"),
)
"""The keys for choosing a cell. `Aim` handles them, so they are listed only for the help."""
CURSOR = Action("", "", help="Move the cursor. Enter or a click plays there", group="←↓↑→")
SCROLL = (Action(DOWN, "scroll_down", "More", "Scroll", "↑↓"), Action(UP, "scroll_up"))
CHOOSE = (Action(UP, "cursor_up", "", "Choose", "↑↓"), Action(DOWN, "cursor_down"))

# What each page can do.

STEP = (
    Action("left,wheel_up", "step(-1)", "Step", "Step back or on", "←→"),
    Action("right,wheel_down", "step(1)"),
)
OTHER_GAME = (
    Action("right", "next_board(1)", "Game", "Another game", "←→"),
    Action("left", "next_board(-1)"),
)
ON_PLAY = (
    CURSOR,
    Action("enter", "play_again", "Play again", "Play again, once the game is over"),
    REVIEW,
    NEW_GAME,
    HINT,
    UNDO,
    NEXT_OPPONENT,
    LESSON._replace(label=""),
    Action("escape", "menu", "Menu", "The menu, with Resign, Players and Settings"),
    HELP,
    QUIT,
)
ON_GAMES = (
    Action("", "", help="Type to find games, as in: lost to level 3", group="a–z"),
    Action("enter", "open", "Open", "Review this game, or go on with it if it is unfinished"),
    Action(UP, "move(-1)", "Choose", "Choose a game", "↑↓"),
    Action(DOWN, "move(1)"),
    Action("pageup", "page(-1)", "", "A page at a time", "PgUp PgDn"),
    Action("pagedown", "page(1)"),
    Action("home", "jump(-1)", "", "The newest, or the oldest", "Home End"),
    Action("end", "jump(1)"),
    Action("delete,ctrl+d", "delete", "Delete game", "Delete this game"),
    BACK._replace(help="Clear the search, or go back"),
    HELP,
)
IN_A_REVIEW = (
    Action("enter", "try", "Try", "Find the better move yourself"),
    SHOW_ME._replace(help="Show the better line, and then what follows the move that was played"),
    LESSON,
    *STEP,
    Action("up", "moment(-1)", "Moments", "Go to another mistake", "↑↓"),
    Action("down", "moment(1)"),
    HINT._replace(help="Show who is ahead here, and the best moves"),
    PLAY_ON,
    Action("home", "go_to(0)", "", "Go to the start or the end", "Home End"),
    Action("end", "go_to_end"),
    Action("pagedown", "turn(1)", "Other game", "The next game. PgUp goes the other way"),
    Action("pageup", "turn(-1)"),
    Action("number_sign", "number", "", "Number all the marks"),
    Action("ctrl+y", "copy", "", "Copy the game's moves"),
    BACK,
    HELP,
)
ON_STATISTICS = (
    RESET,
    UNDO._replace(help="Take back the last reset"),
    *OTHER_GAME,
    Action("space", "next_player", "Player", "Another player's statistics, or everyone's"),
    LESSON._replace(label="", help="Take the lesson on your commonest mistake"),
    BACK,
    HELP,
    QUIT,
)
ON_LEARN = (
    Action("enter", "focused.select", "Open", "Open this one"),
    LESSON,
    *OTHER_GAME,
    BACK,
    HELP,
    QUIT,
)
IN_A_PUZZLE = (
    CURSOR,
    Action("enter", "go_on", "Go on", "Try again, or go on to the next puzzle"),
    HINT._replace(help="Name the idea, and then show where to look"),
    SHOW_ME._replace(help="Give up, and see the answer"),
    UNDO._replace(label="", help="Take back a wrong move"),
    *STEP,
    Action("pagedown", "next", "Skip", "Skip to the next puzzle"),
    BACK,
    HELP,
)

# What each dialog can do.

IN_A_MENU = (
    Action("enter,space", "focused.select", "Choose", "Choose this one"),
    YES,
    NO,
    BACK,
    HELP._replace(label=""),
)
IN_NEW_GAME = (
    Action("enter", "next", "Next", "Go on from the game to the opponent"),
    Action("enter", "start", "Start", "Start the game"),
    Action("right", "column(1)", "Column", "Go to another column", "←→"),
    Action("left", "column(-1)"),
    BACK,
    HELP._replace(label=""),
)
IN_A_LINE = (Action("enter", "save", "OK", "Take what is typed"), BACK)
IN_THE_HELP = (Action("question_mark", "back"), BACK)
