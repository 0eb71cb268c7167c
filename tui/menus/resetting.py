"""The one way to reset statistics on the screen: those of one game, of all, or erasing for good."""

from functools import partial

from engine.rules.game import Rules
from tui.game import records
from tui.game.session import Session
from tui.menus.menu import Item, Menu, confirm
from tui.wording import questions


def reset_menu(session: Session, player: str | None, board: Rules, has_names: bool) -> Menu:
    """Return the menu of resets for a player or, with None, for everyone. It opens on "No"."""
    whose = questions.whose(player) if has_names and player != "" else "your"
    erase = partial(records.erase_history, session, player)
    items = [
        Item("No, keep them", "", lambda: None, "n"),
        Item(f"Reset {board.title}", "", partial(records.reset, session, player, board), "y"),
        Item("Reset every game", "", partial(records.reset, session, player)),
        Item("Erase for good…", "", lambda: confirm(questions.erase(player), erase, menu)),
    ]
    menu = Menu(
        f"Reset {whose} statistics?", items, rule=questions.RESET_IN_SHORT, is_question=True
    )
    return menu
