"""The main menu, and the settings."""

from collections.abc import Callable
from functools import partial

from tui.game.actions import MENU_GROUPS
from tui.game.session import Session
from tui.menus.games import online_menu
from tui.menus.ladder import Opponents, new_game_menu
from tui.menus.menu import Item, Menu
from tui.menus.players import players_menu

SETTINGS = [
    ("Colours", "theme", "dark", "Dark", "Light marks on a dark ground."),
    ("", "theme", "light", "Light", "Dark marks on a light ground."),
    ("", "theme", "terminal", "Terminal", "Your terminal's own colours."),
    ("Number keys", "digits", "phone", "Phone", "1, 2 and 3 are the top row."),
    ("", "digits", "numpad", "Number pad", "7, 8 and 9 are the top row."),
    ("Bell", "bell", "on", "Ring", "When a friend far away has moved."),
    ("", "bell", "off", "Quiet", "It never rings."),
]


def settings_menu(session: Session) -> Menu:
    items = []
    for group, option, value, title, line in SETTINGS:
        choose = partial(session.preferences.change, {option: value})
        badge = "in use" if getattr(session.options, option) == value else ""
        items.append(Item(title, line, choose, badge=badge, group=group))
    return Menu("Settings", items)


MENUS: dict[str, Callable[[Session], Menu]] = {
    "games": new_game_menu,
    "ladder": lambda session: Opponents(session, session.match.board).ladder(),
    "online": online_menu,
    "players": players_menu,
    "settings": settings_menu,
}
"""The function that builds each menu, by the name that the action `open` is given."""


def main_menu(session: Session, is_plain: bool = False) -> Menu:
    """Return the main menu. Its items do nothing: the caller runs the action of the chosen key."""
    is_over, is_begun = bool(session.match.result), session.is_under_way
    allows_help = is_over or not session.friend
    is_possible = {
        "new_game": is_over or (is_begun and allows_help),
        "undo": is_begun and allows_help,
        "hint": allows_help and not is_over,
        "app.review": is_over,
        "app.resign": is_begun,
        "app.explore": allows_help,
    }
    items = []
    for group, actions in MENU_GROUPS.items():
        for action in actions:
            if is_possible.get(action.name, True) and (action.words or not is_plain):
                items.append(
                    Item(action.title, action.help, lambda: None, action.key_title, group=group)
                )
                group = ""
    return Menu("Menu", items)
