"""The menu of the full screen, with the few actions that none of the four places offers."""

from functools import partial

from tui.game.actions import NEW_GAME, QUIT
from tui.game.session import Session
from tui.menus.menu import Item, Menu
from tui.menus.players import players_menu
from tui.menus.settings import settings_menu


def main_menu(session: Session) -> Menu:
    resign = Item("Resign", "Give up this game", lambda: None, action="resign")
    items = [
        Item(NEW_GAME.label, NEW_GAME.help, lambda: None, action=NEW_GAME.name),
        *([resign] if session.is_under_way else []),
        Item("Players", "Say who you are, or add someone", partial(players_menu, session)),
        Item(
            "Settings",
            "The colours, the keys and the bell",
            partial(settings_menu, session, stays_open=True),
        ),
        Item(QUIT.label, QUIT.help, lambda: None, action=QUIT.name),
    ]
    return Menu("Menu", items)
