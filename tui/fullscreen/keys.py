"""The table of actions as Textual's bindings, and what a screen offers at this moment."""

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui.game.actions import Action


class Offer(NamedTuple):
    action: Action
    target: str
    """The action's full name, which `App.run_action` takes."""
    state: bool | None
    """As Textual's `check_action` gives it: True to offer it, None to dim it, False to hide it."""


def keys_of(actions: Iterable[Action]) -> list[str]:
    """A letter works with Caps Lock on too."""
    keys = [key for action in actions for key in action.keys.split(",") if key]
    return keys + [key.upper() for key in keys if len(key) == 1 and key.isalpha()]


def bindings(actions: Iterable[Action], priority: bool = False) -> list[BindingType]:
    return [
        Binding(key, action.name, action.help, priority=priority)
        for action in actions
        for key in keys_of([action])
    ]


class HasActions:
    """A screen or a widget takes its bindings from the table: `class Review(actions=REVIEW)`."""

    ACTIONS: ClassVar[tuple[Action, ...]]
    BINDINGS: ClassVar[list[BindingType]]

    def __init_subclass__(cls, actions: tuple[Action, ...] = (), **options: Any) -> None:
        if actions:
            cls.ACTIONS, cls.BINDINGS = actions, bindings(actions)
        super().__init_subclass__(**options)


def offers_of(screen: Screen[Any]) -> list[Offer]:
    """The `ACTIONS` of the widget that has the focus, and then those of the screen."""
    nodes = {"focused": screen.focused, "screen": screen, "app": screen.app}
    offers = []
    for owner in ("focused", "screen"):
        for action in getattr(nodes[owner], "ACTIONS", ()):
            target = action.name if action.name.split(".")[0] in nodes else f"{owner}.{action.name}"
            namespace, _, method = target.partition("(")[0].partition(".")
            if action.keys and (node := nodes[namespace]):
                offers.append(Offer(action, target, node.check_action(method, ())))
    return offers


def offer_for(screen: Screen[Any], key: str) -> Offer | None:
    """The command that a letter or a sign stands for just now."""
    offers = (each for each in offers_of(screen) if each.state and each.action.is_command)
    return next((each for each in offers if each.action.key_title == key), None)
