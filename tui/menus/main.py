"""The main menu, and the settings."""

from functools import partial

from tui.game.actions import MENU_GROUPS
from tui.game.session import Session
from tui.menus.menu import Item, Menu, one_of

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


def main_menu(session: Session, is_plain: bool = False) -> Menu:
    """Choosing an item does nothing by itself. Its key says which action to run."""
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
