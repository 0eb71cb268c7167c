"""Who is playing: choosing, adding, renaming and removing the people who share this computer."""

from collections.abc import Callable
from functools import partial

from engine.errors import RuleError, quoted
from tui.game import records
from tui.game.session import Session
from tui.game.switching import switch_player
from tui.menus.menu import Ask, Item, Menu, Step, confirm
from tui.wording import questions
from tui.wording.narration import player_title

MOST_LISTED = 30
"""The most players that a menu lists. Any other is found by typing their name."""


def player_items(names: list[str], first: str, then: Callable[[str], Step]) -> list[Item]:
    """Return a menu item for each name, up to `MOST_LISTED`, with `first` at the top."""

    def find(typed: str) -> Step:
        by_folded_name = {name.casefold(): name for name in names}
        if typed.casefold() not in by_folded_name:
            raise RuleError(f"there is no player called {quoted(typed)}")
        return then(by_folded_name[typed.casefold()])

    listed = sorted(names, key=lambda name: name != first)[:MOST_LISTED]
    items = [Item(player_title(name), "", partial(then, name)) for name in listed]
    line = f"Type one of the other {len(names) - len(listed):,} names."
    someone_else = Item("Someone else", line, lambda: Ask("Their name", find), "/")
    return items if len(listed) == len(names) else [*items, someone_else]


def players_menu(session: Session, newcomer: str | None = None) -> Menu:
    preferences, player = session.preferences, session.options.player
    names, first = preferences.names(), player if newcomer is None else newcomer

    def add(name: str) -> Menu:
        preferences.add_player(name)
        return players_menu(session, name)

    def rename(old: str, new: str) -> Step:
        def carry_out() -> Menu:
            records.rename_player(session, old, new)
            return players_menu(session)

        taken = preferences.namesake(new, but_for=old)
        return confirm(questions.merge(old, taken), carry_out, menu) if taken else carry_out()

    def ask_for_a_name(old: str) -> Ask:
        return Ask("The new name" if old else "Your name", partial(rename, old), text=old)

    def remove(name: str) -> Menu:
        def carry_out() -> Menu:
            records.remove_player(session, name)
            return players_menu(session)

        return confirm(questions.remove(name), carry_out, menu)

    def whom(heading: str, then: Callable[[str], Step]) -> Step:
        return Menu(heading, player_items(names, first, then)) if names[1:] else then(player)

    items = [
        item._replace(badge="playing") if item.title == player_title(player) else item
        for item in player_items(
            names, first, lambda name: None if name == player else switch_player(session, name)
        )
    ]
    renaming = partial(whom, "Rename whom?", ask_for_a_name)
    items.append(
        Item(
            "Add a player",
            "With their own games and rating.",
            lambda: Ask("The new player's name", add),
            "a",
        )
    )
    if any(names):
        items.append(Item("Rename", "Or merge two, by giving one name.", renaming, "r"))
        items.append(
            Item("Remove", "With their games.", partial(whom, "Remove whom?", remove), "d")
        )
    else:
        items.append(Item("Give your name", "Your games stay yours.", renaming, "r"))
    menu = Menu("Who is playing?", items)
    return menu
