"""Key bindings as data, which the key bar and the help both read, and the steps that keys take."""

from textual.binding import Binding


def key(keys: str, action: str, bar: str = "", shown_as: str = "", explained: str = "") -> Binding:
    """A binding. It is on the key bar if it has a `bar` word, and in the help if `explained`.

    A key may be bound twice. The second acts while the screen's `check_action` refuses the first.
    """
    capitals = [each.upper() for each in keys.split(",") if each.isalpha() and len(each) == 1]
    every_key = ",".join([keys, *capitals])
    return Binding(every_key, action, bar, bool(bar), shown_as or keys, True, explained)


def digit_keys(explained: str) -> list[Binding]:
    return [
        key(digit, f"digit('{digit}')", "", "1–9", explained if digit == "1" else "")
        for digit in "123456789"
    ]


def _with_control(letters: str) -> str:
    return ",".join(f"ctrl+{letter}" for letter in letters)


ENTER = "enter,ctrl+j"
"""An Enter that was typed before the first frame arrives as Ctrl+J."""
WHEEL_UP, WHEEL_DOWN = "wheel_up", "wheel_down"
HELP = key("question_mark", "help", "Help", "?", "Show these keys")
BACK = key("escape", "back", "Back", "Esc", "Go back")
# Some terminals report the letter of a Cyrillic, Greek, Hebrew or Arabic layout with Ctrl.
QUIT = key(f"q,{_with_control('cсψבؤ')}", "app.quit", "Quit", "q", "Quit; so does Ctrl+C")
SUSPEND = key(_with_control("zяζזئ"), "app.suspend", "", "Ctrl+Z", "Suspend")
REDRAW = key("ctrl+l", "app.redraw", "", "Ctrl+L", "Draw the screen again")


def scroll_keys(explained: str = "") -> list[Binding]:
    return [
        key(f"down,j,{WHEEL_DOWN}", "scroll(1)", "More", "↑↓", explained),
        key(f"up,k,{WHEEL_UP}", "scroll(-1)"),
        key("pagedown,end", "scroll(15)"),
        key("pageup,home", "scroll(-15)"),
    ]
